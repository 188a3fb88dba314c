import { writePreference } from "../app/preferences.js";
import { exportAs } from "../export/export-as.js";
import { button, checkbox, help } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {import("../app/types.js").App} app */
export function classTools(app) {
  const { store } = app;
  const marker = checkbox(["Plain marker for a struck worker"], false, (plain) => {
    writePreference("struck", plain ? "marker" : "stain");
    store.set({ stains: !plain });
  });
  store.watch(["stains"], ({ stains }) => {
    /** @type {HTMLInputElement} */ (marker.control).checked = !stains;
  });
  return [
    marker,
    help("No blood is drawn, here or in the links that you then copy."),
    h(
      "div",
      { class: "row export-row" },
      button("Save picture", () => exportAs(app, "picture")),
      button("Embed", () => exportAs(app, "embed")),
    ),
  ];
}

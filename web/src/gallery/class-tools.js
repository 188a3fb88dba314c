import { writePreference } from "../app/preferences.js";
import { button, checkbox, help } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {import("../app/types.js").App} app */
export function classTools(app) {
  const { store, notices } = app;
  const marker = checkbox(["Plain marker for a struck worker"], false, (plain) => {
    writePreference("struck", plain ? "marker" : "stain");
    store.set({ stains: !plain });
  });
  store.watch(["stains"], ({ stains }) => {
    /** @type {HTMLInputElement} */ (marker.control).checked = !stains;
  });
  /** @param {"picture" | "embed"} format */
  const saving = (format) => () =>
    import("../export/save.js")
      .then(({ save }) => save(app, format))
      .catch((error) => notices.error("Nothing was exported", error));
  return [
    marker,
    help("No blood is drawn, here or in the links that you then copy."),
    h(
      "div",
      { class: "row export-row" },
      button("Save picture", saving("picture")),
      button("Embed", saving("embed")),
    ),
  ];
}

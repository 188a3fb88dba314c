import "./help.css";
import { readPreference, writePreference } from "../app/preferences.js";
import { button, checkbox, iconButton } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const BY_KEYBOARD =
  "With the keyboard on the map, a crosshair stands in for the pointer: whatever a click does, " +
  "Enter does there. Tab reaches everything else, and O opens whatever could be dropped.";

function hintList() {
  const touch = matchMedia("(pointer: coarse)").matches;
  const hints = [
    [touch ? "Tap the ground" : "Point at the ground", "to read its surface, field and height."],
    [touch ? "Tap anyone" : "Click anyone", "to see their job and route."],
    [touch ? "Tap the wheel" : "Press D", "to drive a tractor yourself."],
    ["Open Safety", "to stage a hazard for a class."],
    ["Copy the link", "and a friend sees this same moment."],
    [touch ? "Open a boundary file" : "Drop a boundary file", "to see your own fields."],
  ];
  const items = hints.map(([act, result]) => h("li", {}, h("strong", {}, act), ` ${result}`));
  return h("ul", { class: "hints" }, ...items);
}

/**
 * First-visit hints and the list of keys.
 * @param {import("../app/types.js").App} app
 */
export function installHelp({ store, slots, keys }) {
  function showKeys() {
    const rows = keys.bindings.map(({ key, shown = key.toUpperCase(), does }) =>
      h("div", {}, h("dt", {}, h("kbd", {}, shown)), h("dd", {}, does)),
    );
    const toggle = checkbox(["Use shortcuts of one key"], keys.takesCharacters, (isOn) => {
      keys.takesCharacters = isOn;
      writePreference("shortcuts", isOn ? "on" : "off");
    });
    const dialog = showDialog(
      "Hints and keys",
      hintList(),
      h("p", { class: "keyboard-help" }, BY_KEYBOARD),
      h("dl", { class: "keys" }, ...rows),
      toggle,
    );
    dialog.classList.add("hints-and-keys");
  }
  keys.takesCharacters = readPreference("shortcuts") !== "off";
  slots.actions.append(iconButton("help", "Hints and keys", showKeys));
  keys.add({ key: "?", does: "Show this list", run: showKeys });

  if (readPreference("hints") === "seen") return;
  function dismiss() {
    writePreference("hints", "seen");
    card.remove();
  }
  const card = h(
    "section",
    { id: "hints", class: "card stack", "aria-label": "Hints" },
    hintList(),
    button("Got it", dismiss),
  );
  slots.cards.append(card);
  // On a phone the card would cover a farm that its visitor was sent.
  const isNarrow = matchMedia("(max-width: 760px)").matches;
  store.watch(
    ["site"],
    ({ site, scenario }) => (card.hidden = !site || (isNarrow && scenario.site === undefined)),
  );
}

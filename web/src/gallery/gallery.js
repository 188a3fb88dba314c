import "./gallery.css";
import { boundsOf } from "../map/create-map.js";
import { help } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @import {App, Scenario} from "../app/types.js"
 * @typedef {{file: string, view: [number, number, number, number], speed?: number}} Exhibit
 */

/** @type {Record<string, Scenario>} */
const FILES = import.meta.glob("../../../examples/scenarios/*.json", {
  eager: true,
  import: "default",
});

/** @type {Exhibit[]} Each view is west, north, east and south, in its site's metres. */
const EXHIBITS = [
  { file: "farm-day", view: [-260, -60, 160, 280], speed: 4 },
  { file: "closing-speed", view: [-110, -25, 50, 25] },
  { file: "left-turn", view: [-70, 215, 90, 295] },
  { file: "corn-corner", view: [-80, -45, 40, 30] },
  { file: "gravel-stop", view: [0, -255, 40, -150] },
  { file: "worker-in-path", view: [-20, 55, 20, 140] },
  { file: "stop-and-go", view: [-200, -40, 200, 40], speed: 8 },
];

/** @param {Exhibit} exhibit */
const scenarioOf = ({ file }) => FILES[`../../../examples/scenarios/${file}.json`];

/**
 * @param {App} app
 * @param {Exhibit} exhibit
 * @param {HTMLElement} note where the panel says what to watch
 */
async function open({ opener, store, map, notices, panel, tools }, exhibit, note) {
  const scenario = scenarioOf(exhibit);
  const title = String(scenario.name);
  tools.end();
  try {
    if ((await opener.open({ scenario, play: true })) !== "opened" || !store.state.site) return;
  } catch (error) {
    notices.error(`“${title}” could not be opened`, error);
    return;
  }
  panel.fold();
  store.set({ speed: exhibit.speed ?? 1 });
  map.fitBounds(boundsOf(store.state.site, exhibit.view), { animate: false });
  // The first visit's hints would cover the scene.
  document.getElementById("hints")?.remove();
  if (note.offsetParent) return;
  notices.show({ id: "gallery", tone: "quiet", title, details: [String(scenario.note)] });
}

/**
 * The ready scenarios. The one that is open keeps its note on show.
 * @param {App} app
 */
export function gallery(app) {
  const names = EXHIBITS.map((exhibit) => String(scenarioOf(exhibit).name));
  const buttons = EXHIBITS.map((exhibit, i) => {
    const element = h("button", { type: "button", class: "button" }, names[i]);
    element.addEventListener("click", () => void open(app, exhibit, note));
    return element;
  });
  const note = help("");
  app.store.watch(["scenario"], ({ scenario }) => {
    const index = names.indexOf(String(scenario.name));
    buttons.forEach((element, i) => (element.ariaPressed = String(i === index)));
    note.textContent =
      index < 0
        ? "Each replaces the site and the run on show. All are staged, not records of real events."
        : String(scenarioOf(EXHIBITS[index]).note);
  });
  return [h("div", { id: "gallery" }, ...buttons), note];
}

import "./gallery.css";
import { boundsOf } from "../map/site-view.js";
import { help } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { exhibitOf, EXHIBITS, scenarioOf } from "./exhibits.js";

/**
 * @import {App} from "../app/types.js"
 * @import {Exhibit} from "./exhibits.js"
 */

/**
 * @param {App} app
 * @param {Exhibit} exhibit
 */
async function open({ opener, store, map, notices, panel, tools }, exhibit) {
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
}

/**
 * The ready scenarios.
 * @param {App} app
 */
export function gallery(app) {
  const buttons = EXHIBITS.map((exhibit) => {
    const name = String(scenarioOf(exhibit).name);
    const element = h("button", { type: "button", class: "button" }, name);
    element.addEventListener("click", () => void open(app, exhibit));
    app.store.watch(["scenario"], ({ scenario }) => {
      element.ariaPressed = String(exhibitOf(scenario) === exhibit);
    });
    return element;
  });
  return [
    h("div", { id: "gallery" }, ...buttons),
    help("Each replaces the site and the run on show. All are staged, not records of real events."),
  ];
}

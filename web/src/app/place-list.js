import "./place-list.css";
import { showPlace } from "../map/site-view.js";
import { h } from "../ui/dom.js";

const CLOSE_ZOOM = 20;

/**
 * A list item that takes the map to a place.
 * @param {import("./types.js").App} app
 * @param {{x_m: number, y_m: number}} place
 * @param {import("../ui/dom.js").Child[]} label
 */
export function placeItem(app, place, ...label) {
  const jump = h("button", { type: "button", class: "place", title: "Show on the map" }, ...label);
  jump.addEventListener("click", () => {
    app.tools.end();
    app.panel.fold();
    showPlace(app, place, CLOSE_ZOOM);
  });
  return h("li", {}, jump);
}

export const placeList = () => h("ul", { class: "places" });

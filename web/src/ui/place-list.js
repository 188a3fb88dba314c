import "./place-list.css";
import { h } from "./dom.js";

const CLOSE_ZOOM = 20;

/**
 * A list item that takes the map to a place.
 * @param {import("../app/types.js").App} app
 * @param {{x_m: number, y_m: number}} place
 * @param {import("./dom.js").Child[]} label
 */
export function placeItem({ store, map, panel, tools }, { x_m, y_m }, ...label) {
  const jump = h("button", { type: "button", class: "place", title: "Show on the map" }, ...label);
  jump.addEventListener("click", () => {
    const { site } = store.state;
    if (!site) return;
    tools.end();
    panel.fold();
    store.set({ following: false });
    const { lat, lon } = site.frame.toLatLon(x_m, y_m);
    map.setView([lat, lon], Math.max(map.getZoom(), CLOSE_ZOOM), { animate: false });
  });
  return h("li", {}, jump);
}

export const placeList = () => h("ul", { class: "places" });

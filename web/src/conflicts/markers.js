import L from "leaflet";
import { formatClock } from "../base/units.js";
import { h } from "../ui/dom.js";
import { titleOf } from "./words.js";

/** @import {Conflict} from "headland" */

export const TYPE_COLOURS = { following: "#f08c00", crossing: "#d6336c", oncoming: "#5f3dc4" };

/**
 * A ring on the map for each conflict; rings leave what is at the place in view.
 * @param {L.Map} map
 * @param {(conflict: Conflict) => void} open
 * @returns {(conflicts: Conflict[]) => void} shows these, and no others
 */
export function conflictMarkers(map, open) {
  const renderer = L.svg({ pane: "conflicts" });
  /** @type {Map<string, {layer: L.Layer, conflict: Conflict}>} */
  let shown = new Map();

  /** @type {(conflict: Conflict, key: string) => L.Layer} */
  function ringOf(conflict, key) {
    const look = { renderer, radius: 10, fill: false, bubblingMouseEvents: false };
    const place = L.latLng(conflict.lat, conflict.lon);
    return L.featureGroup([
      L.circleMarker(place, { ...look, color: "#fff", weight: 7 }),
      L.circleMarker(place, {
        ...look,
        color: TYPE_COLOURS[conflict.type],
        weight: 4,
        className: "conflict-ring",
      }),
    ])
      .bindTooltip(h("span", {}, `${titleOf(conflict)}, ${formatClock(conflict.t_s)}`))
      .on("click", () => open(shown.get(key)?.conflict ?? conflict))
      .addTo(map);
  }

  return (conflicts) => {
    const before = shown;
    shown = new Map();
    for (const conflict of conflicts) {
      const key = [conflict.a, conflict.b, conflict.t_s, conflict.lat, conflict.lon].join();
      shown.set(key, { layer: before.get(key)?.layer ?? ringOf(conflict, key), conflict });
    }
    for (const [key, { layer }] of before) if (!shown.has(key)) layer.remove();
  };
}

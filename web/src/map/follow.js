import { AGENT } from "headland";
import { rowOf } from "../sim/frames.js";

/**
 * Keeps an agent in the middle of the map, picture by picture.
 * @param {import("../app/types.js").App} app
 * @param {() => number | null} followed its id, or null to leave the map alone
 * @returns {() => void} centres it now
 */
export function followAgent({ store, map, playback }, followed) {
  let zooming = false;
  map.on("zoomstart", () => (zooming = true));
  map.on("zoomend", () => (zooming = false));

  function centre() {
    const { site } = store.state;
    const id = followed();
    if (!site || id === null || zooming) return;
    const frame = playback.frame();
    const row = rowOf(frame, id);
    if (row < 0) return;
    const { lat, lon } = site.frame.toLatLon(frame[row + AGENT.x_m], frame[row + AGENT.y_m]);
    const offset = map.latLngToContainerPoint([lat, lon]).subtract(map.getSize().divideBy(2));
    if (Math.hypot(offset.x, offset.y) >= 1) map.panBy(offset, { animate: false });
  }
  playback.onPicture(centre);
  return centre;
}

import "./crosshair.css";
import L from "leaflet";

const [STEP_PX, FINE_STEP_PX] = [40, 4];
/** @type {Record<string, [number, number]>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1, "=": 1, "-": -1, _: -1 };

/**
 * The keyboard's pointer, in the middle of a focused map. The arrows move the map under it and
 * fire "aim"; Enter is a click there, unless a listener in the capture phase has taken it.
 * @param {L.Map} map
 */
export function addCrosshair(map) {
  const container = map.getContainer();
  L.DomUtil.create("div", "crosshair", container);

  /** @param {KeyboardEvent} originalEvent */
  function aim(originalEvent) {
    const latlng = map.getCenter();
    const event = { latlng, containerPoint: map.latLngToContainerPoint(latlng), originalEvent };
    map.fire("aim").fire("mousemove", event);
    return event;
  }

  // Leaflet's own keys are dropped during its animations, and its "+" jumps three levels.
  container.addEventListener("keydown", (event) => {
    const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (target !== container || ctrlKey || metaKey || altKey || event.defaultPrevented) return;
    if (Object.hasOwn(WAYS, key)) {
      const offset = L.point(WAYS[key]).multiplyBy(shiftKey ? FINE_STEP_PX : STEP_PX);
      map.panBy(offset, { animate: false }).fire("keypan");
      aim(event);
    } else if (Object.hasOwn(ZOOMS, key)) {
      map.setZoom(map.getZoom() + ZOOMS[key], { animate: false });
    } else if (key === "Enter") {
      if (!event.repeat) map.fire("click", aim(event));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
}

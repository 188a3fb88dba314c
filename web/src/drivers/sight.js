import L from "leaflet";
import { formatQuantity } from "../base/units.js";
import { latLngAt, latLngsOf } from "../map/lat-lngs.js";
import { INK } from "../map/palette.js";
import { button, choices, facts, field, help } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/**
 * @import {App, Point, Site} from "../app/types.js"
 * @typedef {ReturnType<Site["sightFrom"]>} Sight
 */

const EYES_M = { car: 1.08, tractor: 2.4 };
const RANGE_M = 500;
/** An entrance lies on its field's edge; a driver looks from this far towards the road. */
const NOSE_OUT_M = 1.5;
const SCREENS = { terrain: "the ground", building: "a building", woods: "woods", corn: "corn" };
const LIGHT = "#4da3ff";

/** @param {Site["fields"][number]} field */
function viewpointOf({ entrance: [x, y], road_point }) {
  const [dx, dy] = road_point ? [road_point[0] - x, road_point[1] - y] : [0, 0];
  const share = Math.min(1, NOSE_OUT_M / Math.hypot(dx, dy));
  return { x: x + share * dx, y: y + share * dy };
}

/**
 * @param {Point} from
 * @param {Sight["approaches"][number]} approach
 */
function nameOf(from, { x_m, y_m, direction, distance_m }) {
  if (distance_m === 0) return direction > 0 ? "Highway, one way" : "The other way";
  const names = ["east", "south-east", "south", "south-west", "west", "north-west", "north"];
  const eighth = Math.round((Math.atan2(y_m - from.y, x_m - from.x) * 4) / Math.PI + 8) % 8;
  return `Looking ${names[eighth] ?? "north-east"}`;
}

/**
 * @param {Site} site
 * @param {Point} from
 * @param {Sight} sight
 */
function layersOf({ frame }, from, { outline, approaches }) {
  const look = { pane: "tracks", interactive: false, className: "sight" };
  const eye = latLngAt(frame, from.x, from.y);
  const area = latLngsOf(frame.toLatLonAll(outline));
  const lines = approaches
    .filter(({ distance_m }) => distance_m > 0)
    .map(({ x_m, y_m }) => [eye, latLngAt(frame, x_m, y_m)]);
  return [
    L.polygon(area, { ...look, color: "#0b4fa8", weight: 2, fillColor: LIGHT, fillOpacity: 0.4 }),
    L.polyline(lines, { ...look, color: "#fff", weight: 5 }),
    L.polyline(lines, { ...look, color: INK, weight: 2, dashArray: "6 5" }),
    L.circleMarker(eye, { ...look, radius: 6, color: "#fff", fillColor: INK, fillOpacity: 1 }),
  ];
}

/**
 * @param {App["store"]["state"]} state
 * @param {Point} from
 * @param {Sight} sight
 */
function figuresOf({ units }, from, { approaches }) {
  /** @param {number} metres */
  const length = (metres) => formatQuantity(units, "length", metres, 0);
  /** @param {Sight["approaches"][number]} approach */
  function reachOf({ distance_m, limit }) {
    if (limit === "range") return `${length(distance_m)} or more`;
    if (limit === "road_end") return `${length(distance_m)}, to its end`;
    return `${distance_m > 0 ? `${length(distance_m)}, then` : "Hidden by"} ${SCREENS[limit]}`;
  }
  /** @type {[string, string][]} */
  const rows = approaches.map((approach) => [nameOf(from, approach), reachOf(approach)]);
  const along = rows.length
    ? " Distances run along the highway from its nearest point, for traffic coming this way."
    : "";
  return [
    facts(rows),
    help(`Blue is where a car is in view, out to ${length(RANGE_M)}.${along}`),
    help("Hedges, signs and other vehicles are left out. Check it on the ground."),
  ];
}

/** @param {App} app */
export function sightControls({ store, engine, map, tools, notices }) {
  const layers = L.featureGroup().addTo(map);
  const figures = h("div", { class: "stack", id: "sight", role: "status" });
  const entrances = h("select");
  /** @type {Point | null} */
  let from = null;
  let eye_m = EYES_M.car;
  let latest = 0;

  async function draw() {
    const [{ site }, point, request] = [store.state, from, ++latest];
    clear.hidden = !point;
    try {
      const sight = point && (await engine.call("sight", { ...point, eye_m, range_m: RANGE_M }));
      if (request !== latest) return;
      layers.clearLayers();
      if (!site || !point || !sight) return void fill(figures);
      for (const layer of layersOf(site, point, sight)) layers.addLayer(layer);
      fill(figures, ...figuresOf(store.state, point, sight));
    } catch (error) {
      notices.error("The view could not be worked out", error);
    }
  }
  /** @param {Point | null} point */
  function lookFrom(point) {
    from = point;
    entrances.value = "";
    void draw();
  }
  function listEntrances() {
    const fields = store.state.site?.fields.filter(({ reachable }) => reachable) ?? [];
    const options = fields.map(({ index, id, name, crop }) =>
      h("option", { value: String(index) }, [name ?? id, crop].filter(Boolean).join(" · ")),
    );
    fill(entrances, h("option", { value: "" }, "Choose a field"), ...options);
    lookFrom(null);
  }

  const clear = button("Clear", () => lookFrom(null));
  const pick = button("Pick a place", async () => {
    const point = await tools.pickPoint({ title: "Where the driver sits" });
    if (point) lookFrom(point);
  });
  entrances.addEventListener("change", async () => {
    const chosen = entrances.value ? store.state.site?.fields[Number(entrances.value)] : undefined;
    from = chosen ? viewpointOf(chosen) : null;
    await draw();
    if (layers.getLayers().length) map.fitBounds(layers.getBounds(), { maxZoom: 18 });
  });
  /** @type {[keyof typeof EYES_M, string][]} */
  const seats = [
    ["car", "From a car"],
    ["tractor", "From a tractor"],
  ];
  const seat = choices("Seat", seats, (name) => {
    eye_m = EYES_M[name];
    void draw();
  });
  seat.select("car");
  store.watch(["site"], listEntrances);
  store.watch(["opening", "units"], ({ opening }) => opening || void draw());
  const buttons = h("div", { class: "row" }, pick, clear);
  return [field("From a field's entrance", entrances), buttons, seat.element, figures];
}

import L from "leaflet";
import { formatQuantity } from "../base/units.js";
import { latLngAt, latLngsOf } from "../map/lat-lngs.js";
import { INK } from "../map/palette.js";
import { button, choices, facts, field, help } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { carSpeedOf } from "./highway-speed.js";
import { besideHighway, compassOf, junctionsOf } from "./junctions.js";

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
 * @param {number} eye_m
 * @param {Sight} sight
 */
function figuresOf({ units, site, scenario }, from, eye_m, { approaches }) {
  /** @param {number} metres */
  const length = (metres, decimals = 0) => formatQuantity(units, "length", metres, decimals);
  const blue = `Blue is where a car is in view, out to ${length(RANGE_M)}.`;
  const flat = site?.terrain ? "" : "This site has no heights, so no crest or dip hides anything. ";
  const caution = help(
    `${flat}Hedges, signs and other vehicles are left out. Check it on the ground.`,
  );
  if (!site?.highway) return [help(blue), caution];

  const { road, setback_m } = besideHighway(site.highway, from);
  const speed_mps = carSpeedOf(scenario);
  /** @param {Sight["approaches"][number]} approach */
  function reachOf({ distance_m, limit }) {
    if (limit === "range") return `${length(distance_m)} or more`;
    if (limit === "road_end") return `${length(distance_m)}, to its end`;
    return `${distance_m > 0 ? `${length(distance_m)}, then` : "Hidden by"} ${SCREENS[limit]}`;
  }
  /** @type {[string, string][]} */
  const rows = approaches.map((approach) => [
    `Looking ${compassOf(-approach.direction * road.tx, -approach.direction * road.ty)}`,
    reachOf(approach),
  ]);
  const times = approaches.map(({ distance_m }) => `${(distance_m / speed_mps).toFixed(1)} s`);
  const place = setback_m > 0 ? `${length(setback_m, 1)} back from the lanes` : "on the highway";
  return [
    facts(rows),
    help(
      `At ${formatQuantity(units, "speed", speed_mps, 0)}, a car covers these in ${times.join(" and ")}. The eye is ${length(eye_m, 1)} up, ${place}.`,
    ),
    help(
      `${blue} Distances run along the highway from its nearest point, for traffic coming this way.`,
    ),
    caution,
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
      fill(figures, ...figuresOf(store.state, point, eye_m, sight));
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
  /** @type {Point[]} */
  let places = [];
  function listEntrances() {
    const { site } = store.state;
    const fields = (site?.fields ?? [])
      .filter(({ reachable }) => reachable)
      .map((field) => ({
        point: viewpointOf(field),
        label: [field.name ?? field.id, field.crop].filter(Boolean).join(" · "),
      }));
    places = [];
    /** @type {(label: string, list: typeof fields) => HTMLElement | false} */
    const group = (label, list) =>
      list.length > 0 &&
      h(
        "optgroup",
        { label },
        ...list.map(({ point, label }) =>
          h("option", { value: String(places.push(point) - 1) }, label),
        ),
      );
    fill(
      entrances,
      h("option", { value: "" }, "Choose a road or field"),
      group("Roads that meet the highway", site ? junctionsOf(site) : []),
      group("Fields", fields),
    );
    lookFrom(null);
  }

  const clear = button("Clear", () => lookFrom(null));
  const pick = button("Pick a place", async () => {
    const point = await tools.pickPoint({ title: "Where the driver sits" });
    if (point) lookFrom(point);
  });
  entrances.addEventListener("change", async () => {
    from = entrances.value ? places[Number(entrances.value)] : null;
    await draw();
    const lines = layers
      .getLayers()
      .findLast((layer) => layer instanceof L.Polyline)
      ?.getBounds();
    const bounds = lines?.isValid() ? lines : layers.getBounds();
    if (bounds.isValid()) map.fitBounds(bounds, { maxZoom: 19, padding: [30, 30] });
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
  return [field("From an entrance", entrances), buttons, seat.element, figures];
}

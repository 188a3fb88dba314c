// The surface polygons, from the ground up.
import { LAWNS, PAVING, POND, YARDS } from "./farmstead.js";
import { MARGINS, roadside } from "./fields.js";
import { band, distance, nearestOnLine } from "./geometry.js";
import * as roads from "./roads.js";

/** @typedef {import("./geometry.js").Point} Point */

const CLASSES = ["field", "asphalt", "concrete", "gravel", "grass_lane", "grass", "dirt"];

// Turf lies under everything, fields are cut into it, and the harder surface wins a junction.
const MARGIN_PRIORITY = 0;
/** @type {Record<string, number>} */
const PRIORITY = { grass: 1, field: 2, grass_lane: 3, dirt: 4, gravel: 5, concrete: 6, asphalt: 7 };

const HALF_MEDIAN_M = 1.5;
const HALF_CROSSOVER_M = 11;

/** @type {(surface: string, ring: Point[], priority?: number) => {surface: string, ring: Point[], priority: number}} */
const patch = (surface, ring, priority = PRIORITY[surface]) => ({ surface, ring, priority });

/** Paving across the median where a road meets the highway.
 * @type {(highway: Point[], junction: Point) => Point[]} */
function crossover(highway, [x, y]) {
  const ends = [-1, 1].map((side) => nearestOnLine([x + side * HALF_CROSSOVER_M, y], highway));
  return band(ends, -2 * HALF_MEDIAN_M, 2 * HALF_MEDIAN_M);
}

/** @param {Point[]} highway */
function highwayPatches(highway) {
  const edge_m = roads.US52.width_m / 2;
  return [
    patch("grass", band(highway, -roads.US52_VERGE_M, roads.US52_VERGE_M)),
    // The overrun keeps a car on asphalt as it leaves one end for the other.
    patch("asphalt", band(highway, -edge_m, -HALF_MEDIAN_M, 2)),
    patch("asphalt", band(highway, HALF_MEDIAN_M, edge_m, 2)),
    ...[roads.N500W, roads.MAIN_DRIVE].map(({ points }) =>
      patch("asphalt", crossover(highway, points[0])),
    ),
  ];
}

/** A worn approach from the road, for the entrances that lie across a verge.
 * @param {Point} entrance */
function approach(entrance) {
  const foot = roadside(entrance);
  return distance(entrance, foot) > 6 ? [patch("dirt", band([foot, entrance], -3, 3))] : [];
}

/** The content of surface_polygons.json, which is in centimetres.
 * @param {Point[]} highway @param {import("./fields.js").Field[]} fields */
export function laySurfaces(highway, fields) {
  const patches = [
    ...highwayPatches(highway),
    ...roads.FARM_ROADS.map((road) => patch(road.surface, roads.outline(road))),
    patch("grass", band(roads.N500W.points, -roads.N500W_VERGE_M, roads.N500W_VERGE_M)),
    ...LAWNS.map((ring) => patch("grass", ring)),
    ...[...YARDS, ...PAVING].map(({ surface, ring }) => patch(surface, ring)),
    patch("dirt", POND.ring),
    ...fields.flatMap(({ ring, entrance }) => [patch("field", ring), ...approach(entrance)]),
    ...MARGINS.map((ring) => patch("grass_lane", ring, MARGIN_PRIORITY)),
  ];
  const polygons = patches.map(({ surface, priority, ring }, index) => ({
    id: `R${String(index + 1).padStart(4, "0")}`,
    class: surface,
    priority,
    ring: ring.flat().map((value_m) => Math.round(value_m * 100)),
  }));
  return { classes: CLASSES, polygons };
}

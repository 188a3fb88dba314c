// Reads what can be seen from a point out of a run in the core.
import { within } from "./arguments.js";

const BEARINGS = 1440;
const FARTHEST_M = 1e7;
const SCREENS = /** @type {const} */ ([
  "range",
  "terrain",
  "building",
  "woods",
  "corn",
  "road_end",
]);

/**
 * @typedef {object} SightOptions Heights are above the ground.
 * @property {number} [eye_m] 1.08, a car driver's, unless given.
 * @property {number} [target_m] The height of what is looked for; 1.08.
 * @property {number} [range_m] 500, and at most 2,000.
 * @property {number} [corn_height_m] The scenario's, which is 2.5 unless it says.
 */

/**
 * @typedef {object} Approach
 * @property {number} direction Of the traffic: 1 from the highway's first point to its last.
 * @property {number} distance_m Along the highway from its nearest point, with every lane in view.
 *   Zero from over 40 km away.
 * @property {typeof SCREENS[number]} limit What ends the view.
 * @property {number} x_m Where it ends.
 * @property {number} y_m
 */

/**
 * @typedef {object} Sight
 * @property {Float64Array} outline x, y, …: the first hidden place on each bearing, from east.
 * @property {Approach[]} approaches One for each direction; none without a highway.
 */

/**
 * @param {import("./core.js").Core} core
 * @param {number} sim
 * @param {number} site
 * @param {SightOptions & {x: number, y: number}} options
 * @returns {Sight}
 */
export function readSight(core, sim, site, options) {
  const view = [
    within("x", options.x, -FARTHEST_M, FARTHEST_M),
    within("y", options.y, -FARTHEST_M, FARTHEST_M),
    within("eye_m", options.eye_m ?? 1.08, 0.1, 100),
    within("target_m", options.target_m ?? 1.08, 0.1, 100),
    within("range_m", options.range_m ?? 500, 1, 2000),
    within("corn_height_m", options.corn_height_m ?? core.call.sim_corn_height(sim), 0, 6),
  ];
  const outline = core.produce(Float64Array, 2 * BEARINGS, (out) =>
    core.call.sim_sight_outline(sim, ...view, BEARINGS, out),
  );
  const [, highway_m] = core.results(core.call.highway_describe(site), 2);
  const approaches = (highway_m > 0 ? [1, -1] : []).map((direction) => {
    const address = core.call.sim_sight_approach(sim, ...view, direction);
    const [distance_m, screen, x_m, y_m] = core.results(address, 4);
    return { direction, distance_m, limit: SCREENS[screen], x_m, y_m };
  });
  return { outline, approaches };
}

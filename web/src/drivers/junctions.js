// Where a driver stops to look before entering the highway.
import { FOOT_M } from "headland";

/** @import {Point, Site} from "../app/types.js" */

/** From the edge of the lanes to the eye, as is usual for a sight triangle in the US. */
const SETBACK_M = 14.5 * FOOT_M;
const HALF_LANE_M = 1.8;
const LEAST_STEP_M = 0.005;
/** The cosine of 20°: a road that is more nearly parallel only runs alongside. */
const ALONGSIDE = 0.94;

/** @type {(dx: number, dy: number) => string} */
export function compassOf(dx, dy) {
  const names = ["east", "south-east", "south", "south-west", "west", "north-west", "north"];
  return names[Math.round((Math.atan2(dy, dx) * 4) / Math.PI + 8) % 8] ?? "north-east";
}

/**
 * The highway's nearest point, and how far `point` is outside its lanes.
 * @param {NonNullable<Site["highway"]>} highway
 * @param {Point} point
 */
export function besideHighway(highway, { x, y }) {
  const at_m = highway.project(x, y).distance_m;
  const road = highway.sample(at_m);
  const edge_m = Math.max(...highway.lane_offsets_m) + HALF_LANE_M;
  return { road, at_m, setback_m: Math.hypot(x - road.x, y - road.y) - edge_m };
}

/**
 * @param {NonNullable<Site["highway"]>} highway
 * @param {Float64Array} points
 */
function* stopsOn(highway, points) {
  let wasNear;
  for (let i = 2; i < points.length; i += 2) {
    const [dx, dy] = [points[i] - points[i - 2], points[i + 1] - points[i - 1]];
    const length_m = Math.hypot(dx, dy);
    for (let done_m = 0; done_m < length_m;) {
      const share = done_m / length_m;
      const point = { x: points[i - 2] + share * dx, y: points[i - 1] + share * dy };
      const { road, at_m, setback_m } = besideHighway(highway, point);
      const isNear = setback_m < SETBACK_M;
      const isAcross = Math.abs(dx * road.tx + dy * road.ty) < ALONGSIDE * length_m;
      if (isNear === !(wasNear ?? isNear) && isAcross && at_m > 0 && at_m < highway.length_m) {
        yield { point, at_m, side: compassOf(point.x - road.x, point.y - road.y) };
      }
      wasNear = isNear;
      // The setback changes no faster than the road is walked, so no stop is stepped over.
      done_m += Math.max(LEAST_STEP_M, Math.abs(setback_m - SETBACK_M));
    }
  }
}

/**
 * Each side of each road that meets the highway on its level, in order along it.
 * @param {Site} site
 */
export function junctionsOf({ highway, roads }) {
  if (!highway) return [];
  const level = roads.find(({ name }) => name === highway.name)?.layer ?? 0;
  return roads
    .filter((road) => !road.highway && !road.closed && (road.layer ?? 0) === level)
    .flatMap(({ name, points }) => [...stopsOn(highway, points)].map((stop) => ({ ...stop, name })))
    .sort((a, b) => a.at_m - b.at_m)
    .map(({ point, name, side }, i) => ({
      point,
      label: `${name || `Entrance ${i + 1}`}, from the ${side}`,
    }));
}

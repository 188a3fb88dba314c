// Invented relief: swell, road crowns, ditches and the pond's hollow. It uses only arithmetic and
// square roots, which every JavaScript engine rounds alike.
import { GROUND_M, POND } from "./farmstead.js";
import { roadside } from "./fields.js";
import { closed, distance, nearestOnSegment, segments } from "./geometry.js";
import { FARM_ROADS, N500W } from "./roads.js";

/** @typedef {import("./geometry.js").Point} Point */

const CELL_M = 3;
const STEP_M = 0.025;
const LOWEST_M = 209;

/** No distance beyond this matters to any shape below. */
const REACH_M = 32;

/** 0 up to `from`, 1 from `to` on, and smooth between.
 * @type {(value: number, from: number, to: number) => number} */
function ramp(value, from, to) {
  const t = Math.max(0, Math.min(1, (value - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

/** A fixed value in −1…1 for each lattice point. @type {(i: number, j: number) => number} */
function lattice(i, j) {
  const mixed = Math.imul(i, 0x27d4eb2d) ^ Math.imul(j + 77, 0x165667b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) / 0x80000000;
}

/** Smooth noise in −1…1, on a lattice turned away from the roads' directions.
 * @type {(x: number, y: number, wavelength_m: number) => number} */
function noise(x, y, wavelength_m) {
  const [u, v] = [(0.8 * x + 0.6 * y) / wavelength_m, (0.8 * y - 0.6 * x) / wavelength_m];
  const [i, j] = [Math.floor(u), Math.floor(v)];
  /** @param {number} row */
  const along = (row) =>
    lattice(i, row) + (lattice(i + 1, row) - lattice(i, row)) * ramp(u - i, 0, 1);
  return along(j) + (along(j + 1) - along(j)) * ramp(v - j, 0, 1);
}

/** Dies away at the farmstead, whose yards and pond need level ground.
 * @type {(x: number, y: number) => number} */
const swell = (x, y) =>
  (2.2 * noise(x, y, 1000) + 0.5 * noise(x, y, 380)) * ramp(distance([x, y], [-30, 0]), 250, 800);

/** A V-shaped ditch's share of its full depth.
 * @type {(offset_m: number, centre_m: number, half_m: number) => number} */
const vee = (offset_m, centre_m, half_m) => Math.max(0, 1 - Math.abs(offset_m - centre_m) / half_m);

class Grid {
  /** @param {number[]} extent */
  constructor([west, north, east, south]) {
    this.west = west;
    this.north = north;
    this.cols = (east - west) / CELL_M + 1;
    this.rows = (south - north) / CELL_M + 1;
  }

  /** @param {number} index @returns {Point} */
  place(index) {
    const row = Math.floor(index / this.cols);
    return [this.west + (index % this.cols) * CELL_M, this.north + row * CELL_M];
  }

  /** Each sample's distance to the nearest of the lines, at most REACH_M. @param {Point[][]} lines */
  distancesTo(lines) {
    const distances = new Float64Array(this.cols * this.rows).fill(REACH_M);
    for (const segment of lines.flatMap(segments)) {
      const [[ax, ay], [bx, by]] = segment;
      const cols = indicesNear(ax - this.west, bx - this.west, this.cols);
      for (const row of indicesNear(ay - this.north, by - this.north, this.rows)) {
        for (const col of cols) {
          const index = row * this.cols + col;
          const place = this.place(index);
          const away_m = distance(place, nearestOnSegment(place, segment));
          distances[index] = Math.min(distances[index], away_m);
        }
      }
    }
    return distances;
  }
}

/** @type {(a_m: number, b_m: number, count: number) => number[]} */
function indicesNear(a_m, b_m, count) {
  const first = Math.max(0, Math.floor((Math.min(a_m, b_m) - REACH_M) / CELL_M));
  const last = Math.min(count - 1, Math.ceil((Math.max(a_m, b_m) + REACH_M) / CELL_M));
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/** @type {(place: Point) => boolean} */
const inPond = ([x, y]) =>
  segments(closed(POND.ring)).filter(
    ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay),
  ).length %
    2 ===
  1;

/** The pond's bank and bed. @type {(place: Point, shore_m: number) => number} */
function pondHeight(place, shore_m) {
  const outward_m = inPond(place) ? -shore_m : shore_m;
  return POND.level_m + Math.max(-1.5, 0.45 * outward_m);
}

/**
 * @param {number[]} extent @param {Point[]} highway @param {import("./fields.js").Field[]} fields
 * @returns the samples, and site.json's description of them
 */
export function shapeRelief(extent, highway, fields) {
  const grid = new Grid(extent);
  /** @param {import("./roads.js").Road[]} roads */
  const linesOf = (roads) => roads.map((road) => road.points);
  const toHighway = grid.distancesTo([highway]);
  const toCounty = grid.distancesTo([N500W.points]);
  const toCrowned = grid.distancesTo(linesOf(FARM_ROADS.filter((road) => road.width_m >= 6)));
  const toCrossing = grid.distancesTo([
    ...linesOf(FARM_ROADS.filter((road) => road !== N500W)),
    ...fields.map(({ entrance }) => [entrance, roadside(entrance)]),
  ]);
  const toShore = grid.distancesTo([closed(POND.ring)]);

  /** Ditches stop short of every road and field approach, as if piped under it.
   * @param {number} i */
  const ditchDepth = (i) =>
    ramp(toCrossing[i], 8, 16) *
    (1.9 * vee(toHighway[i], 20.5, 4.5) * ramp(toCounty[i], 8, 16) +
      0.8 * vee(toCounty[i], 10, 3) * ramp(toHighway[i], 18, 30));

  /** @param {number} i */
  const crown = (i) =>
    Math.max(0.3 * (1 - ramp(toHighway[i], 4, 18)), 0.15 * (1 - ramp(toCrowned[i], 0, 6)));

  const samples = new Uint16Array(grid.cols * grid.rows).map((_, i) => {
    const place = grid.place(i);
    let height_m = GROUND_M + swell(...place) + crown(i) - ditchDepth(i);
    if (toShore[i] < REACH_M) height_m = Math.min(height_m, pondHeight(place, toShore[i]));
    return Math.round((height_m - LOWEST_M) / STEP_M);
  });
  const terrain = {
    file: "terrain.png",
    cols: grid.cols,
    rows: grid.rows,
    cell_m: CELL_M,
    x_m: grid.west,
    y_m: grid.north,
    offset_m: LOWEST_M,
    scale_m: STEP_M,
    note: "Invented relief, not an elevation survey.",
  };
  return { terrain, samples };
}

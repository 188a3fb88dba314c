// The field blocks, drawn roughly and then trimmed back from the roads.
import * as draft from "./geometry.js";
import { FARM_ROADS, N500W, N500W_VERGE_M, US52_VERGE_M, outline } from "./roads.js";

const { band, box, distance, path } = draft;

/**
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {{id: string, ring: Point[]}} Plot
 * @typedef {Plot & {crop: string, entrance: Point}} Field
 */

const GAP_M = 4;

// These lie in N 500 W's verge all along it, so trimming gives a block that road's own line.
const EAST_OF_ROAD = -805;
const WEST_OF_ROAD = -800;

/** Equal spans from one coordinate to another, with gaps between.
 * @type {(from: number, to: number, count: number) => Point[]} */
function spans(from, to, count) {
  const gap = Math.sign(to - from) * GAP_M;
  const pitch = (to - from + gap) / count;
  return Array.from({ length: count }, (_, i) => [from + i * pitch, from + (i + 1) * pitch - gap]);
}

/** @typedef {(first: number, count: number, ...sides: Parameters<typeof box>) => Plot[]} Block */

/** East-west strips numbered from the south. @type {Block} */
const rows = (first, count, west, east, north, south) =>
  spans(south, north, count).map(([s, n], i) => plot(`${first + i}`, west, east, n, s));

/** North-south strips numbered from the west. @type {Block} */
const columns = (first, count, west, east, north, south) =>
  spans(west, east, count).map(([w, e], i) => plot(`${first + i}`, w, e, north, south));

/** @type {(id: string, ...sides: Parameters<typeof box>) => Plot} */
const plot = (id, ...sides) => ({ id, ring: box(...sides) });

/** A strip split at the given x values into parts lettered from the west.
 * @type {(strip: Plot, splits: number[]) => Plot[]} */
function split({ id, ring: [[west, north], , [east, south]] }, splits) {
  const edges = [west - GAP_M / 2, ...splits, east + GAP_M / 2];
  return edges
    .slice(1)
    .map((x, i) => plot(id + "ABCDE"[i], edges[i] + GAP_M / 2, x - GAP_M / 2, north, south));
}

const [strip21, strip22, strip23, strip24] = rows(21, 4, -650, 10, -617, -213);
const [strip71, ...strips72to78] = rows(71, 8, -1197, WEST_OF_ROAD, -1436, -639);

/** @type {(strip: Plot, west: number, east: number) => Plot} */
const shortened = ({ id, ring }, west, east) => plot(id, west, east, ring[0][1], ring[2][1]);

const PLOTS = [
  plot("3", -646, -455, -206, -102),
  plot("4", -446, -317, -205, 28),
  plot("5", -447, -318, 34, 179),
  plot("6", -255, 0, 150, 215),
  ...rows(9, 2, -312, -144, -206, -60),
  ...[strip21, strip22].flatMap((strip) => split(strip, [-315, -217, -139, -64])),
  strip23,
  shortened(strip24, -650, -108),
  ...rows(31, 4, 30, 545, -617, -213),
  ...rows(41, 4, EAST_OF_ROAD, -192, -1033, -625),
  ...columns(51, 6, -187, 413, -1032, -625),
  plot("57", -202, 418, -1439, -1036),
  ...rows(58, 2, -404, 0, -2245, -1440),
  ...rows(61, 4, EAST_OF_ROAD, -206, -1437, -1036),
  ...rows(65, 4, EAST_OF_ROAD, -407, -1841, -1440),
  plot("69", EAST_OF_ROAD, -407, -2244, -1845),
  { id: "70", ring: path("-1062,-560 -668,-560 -668,142 -1062,52") },
  shortened(strip71, -1197, -877),
  ...strips72to78,
  ...rows(81, 8, -1202, WEST_OF_ROAD, -2240, -1440),
  ...rows(91, 8, -1608, -1208, -2240, -1445),
  {
    id: "200",
    ring: path(`-2005,-1045 -1605,-1045 -1605,-1441 -1205,-1441 -1205,-645 -1255,-645 -1255,-370
      -1605,-370 -1605,-160 -2005,-160`),
  },
  {
    id: "McKinnis",
    ring: path(`416,-1630 1220,-1630 1220,-1255 1040,-1255 1040,-870 1220,-870 1220,-625 935,-625
      935,-390 550,-390 550,-625 416,-625`),
  },
];

// Crops are invented. The fields in neither list alternate between corn and soybeans.
const EMPTY = ["6", "9", "21C", "21E", "22D", "31", "5", "53"];
const WHEAT = ["10", "22B", "43", "66", "75", "94"];

/** @type {(id: string, index: number) => string} */
function cropOf(id, index) {
  if (EMPTY.includes(id)) return "none";
  if (WHEAT.includes(id)) return "wheat";
  return index % 2 ? "soybeans" : "corn";
}

/** The nearest point of any farm road's centreline. @param {Point} place */
export function roadside(place) {
  const feet = FARM_ROADS.map((road) => draft.nearestOnLine(place, road.points));
  return draft.least(feet, (foot) => distance(place, foot));
}

/** The middle of a long side that has a road beside it, the nearer the farmstead the better.
 * @param {Point[]} ring */
function entranceOf(ring) {
  const middles = draft
    .segments(draft.closed(ring))
    .filter(([a, b]) => distance(a, b) > 40)
    .map(([a, b]) => draft.point((a[0] + b[0]) / 2, (a[1] + b[1]) / 2));
  return draft.least(middles, (p) => distance(p, roadside(p)) + distance(p, [0, 0]) / 50);
}

/** @param {Point[]} highway US 52's curve @returns {Field[]} */
export function layFields(highway) {
  const rightsOfWay = [
    band(highway, -US52_VERGE_M, US52_VERGE_M),
    band(N500W.points, -N500W_VERGE_M, N500W_VERGE_M),
    ...FARM_ROADS.map((road) => outline(road, 1)),
  ];
  return PLOTS.map(({ id, ring: rough }, index) => {
    const ring = draft.largestRemainder(rough, rightsOfWay);
    return { id, crop: cropOf(id, index), entrance: entranceOf(ring), ring };
  });
}

/** Each plot with the strip of turf round it that fills the gaps between neighbours. */
export const MARGINS = PLOTS.map(({ ring }) => draft.grown(ring, GAP_M));

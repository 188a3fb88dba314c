// US 52, the county roads and the farm lanes. Edit the tables to correct them.
import { band, distance, nearestOnLine, nearestOnSegment, path, point } from "./geometry.js";

/**
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {object} Road
 * @property {string} name
 * @property {number} width_m
 * @property {string} surface
 * @property {Point[]} points
 * @property {boolean} [assumed] the course is a guess
 */

export const US52 = {
  name: "US52",
  width_m: 24,
  lane_offsets_m: [4.2, 7.8],
  points: path(`-2050,-186 -1600,-57 -1060,93 -661,184 -494,212 -245,243 -88,255 149,266 579,276
    948,280 1250,284`),
};

/** From a centreline to the far side of its ditches. */
export const US52_VERGE_M = 26;
export const N500W_VERGE_M = 13;

/** @type {(name: string, width_m: number, surface: string, course: string) => Road} */
const known = (name, width_m, surface, course) => ({
  name,
  width_m,
  surface,
  points: path(course),
});

/** @type {typeof known} */
const assumed = (...description) => ({ ...known(...description), assumed: true });

export const N500W = known(
  "N 500 W",
  7,
  "gravel",
  "-661,184 -659,-611 -662,-625 -680,-634 -778,-634 -791,-647 -793,-720 -809,-1547 -811,-2252",
);

export const MAIN_DRIVE = known("Main drive", 7, "asphalt", "20,260.5 20,-210");

/** Each leads to a service point of the same name, so that a pickup parked there blocks nobody. */
export const SPURS = [
  assumed("Bin yard", 5, "gravel", "125,-143 172,-143"),
  assumed("Machine barn apron", 5, "gravel", "125,-88 86,-88"),
  assumed("Shop apron", 5, "concrete", "75,-40 75,-16"),
  assumed("Phenotyping apron", 5, "concrete", "-48,31 -48,-12"),
];

// An end within SNAP_M of an earlier road is joined to it, so ends need only be roughly right.
const SNAP_M = 3;

/** Every road but the highway. */
export const FARM_ROADS = joinEnds([
  N500W,
  known("W 500 N", 7, "asphalt", "-1620,-2252 -811,-2252 -119,-2250 1250,-2238"),
  MAIN_DRIVE,
  known("South cross lane", 5, "gravel", "-660,-210 20,-210 355,-210"),
  known("North cross lane", 5, "gravel", "-661,-621 551,-621"),
  known("Main drive north", 6, "gravel", "20,-210 20,-621"),
  known("East edge", 4, "grass_lane", "551,-621 551,230"),
  known("Beck west lane", 5, "gravel", "-315,-210 -315,31 20,31"),
  known("Middle lane", 4, "grass_lane", "-190,-621 -190,-1034 -204,-1035 -204,-1438"),
  known("West edge", 4, "grass_lane", "-1196,-735 -1202,-1443 -1209,-2252"),
  assumed("Field 200 lane", 4, "dirt", "-807,-1443 -1202,-1443 -1605,-1443"),
  assumed("Field 90s lane", 4, "grass_lane", "-1605,-1443 -1611,-1449 -1611,-2252"),
  assumed("Field 72 lane", 4, "grass_lane", "-1196,-735 -793,-735"),
  assumed("McKinnis lane", 4, "dirt", "-807,-1443 -760,-1438 -204,-1438 415,-1438 415,-621"),
  assumed("Plot lane", 4, "grass_lane", "-659,-415 20,-415 551,-415"),
  assumed("South cross lane east", 4, "grass_lane", "355,-210 551,-210"),
  assumed("Frontage lane", 4, "grass_lane", "551,230 20,230"),
  assumed("Pond lane", 4, "grass_lane", "-315,31 -315,145 20,145"),
  assumed("Yard lane", 6, "gravel", "20,-40 125,-40 125,-210"),
  assumed("Lot drive", 7, "asphalt", "20,75 5,75"),
  ...SPURS,
]);

/** Makes each junction a vertex of both its roads, so that they meet whatever the rounding.
 * @param {Road[]} roads changed in place */
function joinEnds(roads) {
  roads.forEach(({ points }, index) => {
    for (const end of [0, points.length - 1]) {
      for (const earlier of roads.slice(0, index)) {
        const foot = point(...nearestOnLine(points[end], earlier.points));
        if (distance(points[end], foot) < SNAP_M) points[end] = vertexAt(earlier.points, foot);
      }
    }
  });
  return roads;
}

/** The line's vertex at a place on it, added if there is none close by.
 * @type {(line: Point[], place: Point) => Point} */
function vertexAt(line, place) {
  const existing = line.find((vertex) => distance(vertex, place) < 1);
  if (existing) return existing;
  const next = line.findIndex(
    (vertex, i) => i > 0 && distance(place, nearestOnSegment(place, [line[i - 1], vertex])) < 0.01,
  );
  line.splice(next, 0, place);
  return place;
}

/** The ground a road covers, with a margin all round. @param {Road} road */
export function outline({ points, width_m }, margin_m = 0) {
  const half_m = width_m / 2 + margin_m;
  return band(points, -half_m, half_m, 2 + margin_m);
}

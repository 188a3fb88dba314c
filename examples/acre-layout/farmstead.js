// The farmstead. Its areas are roughly right; every single building and yard is invented.
import { box, oval, path } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */

export const GROUND_M = 215;

export const LOT = { entry: [5, 75], yaw_deg: 180 };

/** On the main drive, south of every errand's way, with the whole farmstead ahead. */
export const PLAYER = { x_m: 21.7, y_m: 180, yaw_deg: 270 };

/** @type {(name: string, kind: string, height_m: number, ring: Point[]) => object} */
const building = (name, kind, height_m, ring) => ({ name, kind, height_m, ring });

export const BUILDINGS = [
  // 20,000 sq ft: a 26 × 54 m hall and a 20 × 22.7 m wing.
  building(
    "Beck Agricultural Center",
    "office",
    8,
    path("-132,48 -106,48 -106,63.65 -86,63.65 -86,86.35 -106,86.35 -106,102 -132,102"),
  ),
  building(
    "Phenotyping centre",
    "office",
    9,
    path("-170,-34 -140,-34 -140,-46 -84,-46 -84,-10 -170,-10"),
  ),
  building("Shop", "barn", 8, box(45, 105, 0, 22)),
  building("Machine barn", "barn", 8, box(40, 62, -124, -56)),
  building("Seed barn", "barn", 7, box(46, 104, -192, -172)),
  building("Implement shed", "barn", 6, box(152, 216, -92, -76)),
  building("Hay barn", "barn", 9, box(168, 216, -44, -24)),
  building("Dryer house", "barn", 12, box(208, 220, -130, -118)),
  building("Weather station", "office", 3, box(-50, -44, -570, -565)),
  ...[143, 161, 179, 197].map((x, i) => building(`Bin ${i + 1}`, "bin", 16, oval([x, -184], 7.3))),
  ...[-166, -154, -142].map((y, i) => building(`Bin ${i + 5}`, "bin", 11, oval([214, y], 4.6))),
];

/** Paved places that farm vehicles may drive on. No building stands in one. */
export const YARDS = [
  { name: "Bin yard", surface: "gravel", ring: box(126, 206, -174, -114) },
  { name: "Machine yard", surface: "gravel", ring: box(62, 124, -124, -56) },
  { name: "Seed yard", surface: "gravel", ring: box(46, 124, -172, -146) },
  { name: "Implement yard", surface: "gravel", ring: box(126, 216, -76, -44) },
  { name: "Shop apron", surface: "concrete", ring: box(45, 105, -37, 0) },
  {
    name: "Phenotyping apron",
    surface: "concrete",
    ring: path("-170,-10 -84,-10 -84,-40 -16,-40 -16,16 -170,16"),
  },
];

export const POND = { name: "Pond", level_m: GROUND_M - 1.4, ring: oval([-230, 75], 62, 32, 0.16) };

export const WOODS = [
  {
    name: "Woods",
    height_m: 20,
    ring: path(`-644,-92 -600,-98 -540,-94 -490,-98 -456,-90 -452,-30 -458,20 -452,80 -462,122
      -510,130 -570,122 -615,128 -642,112 -646,50 -641,-20`),
  },
  { name: "Windbreak", height_m: 12, ring: oval([236, -95], 8, 105, 0.05) },
  { name: "Shop grove", height_m: 14, ring: oval([176, 8], 46, 21, 0.2) },
  { name: "East grove", height_m: 16, ring: oval([150, 130], 70, 42, 0.25) },
  { name: "Beck grove", height_m: 10, ring: oval([-44, 116], 36, 13, 0.2) },
];

export const LAWNS = [
  path("-660,-210 248,-210 248,255 -88,245 -245,233 -494,202 -660,174"),
  box(-106, 18, -619, -517),
  box(10, 30, -621, -210),
];

/** Paving that is not a yard: the lot, walks, and the pads under the bins. */
export const PAVING = [
  { surface: "asphalt", ring: box(-76, 6, 60, 90) },
  { surface: "concrete", ring: box(-106, -76, 59, 91) },
  { surface: "concrete", ring: box(-98, -95, 16, 59) },
  { surface: "concrete", ring: box(-144, -132, 62, 88) },
  { surface: "concrete", ring: path("133,-194 222,-194 222,-114 206,-114 206,-174 133,-174") },
];

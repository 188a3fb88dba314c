import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { HeadlandError, loadSite } from "headland";

export const ORIGIN = { lat: 40.47, lon: -86.9915 };

export const ACRE_FOLDER = fileURLToPath(new URL("../../examples/acre", import.meta.url));

/** A site from site.json's keys and any other files. */
export const siteWith = (keys, files = {}, options = {}) =>
  loadSite({ "site.json": { origin: ORIGIN, ...keys }, ...files }, options);

/** A site from surface polygons, whose coordinates are centimetres. */
export const surfaceSite = (polygons, keys = {}, options = {}) =>
  siteWith(keys, { "surface_polygons.json": { polygons } }, options);

/** A highway running east from the origin. */
export const straightHighway = (length_m, lane_offsets_m, keys = {}) =>
  siteWith({ roads: [{ name: "US52", points: [0, 0, length_m, 0], lane_offsets_m }], ...keys });

/** A flat ring. */
export const rectangle = (minX, minY, maxX, maxY) => [
  minX,
  minY,
  maxX,
  minY,
  maxX,
  maxY,
  minX,
  maxY,
];

export function assertNear(actual, expected, tolerance, what = "value") {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${what}: ${actual} is not within ${tolerance} of ${expected}`,
  );
}

/** For assert.throws and assert.rejects: a HeadlandError whose message has all the patterns. */
export const refusal =
  (code, ...patterns) =>
  (error) => {
    assert.ok(error instanceof HeadlandError, error);
    assert.equal(error.code, code, error.message);
    for (const pattern of patterns) assert.match(error.message, pattern);
    return true;
  };

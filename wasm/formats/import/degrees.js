// Checks that a file's coordinates really are WGS 84 degrees, in the right order.
import { HeadlandError } from "../../api/errors.js";

/** @import {Feature, ImportOptions, Log} from "./types.js" */

export const REPROJECT =
  "only WGS 84 longitude and latitude are read. Save the layer as EPSG:4326 (in QGIS, or with ogr2ogr -t_srs EPSG:4326)";

/** Nothing is farmed nearer the poles, but American and Asian farms land there when swapped. */
const FARMED_LAT = { min: -60, max: 75 };

/**
 * @param {Feature} feature
 * @param {(lat: number, lon: number) => boolean} test
 */
function everyPoint({ paths }, test) {
  return paths.every((path) => {
    for (let at = 0; at < path.length; at += 2) if (!test(path[at], path[at + 1])) return false;
    return true;
  });
}

/** @type {(lat: number, lon: number) => boolean} */
const isOnEarth = (lat, lon) => Math.abs(lat) <= 90 && Math.abs(lon) <= 180;

/**
 * @param {Feature[]} features
 * @param {ImportOptions["origin"]} origin
 */
function looksSwapped(features, origin) {
  /** @type {(lat: number, lon: number) => boolean} */
  const isExpected = origin
    ? (lat, lon) => Math.abs(lat - origin.lat) < 1 && Math.abs(lon - origin.lon) < 1
    : (lat, lon) => isOnEarth(lat, lon) && lat > FARMED_LAT.min && lat < FARMED_LAT.max;
  return (
    !features.some((feature) => everyPoint(feature, isExpected)) &&
    features.some((feature) => everyPoint(feature, (lat, lon) => isExpected(lon, lat)))
  );
}

/**
 * Refuses a file that is projected or swapped as a whole, and skips stray features.
 * @param {Feature[]} features of one file
 * @param {ImportOptions["origin"]} origin
 * @param {Log} log
 */
export function keepDegrees(features, origin, log) {
  if (features.length === 0) return features;
  const { file, feature: place } = features[0].source;
  const [lat, lon] = features[0].paths[0];
  if (looksSwapped(features, origin)) {
    const reason = `latitude and longitude look swapped: [${lon}, ${lat}] is read as [longitude, latitude]. Swap them (in QGIS: "Swap X and Y coordinates"), or give an origin there if the place is right`;
    throw new HeadlandError("invalid", reason, { file, place });
  }
  if (!features.some((feature) => everyPoint(feature, isOnEarth))) {
    const reason = `coordinates such as [${lon}, ${lat}] are projected or out of range; ${REPROJECT}`;
    throw new HeadlandError("invalid", reason, { file, place });
  }
  return features.filter((feature) => {
    if (everyPoint(feature, isOnEarth)) return true;
    log.skipped.push({ ...feature.source, reason: "a latitude or longitude is out of range" });
    return false;
  });
}

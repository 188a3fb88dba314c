import { quote } from "../text.js";
import { COLUMNS, guess, statedWidth, tag } from "./attributes.js";

/** @import {Feature, ImportOptions, Log} from "./types.js" */
/** @typedef {{feature: Feature, keys: Record<string, unknown>}} Entry keys as the site's files name them */
/** @typedef {{fields: Entry[], surfaces: Entry[], roads: Entry[]}} Content */

const LANE_M = 3.5;
const DEFAULT_WIDTH_M = 4;
/** Assumed widths, by OpenStreetMap's highway tag. */
const WIDTHS_M = new Map(
  Object.entries({
    motorway: 8,
    trunk: 8,
    primary: 7,
    secondary: 7,
    tertiary: 6,
    residential: 6,
    unclassified: 5,
    track: 3,
    cycleway: 2,
    footway: 1.5,
    path: 1.5,
  }),
);
const NOT_ROADS = ["waterway", "railway", "power", "barrier"];

/**
 * Gives each feature its own id. A repeat gets "-2", "-3", …, never a name that another one has.
 * @param {Feature[]} features
 * @param {(feature: Feature) => string | undefined} nameOf
 * @param {(number: number) => string} numbered the id of a feature without a name
 * @param {Log} log
 */
function uniqueIds(features, nameOf, numbered, log) {
  const names = features.map(nameOf);
  const taken = new Set(names);
  /** @type {Map<string, number>} */
  const copies = new Map();
  return names.map((name, at) => {
    const base = name ?? numbered(at + 1);
    let copy = (copies.get(base) ?? 0) + 1;
    let id = base;
    if (name === undefined ? taken.has(base) : copy > 1) {
      copy = Math.max(copy, 2);
      while (taken.has(`${base}-${copy}`)) copy++;
      id = `${base}-${copy}`;
    }
    if (name !== undefined) copies.set(base, copy);
    taken.add(id);
    if (name !== undefined && id !== name) {
      const reason = `added a number to the repeated name ${quote(name)}`;
      log.repaired.push({ ...features[at].source, reason });
    }
    return id;
  });
}

/**
 * @param {RegExp[]} columns
 * @returns {(feature: Feature) => string | undefined}
 */
const namedBy = (columns) => (feature) =>
  guess(feature.attributes, columns) ?? (String(feature.id ?? "") || undefined);

/**
 * @param {Feature[]} polygons
 * @param {Log} log
 * @returns {Entry[]}
 */
function asFields(polygons, log) {
  const ids = uniqueIds(polygons, namedBy(COLUMNS.fieldId), String, log);
  return polygons.map((feature, at) => {
    const crop = guess(feature.attributes, COLUMNS.crop)?.replace(/^none$/i, "none");
    return { feature, keys: { id: ids[at], crop } };
  });
}

/**
 * @param {Feature[]} polygons
 * @param {string} className
 * @param {Log} log
 * @returns {Entry[]}
 */
function asSurfaces(polygons, className, log) {
  const numbered = (/** @type {number} */ number) => `R${String(number).padStart(4, "0")}`;
  const ids = uniqueIds(polygons, namedBy(COLUMNS.surfaceId), numbered, log);
  return polygons.map((feature, at) => {
    const priority = wholeNumber(guess(feature.attributes, COLUMNS.priority)) ?? 0;
    return { feature, keys: { id: ids[at], class: className, priority } };
  });
}

/** @param {string | undefined} text */
const wholeNumber = (text) => (/^-?\d{1,9}$/.test(text ?? "") ? Number(text) : undefined);

/**
 * @param {Feature} feature
 * @param {Log} log
 * @returns {Entry[]}
 */
function asRoad(feature, log) {
  const { attributes, source } = feature;
  const kind = tag(attributes, "highway");
  const other = !kind && NOT_ROADS.find((name) => tag(attributes, name));
  if (other) {
    log.skipped.push({ ...source, reason: `it is tagged ${other}, so it is not a road` });
    return [];
  }
  const lanes = wholeNumber(tag(attributes, "lanes")) ?? 0;
  const isHighway = kind === "true";
  const typical_m = lanes > 0 ? lanes * LANE_M : WIDTHS_M.get(isHighway ? "primary" : (kind ?? ""));
  const keys = {
    name: guess(attributes, COLUMNS.name) ?? "",
    width_m: statedWidth(attributes) ?? typical_m ?? DEFAULT_WIDTH_M,
    layer: wholeNumber(tag(attributes, "layer")),
  };
  return [{ feature, keys: isHighway ? { ...keys, ...highwayKeys(lanes) } : keys }];
}

/**
 * The lanes of an undivided road.
 * @param {number} lanes both ways together, or 0 when unknown
 */
function highwayKeys(lanes) {
  const eachWay = Math.min(Math.max(Math.floor(lanes / 2), 1), 4);
  const lane_offsets_m = Array.from({ length: eachWay }, (_, lane) => (lane + 0.5) * LANE_M);
  return { highway: true, lane_offsets_m };
}

/**
 * Decides what each feature becomes.
 * @param {Feature[]} features in metres
 * @param {ImportOptions} options with `class` a valid name, if given
 * @param {Log} log
 * @returns {Content}
 */
export function classifyFeatures(features, options, log) {
  const polygons = features.filter(({ shape }) => shape === "polygon");
  const lines = features.filter(({ shape }) => shape === "line");
  return {
    fields: options.class ? [] : asFields(polygons, log),
    surfaces: options.class ? asSurfaces(polygons, options.class, log) : [],
    roads: lines.flatMap((line) => asRoad(line, log)),
  };
}

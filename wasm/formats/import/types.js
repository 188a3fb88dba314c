// The stages of an import: a reader turns a file into Features; place.js puts them in metres;
// classify.js decides what each becomes; write-site.js writes the site's files.

/** @typedef {{file: string, feature: string}} Source where a feature came from, in words */
/** @typedef {Source & {reason: string}} Remark */
/** @typedef {{repaired: Remark[], skipped: Remark[]}} Log */

/**
 * One polygon (outer ring first) or one line. A path is flat: lat, lon, … as a reader gives it,
 * and x, y, … in metres once placed.
 * @typedef {object} Feature
 * @property {Source} source
 * @property {"polygon" | "line"} shape
 * @property {Float64Array[]} paths
 * @property {Record<string, unknown>} attributes
 * @property {string | number} [id] the format's own identifier
 */

/** @typedef {{cols: number, rows: number, cell_m: number, range_m: number[], filled: number, warnings: string[]}} TerrainReport */
/** @typedef {Log & {loaded: {fields: number, surfaces: number, roads: number}, terrain?: TerrainReport, photo?: string[]}} ImportReport */

/**
 * @typedef {object} ImportOptions
 * @property {{lat: number, lon: number}} [origin] by default the centre of the features
 * @property {string} [class] makes polygons surfaces of this class instead of fields
 * @property {string} [credit] whose the photograph is
 * @property {string} [name] the site's name; by default the first file's
 * @property {import("../heights/types.js").ReadSettings} [heights] for the elevation files; its `crs`
 *   is the photograph's too
 * @property {number[]} [bbox] west, south, east and north in degrees, to crop the elevation to
 */

export {};

import { SURFACE_CLASSES } from "../../api/constants.js";
import { HeadlandError } from "../../api/errors.js";
import { hasSignature, isZip } from "../bytes.js";
import { isTiff } from "../geotiff.js";
import { isAsciiGrid } from "../heights/ascii-grid.js";
import { HEIGHT_FILE, SIDECAR_FILE } from "../heights/names.js";
import { decodeText, quote } from "../text.js";
import { classifyFeatures } from "./classify.js";
import { keepDegrees } from "./degrees.js";
import { readGeoJson } from "./geojson.js";
import { placeFeatures } from "./place.js";
import { describeRemarks } from "./report.js";
import { writeSite } from "./write-site.js";

/** @import {ImportOptions, ImportReport, Log} from "./types.js" */
/** @typedef {{name: string, bytes: Uint8Array}} InputFile */

/** @param {Uint8Array} bytes */
const isJson = (bytes) =>
  /^\s*(?:[[{]|\/[/*]|$)/.test(decodeText(bytes.subarray(0, 1024)).replace(/^ï»¿/, ""));

/** @param {InputFile} input */
export function isElevation({ name, bytes }) {
  if (HEIGHT_FILE.test(name) || SIDECAR_FILE.test(name)) return true;
  if (isJson(bytes)) return false;
  const isPacked = isZip(bytes) || HEIGHT_FILE.test(name.replace(/\.gz$/i, ""));
  return isPacked || hasSignature(bytes, "\x89PNG") || isTiff(bytes) || isAsciiGrid(bytes);
}

/**
 * Chooses a reader by content, since extensions are often wrong.
 * @param {InputFile} input
 * @param {Log} log
 */
function readFeatures({ name, bytes }, log) {
  if (isJson(bytes)) return readGeoJson(bytes, name, log);
  const reason = `not GeoJSON, which starts with "{", nor an elevation file; convert other formats with QGIS or ogr2ogr`;
  throw new HeadlandError("invalid", reason, { file: name });
}

/** @param {string} typed */
function surfaceClass(typed) {
  const wanted = typed.trim().toLowerCase().replace(/[ -]/g, "_");
  if (SURFACE_CLASSES.some((name) => name === wanted)) return wanted;
  const reason = `unknown class ${quote(typed)}; the classes are ${SURFACE_CLASSES.join(", ")}`;
  throw new HeadlandError("invalid", reason);
}

/**
 * @param {InputFile[]} inputs
 * @param {Log} log
 */
function nothingUsable(inputs, log) {
  const reasons = describeRemarks("Skipped", log.skipped);
  const reason = ["no usable polygon or line to import.", ...reasons].join(" ");
  return new HeadlandError("invalid", reason, { file: inputs.map(({ name }) => name).join(", ") });
}

/**
 * @param {InputFile[]} inputs
 * @param {ImportOptions & {name: string}} options
 */
async function importFeatures(inputs, options) {
  const className = options.class === undefined ? undefined : surfaceClass(options.class);
  /** @type {Log} */
  const log = { repaired: [], skipped: [] };
  const read = inputs.flatMap((file) => keepDegrees(readFeatures(file, log), options.origin, log));
  if (read.length === 0) throw nothingUsable(inputs, log);
  const { origin, features } = await placeFeatures(read, options.origin, log);
  const content = classifyFeatures(features, { class: className }, log);
  const { fields, surfaces, roads } = content;
  const loaded = { fields: fields.length, surfaces: surfaces.length, roads: roads.length };
  if (Object.values(loaded).every((count) => count === 0)) throw nothingUsable(inputs, log);
  return { files: writeSite(options.name, origin, content), report: { loaded, ...log } };
}

/**
 * @param {InputFile[]} inputs
 * @param {ImportOptions} options
 * @returns {Promise<{files: import("../site-files.js").SiteFiles, report: ImportReport}>}
 */
export async function importFiles(inputs, options) {
  const elevation = inputs.filter(isElevation);
  const vectors = inputs.filter((input) => !elevation.includes(input));
  const first = vectors[0] ?? elevation[0];
  const name = options.name ?? first?.name.replace(/^.*[\\/]|\.\w+(?:\.zip|\.gz)?$/g, "");
  const named = { ...options, name };
  if (elevation.length === 0) {
    if (options.bbox || Object.values(options.heights ?? {}).some((value) => value !== undefined)) {
      const reason =
        "a bounding box, CRS or height setting applies to elevation files, and none was given";
      throw new HeadlandError("invalid", reason);
    }
    return importFeatures(vectors, named);
  }
  const features = vectors.length > 0 ? await importFeatures(vectors, named) : undefined;
  const { importElevation } = await import("./elevation.js");
  const { files, terrain } = await importElevation(elevation, features?.files, named);
  const nothing = { loaded: { fields: 0, surfaces: 0, roads: 0 }, repaired: [], skipped: [] };
  return { files, report: { ...(features?.report ?? nothing), terrain } };
}

import { SURFACE_CLASSES } from "../../api/constants.js";
import { HeadlandError } from "../../api/errors.js";
import { decodeText, quote } from "../text.js";
import { classifyFeatures } from "./classify.js";
import { keepDegrees } from "./degrees.js";
import { readGeoJson } from "./geojson.js";
import { placeFeatures } from "./place.js";
import { describeRemarks } from "./report.js";
import { writeSite } from "./write-site.js";

/** @import {ImportOptions, ImportReport, Log} from "./types.js" */
/** @typedef {{name: string, bytes: Uint8Array}} InputFile */

/**
 * Chooses a reader by content, since extensions are often wrong.
 * @param {InputFile} input
 * @param {Log} log
 */
function readFeatures({ name, bytes }, log) {
  const start = decodeText(bytes.subarray(0, 1024)).replace(/^ï»¿/, "");
  if (/^\s*(?:[[{]|\/[/*]|$)/.test(start)) return readGeoJson(bytes, name, log);
  const reason = `not GeoJSON, which starts with "{"; convert other formats with QGIS or ogr2ogr`;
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
 * @param {ImportOptions} options
 * @returns {Promise<{files: import("../site-files.js").SiteFiles, report: ImportReport}>}
 */
export async function importFiles(inputs, options) {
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
  const name = options.name ?? inputs[0].name.replace(/^.*[\\/]|\.\w+$/g, "");
  return { files: writeSite(name, origin, content), report: { loaded, ...log } };
}

import { LIMITS, SURFACE_CLASSES } from "../../api/constants.js";
import { HeadlandError } from "../../api/errors.js";
import { SITE_FILE, SURFACES_FILE } from "../site-files.js";
import { counted, encodeText } from "../text.js";

/** @import {Content, Entry} from "./classify.js" */

/** @param {Float64Array} path */
const pairs = (path) =>
  Array.from({ length: path.length / 2 }, (_, at) => [path[2 * at], path[2 * at + 1]]);

/** @param {Float64Array} path */
const centimetres = (path) => Array.from(path, (metres) => Math.round(metres * 1e5) / 1e3);

/**
 * @param {(path: Float64Array) => unknown[]} writePath
 * @returns {(entry: Entry) => object}
 */
const entryWriter =
  (writePath) =>
  ({ feature: { shape, paths, attributes }, keys }) => {
    const [first, ...holes] = paths.map(writePath);
    return {
      ...keys,
      properties: Object.keys(attributes).length > 0 ? attributes : undefined,
      [shape === "line" ? "points" : "ring"]: first,
      holes: holes.length > 0 ? holes : undefined,
    };
  };

/**
 * JSON with one entry of a list to a line, so that it can be read, edited and compared.
 * @param {Record<string, unknown>} document
 */
export function writeJson(document) {
  const members = Object.entries(document).map(([key, value]) => {
    const isList = Array.isArray(value) && typeof value[0] === "object";
    if (!isList) return `  ${JSON.stringify(key)}: ${JSON.stringify(value)}`;
    return `  ${JSON.stringify(key)}: [\n${value.map((entry) => `    ${JSON.stringify(entry)}`).join(",\n")}\n  ]`;
  });
  return encodeText(`{\n${members.join(",\n")}\n}\n`);
}

/** @param {Content} content */
function checkLimits({ fields, surfaces, roads }) {
  const paths = [...fields, ...surfaces, ...roads].flatMap(({ feature }) => feature.paths);
  const points = paths.reduce((sum, path) => sum + path.length / 2, 0);
  const counts = [
    { noun: "polygon", count: fields.length + surfaces.length, limit: LIMITS.polygons },
    { noun: "point", count: points, limit: LIMITS.vertices },
  ];
  for (const { noun, count, limit } of counts) {
    if (count <= limit) continue;
    const reason = `a site holds at most ${counted(limit, noun)}, and this has ${counted(count, noun)}`;
    throw new HeadlandError("limit", reason);
  }
}

/**
 * @param {string} name
 * @param {{lat: number, lon: number}} origin
 * @param {Content} content
 * @returns {import("../site-files.js").SiteFiles}
 */
export function writeSite(name, origin, content) {
  checkLimits(content);
  const [fields, roads] = [content.fields, content.roads].map((list) =>
    list.map(entryWriter(pairs)),
  );
  const polygons = content.surfaces.map(entryWriter(centimetres));
  return {
    [SITE_FILE]: writeJson({ format: 1, name, origin, fields, roads }),
    [SURFACES_FILE]: writeJson({ classes: SURFACE_CLASSES, polygons }),
  };
}

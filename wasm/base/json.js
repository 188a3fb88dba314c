import { LIMITS } from "./constants.js";
import { HeadlandError } from "./errors.js";
import { findJsonFault, findTooDeep } from "./json-faults.js";
import { decodeText, encodeText } from "./text.js";

/**
 * @param {string} text
 * @param {number} offset
 */
function placeOf(text, offset) {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
}

/**
 * Parses JSON. Faults are named with their line and column, in the same words on every engine.
 * @param {Uint8Array | string} source
 * @param {string} [file] the name to use in errors
 * @returns {unknown}
 */
export function parseJson(source, file) {
  const text = (typeof source === "string" ? source : decodeText(source)).replace(/^\uFEFF+/, "");
  const tooDeep = findTooDeep(text, LIMITS.json_depth);
  if (tooDeep >= 0) {
    const reason = `JSON is nested more than ${LIMITS.json_depth} deep`;
    throw new HeadlandError("limit", reason, { file, place: placeOf(text, tooDeep) });
  }
  try {
    return JSON.parse(text);
  } catch (cause) {
    const { offset, reason } = findJsonFault(text);
    const place = placeOf(text, offset);
    throw new HeadlandError("invalid", `not valid JSON: ${reason}`, { file, place, cause });
  }
}

/**
 * JSON with one entry of a list to a line, so that it can be read, edited and compared.
 * @param {Record<string, unknown>} document
 */
export function writeJson(document) {
  const defined = Object.entries(document).filter(([, value]) => value !== undefined);
  const members = defined.map(([key, value]) => {
    const isList = Array.isArray(value) && typeof value[0] === "object";
    if (!isList) return `  ${JSON.stringify(key)}: ${JSON.stringify(value)}`;
    return `  ${JSON.stringify(key)}: [\n${value.map((entry) => `    ${JSON.stringify(entry ?? null)}`).join(",\n")}\n  ]`;
  });
  return encodeText(`{\n${members.join(",\n")}\n}\n`);
}

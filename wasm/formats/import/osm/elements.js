// OSM XML and Overpass JSON, read into one list of elements in Overpass's shape.
import { SaxesParser } from "saxes";
import { HeadlandError } from "../../../api/errors.js";
import { decodeText, isRecord, parseJson } from "../../text.js";

/**
 * @typedef {{lat?: unknown, lon?: unknown} | null} Position
 * @typedef {{type: string, ref: string | number, role?: string, geometry?: Position[]}} Member
 * @typedef {object} Element
 * @property {string} type
 * @property {string | number} id
 * @property {unknown} [lat]
 * @property {unknown} [lon]
 * @property {Record<string, string>} [tags]
 * @property {(string | number)[]} [nodes]
 * @property {Position[]} [geometry]
 * @property {Member[]} [members]
 * @typedef {{elements: Element[], remark?: string}} Extract Overpass remarks when it stops early.
 */

export const ELEMENTS = ["node", "way", "relation"];

/**
 * @param {Uint8Array} bytes
 * @param {string} file
 * @returns {Extract}
 */
function readXml(bytes, file) {
  const parser = new SaxesParser();
  /** @type {Extract} */
  const extract = { elements: [] };
  /** @type {Element | undefined} */
  let open;
  let text = "";
  parser.on("opentag", ({ name, attributes }) => {
    const { id, lat, lon, ref, type, role, k, v, action, visible } = attributes;
    if (ELEMENTS.includes(name)) {
      open = { type: name, id, lat, lon };
      // An editor's file keeps what its user deleted.
      if (action !== "delete" && visible !== "false") extract.elements.push(open);
    }
    if (!open) return;
    if (name === "tag" && k) (open.tags ??= {})[k] = v;
    if (name === "member") (open.members ??= []).push({ type, ref, role });
    if (name !== "nd") return;
    if (open.type === "way") (open.nodes ??= []).push(ref);
    const holder = open.members?.at(-1) ?? open;
    (holder.geometry ??= []).push(lat === undefined ? null : { lat, lon });
  });
  parser.on("text", (content) => (text = content));
  parser.on("closetag", ({ name }) => {
    if (name === "remark") extract.remark = text.trim();
    if (ELEMENTS.includes(name)) open = undefined;
  });
  parser.on("error", ({ message }) => {
    const reason = `the XML is broken or cut short (${message.replace(/^[\d:]+ |\.$/g, "")}); download it again`;
    throw new HeadlandError("invalid", reason, { file, place: `line ${parser.line}` });
  });
  parser.write(decodeText(bytes).trimStart()).close();
  return extract;
}

/**
 * @param {Uint8Array} bytes
 * @param {string} file
 * @returns {Extract}
 */
export function readElements(bytes, file) {
  if (/^\s*</.test(decodeText(bytes.subarray(0, 1024)))) return readXml(bytes, file);
  const document = parseJson(bytes, file);
  if (!isRecord(document) || !Array.isArray(document.elements)) {
    throw new HeadlandError("invalid", 'Overpass JSON needs a list of "elements"', { file });
  }
  const elements = /** @type {Element[]} */ (document.elements.filter(isRecord));
  return { elements, remark: document.remark ? String(document.remark) : undefined };
}

import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { HeadlandError } from "../../api/errors.js";
import { parseDegrees } from "../csv/numbers.js";
import { decodeText, quote } from "../text.js";

/** @param {XmlElement} element */
const localName = ({ name }) => name.slice(name.indexOf(":") + 1).toLowerCase();

/**
 * @param {XmlElement} parent
 * @param {string[]} names
 */
const childrenOf = (parent, ...names) =>
  parent.children
    .filter((child) => child instanceof XmlElement)
    .filter((child) => names.includes(localName(child)));

/**
 * @param {Uint8Array} bytes
 * @param {string} file
 */
function rootOf(bytes, file) {
  try {
    return parseXml(decodeText(bytes).trim(), { ignoreUndefinedEntities: true }).root;
  } catch (cause) {
    if (!(cause instanceof XmlError)) throw cause;
    const reason = `not valid XML: ${cause.message.split(" (line")[0]}`;
    throw new HeadlandError("invalid", reason, { file, place: `line ${cause.line}`, cause });
  }
}

/**
 * @param {XmlElement} point
 * @param {"lat" | "lon"} axis
 * @param {{file: string, place: string}} where
 */
function degreesOf(point, axis, where) {
  const text = point.attributes[axis] ?? "";
  const degrees = parseDegrees(text, axis === "lat" ? "NS" : "EW");
  const limit = axis === "lat" ? 90 : 180;
  if (Math.abs(degrees) <= limit) return degrees;
  const reason = `${axis} is ${quote(text)}; it must be degrees within ±${limit}`;
  throw new HeadlandError("invalid", reason, where);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} file
 * @param {string} unnamed
 * @returns {import("./index.js").Recording[]}
 */
export function readGpx(bytes, file, unnamed) {
  const root = rootOf(bytes, file);
  if (!root || localName(root) !== "gpx") {
    throw new HeadlandError("invalid", "this XML is not GPX, which starts with <gpx>", { file });
  }
  const lines = childrenOf(root, "trk", "rte");
  return lines.map((line, at) => {
    const numbered = lines.length > 1 ? `${unnamed} ${at + 1}` : unnamed;
    const name = childrenOf(line, "name")[0]?.text.trim() || numbered;
    const pairs = [];
    let count = 0;
    for (const part of [line, ...childrenOf(line, "trkseg")]) {
      for (const point of childrenOf(part, "trkpt", "rtept")) {
        const where = { file, place: `track ${at + 1}, point ${++count}` };
        pairs.push(degreesOf(point, "lat", where), degreesOf(point, "lon", where));
      }
      pairs.push(NaN, NaN);
    }
    return { name, inDegrees: true, pairs };
  });
}

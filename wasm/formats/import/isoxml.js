// Field boundaries from ISO 11783-10 task data, whose attributes are single letters.
import { childrenOf, findAll, readXml } from "../xml.js";
import { readItems } from "./geojson.js";
import { nestRings } from "./shapes.js";

/** @import {Feature, InputFile, Layer, Log} from "./types.js" */
/** @import {Element} from "../xml.js" */

const [EXTERIOR, INTERIOR] = ["1", "2"];
/** What a polygon's type makes of it. The rest are treatment zones, headlands, flags and the like. */
const KINDS = new Map(Object.entries({ 1: "field", 3: "water", 4: "building", 5: "road" }));

/** @param {Element} line */
const positionsOf = (line) => childrenOf(line, "PNT").map(({ attributes: { C, D } }) => [D, C]);

/**
 * The names of farms, customers and crops by their ids, which may be in files of their own.
 * @param {Element} root
 * @param {InputFile[]} neighbours
 */
function namesOf(root, neighbours) {
  const lists = neighbours.filter(({ name }) =>
    /(?:FRM|CTR|CTP)\d{5}\.xml$|TASKDATA\.xml$/i.test(name),
  );
  const elements = [root, ...lists.map(readXml)].flatMap((each) =>
    findAll(each, "FRM", "CTR", "CTP"),
  );
  return new Map(elements.map(({ attributes: { A, B } }) => [A, B]));
}

/**
 * @param {Element} field
 * @param {Map<string, string>} names
 * @param {string} file
 * @param {Log} log
 * @returns {Feature[]}
 */
function readField(field, names, file, log) {
  const { A: id, B: code, C: name, D: area, E, F, G } = field.attributes;
  const label = (name ?? id) === undefined ? "a field with no name" : `field ${name ?? id}`;
  const skip = (/** @type {string} */ reason) => log.skipped.push({ file, feature: label, reason });
  const stated = {
    id,
    code,
    name,
    stated_area_m2: Number(area),
    customer: names.get(E),
    farm: names.get(F),
    crop: names.get(G),
  };
  const properties = Object.fromEntries(Object.entries(stated).filter(([, value]) => value));
  const polygons = childrenOf(field, "PLN");
  if (!polygons.some(({ attributes }) => attributes.A === "1")) skip("it has no boundary");
  if (findAll(field, "GGP").length + childrenOf(field, "LSG").length > 0) {
    skip("its guidance and marker lines are not boundaries");
  }
  return polygons.flatMap((polygon) => {
    const kind = KINDS.get(polygon.attributes.A);
    if (!kind) skip(`its polygon of type ${polygon.attributes.A ?? "none"} is not a boundary`);
    if (!kind) return [];
    const lines = childrenOf(polygon, "LSG");
    const [outers, holes] = [EXTERIOR, INTERIOR].map((type) =>
      lines.filter(({ attributes }) => attributes.A === type),
    );
    const rings = [...outers, ...holes].map(positionsOf);
    const own = kind === "field" ? properties : { type: kind, name: polygon.attributes.B ?? "" };
    const item = { properties: own, geometry: { type: "Polygon", coordinates: rings } };
    return readItems([item], file, log, () => label).flatMap((feature) =>
      (outers.length > 1 ? nestRings(feature.paths) : [feature.paths]).map((paths) => ({
        ...feature,
        paths,
      })),
    );
  });
}

/** @type {(file: InputFile, log: Log, beside: InputFile[]) => Layer} */
export function readIsoXml(file, log, beside) {
  const root = readXml(file);
  const folderOf = (/** @type {InputFile} */ { name }) => name.replace(/[^\\/]*$/, "");
  const neighbours = beside.filter((other) => other !== file && folderOf(other) === folderOf(file));
  for (const {
    attributes: { A: stem = "" },
  } of findAll(root, "XFR")) {
    const wanted = `${stem}.XML`.toUpperCase();
    if (
      !wanted.startsWith("PFD") ||
      neighbours.some(({ name }) => name.toUpperCase().endsWith(wanted))
    )
      continue;
    const reason = "that file holds fields and is missing; give the whole TASKDATA folder";
    log.skipped.push({ file: file.name, feature: wanted, reason });
  }
  const names = namesOf(root, neighbours);
  return {
    features: findAll(root, "PFD").flatMap((field) => readField(field, names, file.name, log)),
  };
}

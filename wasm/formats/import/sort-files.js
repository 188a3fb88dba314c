// Opens zips, and parts vector files from elevation files.
import { HeadlandError } from "../../base/errors.js";
import { hasSignature, isGzip, isTiff, isZip } from "../bytes.js";
import { isAsciiGrid } from "../heights/ascii-grid.js";
import { HEIGHT_FILE, SIDECAR_FILE } from "../heights/names.js";
import { gunzip } from "../heights/unpack.js";
import { readZip } from "../zip.js";
import { FORMATS, readerOf } from "./readers.js";

/** @import {InputFile, Reader} from "./types.js" */
/** @typedef {{file: InputFile, reader: Reader, beside: InputFile[]}} VectorFile */

const HIDDEN = /(?:^|[\\/])(?:__MACOSX[\\/]|(?:\._[^\\/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$)/i;
const VECTOR_NAME = /\.(?:shp|km[lz]|xml|(?:geo)?json|osm)$/i;
const SHAPEFILE_PART = /\.(?:dbf|prj|cpg|shx|sb[nx]|qix|qpj|qmd|fix|shp\.xml)$/i;
const ISOXML_PART = /(?:^|[\\/])(?:[A-Z]{3}\d{5}|LINKLIST)\.(?:xml|bin)$/i;

/** @param {string} name */
export const stemOf = (name) => name.toLowerCase().replace(/(?:\.shp)?\.\w+$/, "");

/** @param {InputFile} input */
function isElevation({ name, bytes }) {
  if (HEIGHT_FILE.test(name.replace(/\.gz$/i, "")) || SIDECAR_FILE.test(name)) return true;
  return isZip(bytes) || hasSignature(bytes, "\x89PNG") || isTiff(bytes) || isAsciiGrid(bytes);
}

/**
 * @param {InputFile[]} files
 * @returns {VectorFile[]}
 */
const vectorsAmong = (files) =>
  files.flatMap((file) => {
    const reader =
      !HEIGHT_FILE.test(file.name) && !SHAPEFILE_PART.test(file.name) && readerOf(file);
    return reader ? [{ file, reader, beside: files }] : [];
  });

/**
 * A KMZ's pictures are icons and overlays, so only a plain zip is asked for heights.
 * @param {InputFile} zip
 * @param {boolean} [isNested]
 * @returns {{vectors: VectorFile[], hasHeights: boolean}}
 */
function openZip({ name, bytes }, isNested = false) {
  let hasHeights = false;
  const entries = readZip(bytes, name, (path) => {
    if (HIDDEN.test(path)) return false;
    hasHeights ||= /\.(?:tiff?|asc|hgt)$/i.test(path) && !/\.kmz$/i.test(name);
    return VECTOR_NAME.test(path) || SHAPEFILE_PART.test(path);
  });
  const files = [...entries].map(([path, bytes]) => ({ name: `${name}/${path}`, bytes }));
  const nested = files.filter((file) => !isNested && isZip(file.bytes));
  const vectors = vectorsAmong(files.filter((file) => !isMetadata(file)));
  return {
    vectors: [...vectors, ...nested.flatMap((file) => openZip(file, true).vectors)],
    hasHeights,
  };
}

/** A zip often carries a JSON description of its content. @param {InputFile} file */
const isMetadata = ({ name, bytes }) =>
  /\.json$/i.test(name) && !/"(?:coordinates|elements)"/.test(new TextDecoder().decode(bytes));

/**
 * @param {InputFile} file that no reader takes
 * @param {VectorFile[]} vectors
 */
function isCompanion({ name }, vectors) {
  return vectors.some(({ file, reader: { format } }) =>
    format === "ISOXML"
      ? ISOXML_PART.test(name)
      : format === "Shapefile" && SHAPEFILE_PART.test(name) && stemOf(name) === stemOf(file.name),
  );
}

/** @param {InputFile} file */
function unreadable({ name }) {
  const reason = SHAPEFILE_PART.test(name)
    ? "this is one part of a shapefile; give the .shp, .dbf and .prj files together"
    : `not GeoJSON, which starts with "{", nor another vector format (${FORMATS}) or an elevation file; convert it with QGIS or ogr2ogr`;
  return new HeadlandError("invalid", reason, { file: name });
}

/** @param {InputFile[]} inputs */
export function sortFiles(inputs) {
  const files = inputs
    .filter(({ name }) => !HIDDEN.test(name))
    .map((file) => {
      const isPacked = isGzip(file.bytes) && !isElevation(file);
      return isPacked ? gunzip(file) : file;
    });
  const vectors = vectorsAmong(files);
  const taken = new Set(vectors.map(({ file }) => file));
  const rest = files.filter((file) => !taken.has(file) && !isCompanion(file, vectors));
  const elevation = [];
  for (const file of rest) {
    if (!isElevation(file)) throw unreadable(file);
    const inside = isZip(file.bytes) ? openZip(file) : { vectors: [], hasHeights: true };
    vectors.push(...inside.vectors);
    if (inside.hasHeights || inside.vectors.length === 0) elevation.push(file);
  }
  return { vectors, elevation };
}

// geotiff's own writer invents a place for a grid that has none, so the file is laid out here.
import { globals } from "geotiff";
import { epsgCode, projectionOf } from "../crs.js";
import { invalid } from "./grid.js";

/** @import {Crs, GeoKeys} from "../crs.js" */
/** @typedef {[tag: number, values: Uint16Array | Uint32Array | Float64Array]} Entry */

/** @type {Record<number, number>} TIFF's SHORT, LONG and DOUBLE, by their size. */
const FIELD_TYPES = { 2: 3, 4: 4, 8: 12 };
const HEADER_BYTES = 8;
const DOUBLE_PARAMS = 34_736;
/** Keys that hold a code rather than a measure. */
const CODE_KEY = /(?:Type|Units|Datum|Ellipsoid|PrimeMeridian|Projection|CoordTrans)GeoKey$/;

/**
 * @param {Crs} crs
 * @returns {Promise<GeoKeys>}
 */
async function keysOf(crs) {
  if (typeof crs === "object") return crs;
  const code = epsgCode(crs);
  if (code === undefined) {
    throw invalid(undefined, "a GeoTIFF needs the grid's CRS as an EPSG code; give one");
  }
  return (await projectionOf(code)).isGeographic
    ? { GTModelTypeGeoKey: 2, GeographicTypeGeoKey: code }
    : { GTModelTypeGeoKey: 1, ProjectedCSTypeGeoKey: code };
}

/**
 * @param {GeoKeys} source
 * @returns {Entry[]}
 */
function keyEntries(source) {
  // Whatever the source's were, these heights are metres, placed by their cells' corners.
  /** @type {GeoKeys} */
  const keys = { ...source, GTRasterTypeGeoKey: 1, VerticalUnitsGeoKey: 9001 };
  delete keys.VerticalCSTypeGeoKey;
  const directory = [];
  const doubles = [];
  for (const [id, name] of Object.entries(globals.geoKeyNames)) {
    const value = keys[name];
    if (value === undefined || typeof value === "string") continue;
    const values = typeof value === "number" ? [value] : [...value];
    if (CODE_KEY.test(name)) directory.push(Number(id), 0, 1, values[0]);
    else {
      directory.push(Number(id), DOUBLE_PARAMS, values.length, doubles.length);
      doubles.push(...values);
    }
  }
  return [
    [34_735, Uint16Array.of(1, 1, 0, directory.length / 4, ...directory)],
    [DOUBLE_PARAMS, Float64Array.from(doubles)],
  ];
}

/**
 * @param {number[]} t in GDAL's order
 * @returns {Entry[]}
 */
function transformEntries(t) {
  if (t[2] === 0 && t[4] === 0 && t[5] < 0) {
    return [
      [33_550, Float64Array.of(t[1], -t[5], 0)],
      [33_922, Float64Array.of(0, 0, 0, t[0], t[3], 0)],
    ];
  }
  const matrix = [t[1], t[2], 0, t[0], t[4], t[5], 0, t[3], 0, 0, 0, 0, 0, 0, 0, 1];
  return [[34_264, Float64Array.from(matrix)]];
}

/**
 * Uncompressed little-endian 32-bit floats.
 * @param {import("./write.js").Grid} grid
 */
export async function writeGeoTiff({ cols, rows, heights, cell_m, georeference }) {
  const transform = georeference?.transform ?? (cell_m && [0, cell_m, 0, 0, 0, -cell_m]);
  const tags = {
    ImageWidth: Uint32Array.of(cols),
    ImageLength: Uint32Array.of(rows),
    BitsPerSample: Uint16Array.of(32),
    Compression: Uint16Array.of(1),
    PhotometricInterpretation: Uint16Array.of(1),
    StripOffsets: Uint32Array.from({ length: rows }, (_, row) => HEADER_BYTES + 4 * cols * row),
    SamplesPerPixel: Uint16Array.of(1),
    RowsPerStrip: Uint32Array.of(1),
    StripByteCounts: new Uint32Array(rows).fill(4 * cols),
    SampleFormat: Uint16Array.of(3),
  };
  const entries = [
    ...Object.entries(tags).map(
      ([name, values]) => /** @type {Entry} */ ([globals.resolveTag(name), values]),
    ),
    ...(transform ? transformEntries(transform) : []),
    ...(georeference ? keyEntries(await keysOf(georeference.crs)) : []),
  ].filter(([, values]) => values.length > 0);
  const directory = HEADER_BYTES + heights.byteLength;
  let spill = directory + 2 + 12 * entries.length + 4;
  const spilt = entries.map(([, { byteLength }]) => (byteLength > 4 ? byteLength : 0));
  const bytes = new Uint8Array(spilt.reduce((sum, length) => sum + length, spill));
  const view = new DataView(bytes.buffer);
  bytes.set([0x49, 0x49, 42]);
  view.setUint32(4, directory, true);
  new Float32Array(bytes.buffer, HEADER_BYTES, heights.length).set(heights);
  view.setUint16(directory, entries.length, true);
  entries.forEach(([tag, values], index) => {
    const at = directory + 2 + 12 * index;
    view.setUint16(at, tag, true);
    view.setUint16(at + 2, FIELD_TYPES[values.BYTES_PER_ELEMENT], true);
    view.setUint32(at + 4, values.length, true);
    if (spilt[index]) view.setUint32(at + 8, spill, true);
    bytes.set(new Uint8Array(values.buffer), spilt[index] ? spill : at + 8);
    spill += spilt[index];
  });
  return bytes;
}

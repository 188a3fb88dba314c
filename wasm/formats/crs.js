// Coordinate reference systems. proj4 and the EPSG tables are large, so they load on first use.
import { HeadlandError } from "../base/errors.js";
import { quote } from "../base/text.js";
import { datumShift } from "./datums.js";

/** @typedef {Record<string, number | string | number[]>} GeoKeys A GeoTIFF's, by name. */
/** @typedef {string | number | GeoKeys} Crs An EPSG code, WKT, a PROJ string or GeoTIFF keys. */

/**
 * @typedef {object} Projection
 * @property {(x: number, y: number) => number[]} toLatLon x is the easting or the longitude
 * @property {(lat: number, lon: number) => number[]} fromLatLon NaNs where it cannot reach
 * @property {boolean} isGeographic
 * @property {number} unit_m The length of a unit of x and y, unless they are angles.
 * @property {number} [vertical_unit_m] Where the CRS states one.
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Definition
 * @property {string} text For proj4.
 * @property {number} [scale] From the file's x and y to those of `text`.
 * @property {number} [vertical_unit_m]
 * @property {number} [code]
 */

const USER_DEFINED = 32767;

/** @param {Crs} crs */
export function epsgCode(crs) {
  if (typeof crs === "object") return undefined;
  const text = String(crs).trim();
  if (/^(?:wgs ?84|(?:.*:)?crs:?84)$/i.test(text)) return 4326;
  const digits = /^(?:(?:urn:ogc:def:crs:)?epsg[:\s]*(?:[\d.]*:)?)?(\d+)$/i.exec(text)?.[1];
  return digits ? Number(digits) : undefined;
}

/**
 * A site's frame as GeoTIFF keys. Its northing is the site's y negated.
 * @param {{lat: number, lon: number}} origin
 * @returns {GeoKeys}
 */
export const frameCrs = ({ lat, lon }) => ({
  GTModelTypeGeoKey: 1,
  GeographicTypeGeoKey: 4326,
  ProjectedCSTypeGeoKey: USER_DEFINED,
  ProjectionGeoKey: USER_DEFINED,
  ProjCoordTransGeoKey: 1,
  ProjLinearUnitsGeoKey: 9001,
  ProjNatOriginLongGeoKey: lon,
  ProjNatOriginLatGeoKey: lat,
  ProjFalseEastingGeoKey: 0,
  ProjFalseNorthingGeoKey: 0,
  ProjScaleAtNatOriginGeoKey: 1,
});

/**
 * @param {GeoKeys} keys
 * @returns {Promise<Definition>}
 */
async function fromGeoKeys(keys) {
  /** @type {any} Its own types do not resolve as an ES module's. */
  const { toProj4 } = await import("geotiff-geokeys-to-proj4");
  const known = [keys.ProjectedCSTypeGeoKey, keys.GeographicTypeGeoKey].map(Number);
  const code = known.find((value) => value > 0 && value < USER_DEFINED);
  const { proj4, conversionParameters, errors, isGCS } = toProj4(keys);
  const { CRSNotSupported, conversionNotSupported, coordinateTransformationNotSupported } = errors;
  if (CRSNotSupported ?? conversionNotSupported ?? coordinateTransformationNotSupported) {
    throw new Error("not in the tables");
  }
  if (isGCS && keys.GTModelTypeGeoKey === 1) throw new Error("no projection given");
  // A unit among the keys replaces the code's own, and must not be applied on top of it.
  const ownUnit = keys.ProjLinearUnitsGeoKey ? /\+(?:to_meter|units)=\S+/g : /$^/;
  const sign = proj4.includes("+axis=ws") ? -1 : 1;
  const shift = keys.GeogTOWGS84GeoKey;
  const hasVertical = keys.VerticalUnitsGeoKey ?? keys.VerticalCSTypeGeoKey;
  const text = proj4.replace(ownUnit, "").replace(/\+axis=\S+/, "");
  return {
    text: shift && !text.includes("+towgs84") ? `${text} +towgs84=${shift}` : text,
    scale: sign * conversionParameters.x,
    vertical_unit_m: hasVertical ? conversionParameters.z : undefined,
    code,
  };
}

/**
 * @param {string} source WKT or a PROJ string
 * @returns {Definition}
 */
function fromText(source) {
  const text = source.trim();
  const vertical = text.search(/,\s*VERT(?:_?CS|CRS)\[/i);
  // South Africa's grids count west and south.
  const scale = /south.orientated|\+axis=wsu/i.test(text) ? -1 : 1;
  if (vertical < 0) return { text, scale };
  const unit = /UNIT\["[^"]*",\s*([\d.]+)/i.exec(text.slice(vertical))?.[1];
  const horizontal = text.slice(0, vertical).replace(/^COMP(?:D_CS|OUNDCRS)\["[^"]*",\s*/i, "");
  return { text: horizontal, scale, vertical_unit_m: unit ? Number(unit) : undefined };
}

/** @param {Crs} crs */
async function define(crs) {
  const code = epsgCode(crs);
  if (code !== undefined) return fromGeoKeys({ ProjectedCSTypeGeoKey: code });
  return typeof crs === "object" ? fromGeoKeys(crs) : fromText(String(crs));
}

/**
 * @param {Crs} crs
 * @returns {Promise<Projection>}
 */
async function build(crs) {
  const [{ default: proj4 }, definition] = await Promise.all([import("proj4"), define(crs)]);
  const { text, scale = 1, vertical_unit_m, code } = definition;
  /** @type {any} proj4's types leave out most of what it parses. */
  const parsed = new proj4.Proj(text);
  const { datum_params, warnings } = datumShift(text, parsed, code);
  const own = datum_params ? new proj4.Proj(withShift(text, datum_params)) : parsed;
  const converter = proj4(own, proj4.WGS84);
  const isGeographic = parsed.projName === "longlat";
  const unit_m = isGeographic ? 1 : Math.abs(scale) * (parsed.to_meter ?? 1);
  if (![unit_m, vertical_unit_m ?? 1].every((unit) => Number.isFinite(unit) && unit !== 0)) {
    throw new Error("a unit has no length");
  }
  /** @param {() => number[]} convert */
  const attempt = (convert) => {
    try {
      return convert();
    } catch {
      return [NaN, NaN];
    }
  };
  return {
    toLatLon: (x, y) => attempt(() => converter.forward([x * scale, y * scale]).reverse()),
    fromLatLon: (lat, lon) => attempt(() => converter.inverse([lon, lat]).map((v) => v / scale)),
    isGeographic,
    unit_m,
    vertical_unit_m,
    warnings,
  };
}

/** @type {(text: string, shift: string) => string} */
const withShift = (text, shift) =>
  text.startsWith("+")
    ? `${text} +towgs84=${shift}`
    : text.replace(/SPHEROID\[(?:[^[\]]|\[[^\]]*\])*\]/i, `$&,TOWGS84[${shift}]`);

/**
 * @param {Crs} crs
 * @param {string} [file] the name to use in errors
 */
export async function projectionOf(crs, file) {
  try {
    return await build(crs);
  } catch (cause) {
    const named = typeof crs === "object" ? "in its GeoTIFF keys" : quote(crs);
    const reason = `the coordinate system ${named} is not known; give an EPSG code such as EPSG:26916, or reproject the file with QGIS or gdalwarp`;
    throw new HeadlandError("invalid", reason, { file, cause });
  }
}

// The EPSG tables in use give each CRS its ellipsoid but not its shift to WGS 84, which for an
// older national grid is 100 m or so. These are EPSG's Helmert shifts for the common ones.

/** @type {{codes: (number | number[])[], name: RegExp, shift: string}[]} A pair is a range. */
const DATUMS = [
  {
    codes: [4277, 27700],
    name: /osgb.?(?:19)?36/i,
    shift: "446.448,-125.157,542.06,0.15,0.247,0.842,-20.489",
  },
  {
    codes: [4289, 28992],
    name: /amersfoort/i,
    shift: "565.4171,50.3319,465.5524,-0.398957,0.343988,-1.8774,4.0725",
  },
  {
    codes: [4314, [31466, 31469]],
    name: /hauptdreiecksnetz/i,
    shift: "598.1,73.7,418.2,0.202,0.045,-2.455,6.7",
  },
  { codes: [4149, 4150, 2056, 21781], name: /ch1903/i, shift: "674.374,15.056,405.346" },
  {
    codes: [4313, 31370],
    name: /belge.1972/i,
    shift: "-106.8686,52.2978,-103.7239,0.3366,-0.457,1.8422,-1.2747",
  },
  {
    codes: [4312, [31254, 31259], 31287],
    name: /^(?:d_)?mgi$|militar.geogra/i,
    shift: "577.326,90.129,463.919,5.137,1.474,5.297,2.4232",
  },
  {
    codes: [4299, 4300, 29902, 29903],
    name: /tm[67]5/i,
    shift: "482.5,-130.6,564.6,-1.042,-0.214,-0.631,8.15",
  },
  { codes: [4121, 2100], name: /ggrs.?(?:19)?87|greek.geodetic/i, shift: "-199.87,74.79,246.62" },
  { codes: [4230, [23028, 23038]], name: /european.(?:datum.)?1950/i, shift: "-87,-98,-121" },
  {
    codes: [4267, [26701, 26722], [26729, 26798]],
    name: /nad27|american.(?:datum.)?1927/i,
    shift: "-8,160,176",
  },
];

const WGS84_RADIUS_M = 6_378_137;

/**
 * The shift that a parsed CRS lacks, if it needs one.
 * @param {string} text WKT or a PROJ string
 * @param {{a: number, datum_params?: unknown}} parsed by proj4
 * @param {number} [code] EPSG
 * @returns {{datum_params?: string, warnings: string[]}}
 */
export function datumShift(text, { a, datum_params }, code = 0) {
  if (/towgs84/i.test(text)) return { warnings: [] };
  const named = /DATUM\["([^"]*)"/i.exec(text)?.[1] ?? "";
  /** @param {number | number[]} entry */
  const holds = (entry) =>
    typeof entry === "number" ? entry === code : code >= entry[0] && code <= entry[1];
  const datum = DATUMS.find(({ codes, name }) => codes.some(holds) || name.test(named));
  if (datum) return { datum_params: datum.shift, warnings: [] };
  if (datum_params || Math.abs(a - WGS84_RADIUS_M) < 1) return { warnings: [] };
  const warning =
    "its datum's shift to WGS 84 is not known, so it may lie a few hundred metres off; reproject it to WGS 84 with QGIS or gdalwarp";
  return { warnings: [warning] };
}

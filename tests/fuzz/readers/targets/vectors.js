// GeoJSON, KML, KMZ, shapefiles, ISOXML, OpenStreetMap and Overpass, each through a whole import.
import { gzipSync, zipSync } from "fflate";
import { exportSite, loadSite } from "headland";
import { box, FARM, motorway, overpassOf } from "../../../support/osm-samples.js";
import { shapefile } from "../../../support/shapefile.js";
import { importing, SITE, UTM_WKT } from "../samples.js";

const site = await loadSite(SITE);
const exported = async (format) => (await exportSite(site, format)).bytes;
const [outer, hole] = [box(11, 50, 0.002), box(11.0005, 50.0005, 0.0005)];
const feature = (type, coordinates, properties) => ({
  type: "Feature",
  id: 3,
  properties,
  geometry: { type, coordinates },
});
const geojson = {
  type: "FeatureCollection",
  crs: { type: "name", properties: { name: "urn:ogc:def:crs:OGC:1.3:CRS84" } },
  features: [
    feature("Polygon", [outer, hole], { name: "North", crop: "oats", code: 1 }),
    feature("MultiPolygon", [[hole], [box(11.0007, 50.0007, 0.001)]], {
      surface: "gravel",
      priority: 2,
    }),
    feature("LineString", outer.slice(0, 3), { highway: "primary", lanes: 2, width: "6 m" }),
    feature("Polygon", [box(11.003, 50, 0.0002)], { building: "yes", height: "5" }),
  ],
};

const ring = (points) => `<LinearRing><coordinates>${points.join(" ")}</coordinates></LinearRing>`;
const kml = `<kml><Document><Schema><SimpleField name="n" type="int"/></Schema><NetworkLink><href>b.kml</href></NetworkLink><Folder><name>Fields</name><Placemark><name>A</name><ExtendedData><SimpleData name="n">4</SimpleData><Data name="crop"><value>oats</value></Data></ExtendedData><Polygon><outerBoundaryIs>${ring(outer)}</outerBoundaryIs><innerBoundaryIs>${ring(hole)}</innerBoundaryIs></Polygon></Placemark><Placemark><description><![CDATA[<tr><td>width</td><td>5</td></tr>]]></description><Track><coord>11 50 0</coord><coord>11.001 50 0</coord></Track></Placemark></Folder></Document></kml>`;

const line = (type, points) =>
  `<LSG A="${type}">${points.map(([lon, lat]) => `<PNT C="${lat}" D="${lon}"/>`).join("")}</LSG>`;
const taskData = `<ISO11783_TaskData><XFR A="FRM00001"/><PFD A="PFD1" C="North" D="900" F="FRM1"><PLN A="1">${line(1, outer)}${line(2, hole)}</PLN><PLN A="4" B="Barn">${line(1, hole)}</PLN></PFD></ISO11783_TaskData>`;

const nodes = [...outer.slice(1), ...hole.slice(1)].map(
  ([lon, lat], id) => `<node id="${id}" lat="${lat}" lon="${lon}"/>`,
);
const way = (id, refs, tags = "") =>
  `<way id="${id}">${refs.map((ref) => `<nd ref="${ref}"/>`).join("")}${tags}</way>`;
const members = ["outer", "outer", "inner"].map((role, at) => ({ type: "way", ref: at + 1, role }));
const osm = `<osm>${nodes.join("")}${way(1, [0, 1, 2], '<tag k="highway" v="primary"/>')}${way(2, [2, 3, 0])}${way(3, [4, 5, 6, 7, 4])}<relation id="9">${members.map(({ ref, role }) => `<member type="way" ref="${ref}" role="${role}"/>`).join("")}<tag k="type" v="multipolygon"/><tag k="landuse" v="farmland"/></relation><remark>a</remark></osm>`;
const overpass = await overpassOf([...FARM, ...motorway()]);
overpass.remark = "timed out";
overpass.elements.push(
  { type: "node", id: 1, lat: 50, lon: 11 },
  { type: "way", id: 40, nodes: [1, 2], tags: { highway: "track", width: "3", layer: "1" } },
  { type: "relation", id: 1, tags: { type: "multipolygon" }, members: [{ ...members[0], ref: 4 }] },
);

const { shp, dbf } = shapefile([box(500_000, 4_480_000, 200), box(500_050, 4_480_050, 20)], "Nord");
const shapes = {
  "a.shp": shp,
  "a.dbf": dbf,
  "a.prj": Buffer.from(UTM_WKT),
  "a.cpg": Buffer.from("1252"),
};
const zip = (files) => zipSync(files, { mtime: 1e12 });
const read = importing({ farmstead: true });

export const SEEDS = {
  GeoJSON: { files: { "a.geojson": geojson }, read },
  "GeoJSON, cropped and mapped": {
    files: { "a.geojson": geojson },
    read: importing({
      bbox: [10.999, 49.999, 11.001, 50.001],
      mapping: { class: "code", values: { 1: "dirt" }, width: "width" },
    }),
  },
  "GeoJSON, gzipped": {
    files: { "a.json.gz": gzipSync(Buffer.from(JSON.stringify(geojson)), { mtime: 1e12 }) },
    read,
  },
  "exported GeoJSON": { files: { "a.geojson": await exported("geojson") }, read },
  "exported KML": { files: { "a.kml": await exported("kml") }, read },
  KML: { files: { "a.kml": kml }, read },
  KMZ: { files: { "a.kmz": zip({ "doc.kml": Buffer.from(kml) }) }, read },
  shapefile: { files: shapes, read },
  "shapefile, zipped": { files: { "a.zip": zip(shapes) }, read },
  ISOXML: {
    files: { "TASKDATA.XML": taskData, "FRM00001.XML": '<XFC><FRM A="FRM1" B="Home"/></XFC>' },
    read,
  },
  "OSM XML": { files: { "a.osm": osm }, read },
  Overpass: { files: { "a.json": overpass }, read },
};

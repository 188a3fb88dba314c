// Gathers the layout into the files of a site.
import { encode } from "fast-png";
import { loadSite } from "headland";
import { CAR_MODELS } from "./cars.js";
import { BUILDINGS, LOT, PLAYER, POND, WOODS, YARDS } from "./farmstead.js";
import { layFields } from "./fields.js";
import { point } from "./geometry.js";
import { shapeRelief } from "./relief.js";
import { FARM_ROADS, SPURS, US52 } from "./roads.js";
import { laySurfaces } from "./surfaces.js";

const ORIGIN = { lat: 40.47, lon: -86.9915 };
const EXTENT = [-2050, -2300, 1250, 400];

const DESCRIPTION = {
  format: 1,
  name: "Purdue ACRE",
  note:
    "An approximation of Purdue's Agronomy Center for Research and Education, not a survey. " +
    "Roads and fields are good to 3–20 m; buildings, crops, relief and some lanes are invented; " +
    "60 mph on US 52 is assumed.",
  credits: ["Approximate layout by the Headland project (MIT); not endorsed by Purdue University"],
  origin: ORIGIN,
  extent: EXTENT,
  view: [-480, -260, 400, 330],
  traffic_side: "right",
  imagery: [
    {
      name: "USGS imagery",
      url: "https://basemap.nationalmap.gov/arcgis/rest/services/USGSImageryOnly/MapServer/tile/{z}/{y}/{x}",
      attribution: "USGS The National Map (public domain)",
      max_native_zoom: 16,
    },
    {
      name: "Indiana orthoimagery",
      url: "https://di-ingov.img.arcgis.com/arcgis/rest/services/CacheWebMercator/IndianaCurrentImageryCacheL19v4/MapServer/tile/{z}/{y}/{x}",
      attribution: "State of Indiana orthoimagery (CC0)",
      max_native_zoom: 19,
    },
  ],
};

const CURVE_PIECES = 132;

/** The curve that traffic follows, from the library itself so that the asphalt lies under it. */
async function highwayCurve() {
  const site = await loadSite({ "site.json": { origin: ORIGIN, roads: [US52] } });
  const { highway } = site;
  if (!highway) throw new Error("The library did not take US52 for a highway");
  const curve = Array.from({ length: CURVE_PIECES + 1 }, (_, i) => {
    const { x, y } = highway.sample((highway.length_m * i) / CURVE_PIECES);
    return point(x, y);
  });
  site.dispose();
  return curve;
}

/** JSON with one line for each key and for each object in a list, so that diffs are readable.
 * @param {object} document */
function toJsonLines(document) {
  const lines = Object.entries(document).map(([key, value]) => {
    const isList = Array.isArray(value) && value[0].constructor === Object;
    const text = isList
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`
      : JSON.stringify(value);
    return `  "${key}": ${text}`;
  });
  return new TextEncoder().encode(`{\n${lines.join(",\n")}\n}\n`);
}

/** @returns {Promise<Record<string, Uint8Array>>} the site's files by name */
export async function layOutAcre() {
  const highway = await highwayCurve();
  const fields = layFields(highway);
  const { terrain, samples } = shapeRelief(EXTENT, highway, fields);
  const site = {
    ...DESCRIPTION,
    terrain,
    lot: LOT,
    player: PLAYER,
    service_points: SPURS.map(({ name, points: [, [x_m, y_m]] }) => ({ name, x_m, y_m })),
    roads: [US52, ...FARM_ROADS],
    fields,
    buildings: BUILDINGS,
    yards: YARDS,
    water: [POND],
    woods: WOODS,
  };
  return {
    "site.json": toJsonLines(site),
    "surface_polygons.json": toJsonLines(laySurfaces(highway, fields)),
    "npc_cars.json": toJsonLines({ models: CAR_MODELS }),
    [terrain.file]: encode(
      { width: terrain.cols, height: terrain.rows, data: samples, depth: 16, channels: 1 },
      { zlib: { level: 9 } },
    ),
  };
}

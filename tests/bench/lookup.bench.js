// The surface lookup beside an R-tree with point-in-polygon tests, and beside a plain raster.
import { crc32 } from "node:zlib";
import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import Flatbush from "flatbush";
import { classIndex, loadSite } from "headland";
import indexPolygons from "which-polygon";
import { lookupSite, nearVertexPoints, uniformPoints } from "./lookup-site.js";
import { figure, measure, printGoals, printTable } from "./measure.js";
import { geosLookup } from "./peers/programs.js";

const POINTS = 1_000_000;
/** The peer is timed, and all answers are compared, on this many of them. */
const COMPARED_POINTS = 20_000;

function classesOf(points, classAt) {
  const classes = new Uint8Array(points.length / 2);
  for (let i = 0; i < classes.length; i++) classes[i] = classAt(points[2 * i], points[2 * i + 1]);
  return classes;
}

function closedRing(flat_cm) {
  const ring = [];
  for (let i = 0; i < flat_cm.length; i += 2) ring.push([flat_cm[i] / 100, flat_cm[i + 1] / 100]);
  return [...ring, ring[0]];
}

/** Best first, so that a query can stop at its first hit. */
const rankedShapes = (files) =>
  JSON.parse(files["surface_polygons.json"])
    .polygons.reverse()
    .sort((a, b) => b.priority - a.priority)
    .map(({ class: name, ring, holes = [] }) => ({
      type: "Polygon",
      surface: classIndex(name),
      coordinates: [ring, ...holes].map(closedRing),
    }));

async function flatbushWithTurf(files) {
  const shapes = rankedShapes(files);
  const tree = new Flatbush(shapes.length);
  for (const { coordinates } of shapes) {
    const [xs, ys] = [0, 1].map((axis) => coordinates[0].map((point) => point[axis]));
    tree.add(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
  }
  tree.finish();

  const classAt = (x, y) => {
    const candidates = tree.search(x, y, x, y).sort((a, b) => a - b);
    const point = [x, y];
    for (const rank of candidates) {
      if (booleanPointInPolygon(point, shapes[rank])) return shapes[rank].surface;
    }
    return 0;
  };
  return { bytes: tree.data.byteLength, lookUp: (points) => classesOf(points, classAt) };
}

async function whichPolygon(files) {
  const shapes = rankedShapes(files);
  const features = shapes.map((geometry, rank) => ({ geometry, properties: { rank } }));
  const query = indexPolygons({ features });
  const classAt = (x, y) => {
    const hits = query([x, y], true);
    return hits ? shapes[Math.min(...hits.map(({ rank }) => rank))].surface : 0;
  };
  return { lookUp: (points) => classesOf(points, classAt) };
}

/** Frees the site before, so that a build is not timed with the growing of memory. */
let lastBuilt;
async function builtAnew(files) {
  lastBuilt?.dispose();
  return (lastBuilt = await loadSite(files));
}

async function headlandInBulk(files) {
  const { indexBytes } = await builtAnew(files);
  return { bytes: indexBytes, lookUp: (points) => lastBuilt.classesAt(points) };
}

async function headlandByPoint(files) {
  const { indexBytes } = await builtAnew(files);
  return {
    bytes: indexBytes,
    lookUp: (points) => classesOf(points, (x, y) => lastBuilt.classAt(x, y)),
  };
}

async function byteRaster(files) {
  const site = await loadSite(files);
  const { data, cols, cell_m, x_m, y_m } = site.rasterize({ cell_m: 2 });
  site.dispose();
  const perCell = 1 / cell_m;
  const lookUp = (points) => {
    const classes = new Uint8Array(points.length / 2);
    for (let i = 0; i < classes.length; i++) {
      const row = ((points[2 * i + 1] - y_m) * perCell) | 0;
      classes[i] = data[row * cols + (((points[2 * i] - x_m) * perCell) | 0)];
    }
    return classes;
  };
  return { bytes: data.length, lookUp };
}

const METHODS = [
  { name: "Flatbush with Turf", create: flatbushWithTurf, count: COMPARED_POINTS, exact: true },
  { name: "which-polygon", create: whichPolygon, count: COMPARED_POINTS, exact: true },
  { name: "Headland classesAt", create: headlandInBulk, count: POINTS, exact: true },
  { name: "Headland classAt", create: headlandByPoint, count: POINTS, exact: true },
  { name: "2 m byte raster", create: byteRaster, count: POINTS, exact: false },
];

/** One row for each method; the first method is the peer that the others are held against. */
async function compare(title, points, methods) {
  const rows = [];
  const times_ns = {};
  let peer;
  for (const {
    name,
    lookUp,
    count,
    exact,
    time = (some) => measure(() => lookUp(some)),
  } of methods) {
    const { time_ms, result } = await time(points.subarray(0, 2 * count));
    const time_ns = (times_ns[name] = (time_ms * 1e6) / count);
    const answers = result.subarray(0, COMPARED_POINTS);
    peer ??= { time_ns, answers };
    const differing = answers.filter((answer, i) => answer !== peer.answers[i]).length;
    if (exact && differing > 0) {
      console.error(`${name} and the peer disagree on ${differing} points.`);
      process.exitCode = 1;
    }
    rows.push({
      [title]: name,
      "ns a point": figure(time_ns),
      Speed: `${figure(peer.time_ns / time_ns)}×`,
      "Answers that differ": differing.toLocaleString("en-US"),
      Checksum: crc32(answers).toString(16).padStart(8, "0"),
    });
  }
  printTable(rows);
  return (name) => times_ns[name] / times_ns["Headland classesAt"];
}

const { title, files } = lookupSite();
const site = await loadSite(files);
const vertices = site.polygons.flatMap(({ rings }) => rings.flatMap((ring) => [...ring]));
console.log(
  `\nSurface lookup on ${title}: ${site.polygons.length} polygons, ${vertices.length / 2} vertices`,
);

const methods = [];
for (const method of METHODS) {
  const { time_ms, result } = await measure(() => method.create(files));
  methods.push({ ...method, ...result, build_ms: time_ms });
}
const geos = geosLookup(
  rankedShapes(files).map((shape) => ({ ...shape, rings: shape.coordinates })),
);
if (geos) {
  const { build_ms } = geos([]);
  methods.splice(2, 0, { name: "GEOS, native", time: geos, count: 100_000, exact: true, build_ms });
}
const parsing = await measure(() => JSON.parse(files["surface_polygons.json"]));
printTable(
  [...methods, { name: "JSON.parse alone", build_ms: parsing.time_ms }].map(
    ({ name, build_ms, bytes }) => ({
      Method: name,
      "Parse and build, ms": figure(build_ms),
      "Index, kB": bytes ? figure(bytes / 1000) : "",
    }),
  ),
);
const uniform = await compare("Uniform points", uniformPoints(site.extent, POINTS), methods);
const near = await compare("Points near vertices", nearVertexPoints(vertices, POINTS), methods);
const own = methods.find(({ create }) => create === headlandInBulk);
printGoals(
  [
    { name: "Uniform, time over the raster's", ratio: 1 / uniform("2 m byte raster"), most: 5 },
    {
      name: "Uniform, beside Flatbush with Turf",
      ratio: uniform("Flatbush with Turf"),
      least: 500,
    },
    { name: "Uniform, beside which-polygon", ratio: uniform("which-polygon"), least: 500 },
    { name: "Uniform, beside GEOS", ratio: uniform("GEOS, native"), least: 10 },
    {
      name: "Near vertices, beside Flatbush with Turf",
      ratio: near("Flatbush with Turf"),
      least: 150,
    },
    { name: "Index", ratio: own.bytes / 1e6, most: 12, unit: " MB" },
    { name: "Build, time over JSON.parse's", ratio: own.build_ms / parsing.time_ms, most: 10 },
  ].filter(({ ratio }) => ratio > 0),
);

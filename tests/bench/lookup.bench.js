// The surface lookup beside an R-tree with point-in-polygon tests, and beside a plain raster.
import { crc32 } from "node:zlib";
import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import Flatbush from "flatbush";
import { classIndex, loadSite } from "headland";
import { lookupSite, nearVertexPoints, uniformPoints } from "./lookup-site.js";
import { figure, measure, printTable } from "./measure.js";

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

/** Polygons are ranked once, so that a query tries its candidates best first and stops at a hit. */
async function flatbushWithTurf(files) {
  const ranked = JSON.parse(files["surface_polygons.json"])
    .polygons.reverse()
    .sort((a, b) => b.priority - a.priority);
  const classes = ranked.map((polygon) => classIndex(polygon.class));
  const shapes = ranked.map(({ ring, holes = [] }) => ({
    type: "Polygon",
    coordinates: [ring, ...holes].map(closedRing),
  }));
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
      if (booleanPointInPolygon(point, shapes[rank])) return classes[rank];
    }
    return 0;
  };
  return { bytes: tree.data.byteLength, lookUp: (points) => classesOf(points, classAt) };
}

async function headlandInBulk(files) {
  const site = await loadSite(files);
  return { bytes: site.indexBytes, lookUp: (points) => site.classesAt(points) };
}

async function headlandByPoint(files) {
  const site = await loadSite(files);
  return {
    bytes: site.indexBytes,
    lookUp: (points) => classesOf(points, (x, y) => site.classAt(x, y)),
  };
}

async function byteRaster(files) {
  const site = await loadSite(files);
  const { data, cols, cell_m, x_m, y_m } = site.rasterize();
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
  { name: "Headland classesAt", create: headlandInBulk, count: POINTS, exact: true },
  { name: "Headland classAt", create: headlandByPoint, count: POINTS, exact: true },
  { name: "1.524 m byte raster", create: byteRaster, count: POINTS, exact: false },
];

/** One row for each method; the first method is the peer that the others are held against. */
async function compare(title, points, methods) {
  const rows = [];
  let peer;
  for (const { name, lookUp, count, exact } of methods) {
    const { time_ms, result } = await measure(() => lookUp(points.subarray(0, 2 * count)));
    const time_ns = (time_ms * 1e6) / count;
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
printTable(
  methods.map(({ name, build_ms, bytes }) => ({
    Method: name,
    "Parse and build, ms": figure(build_ms),
    "Index, kB": figure(bytes / 1000),
  })),
);
await compare("Uniform points", uniformPoints(site.extent, POINTS), methods);
await compare("Points near vertices", nearVertexPoints(vertices, POINTS), methods);

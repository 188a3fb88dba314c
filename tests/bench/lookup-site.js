// The site and the points that the lookup is timed on.
import { readFileSync } from "node:fs";
import { seeded } from "../support/seeded.js";
import { hasSharedData, sharedFile } from "../support/shared-data.js";

const NEAR_VERTEX_M = 1;

/** A rectangle as a survey would give it, with many slightly uneven vertices, in centimetres. */
function surveyedRing([west, north, east, south], perSide, random) {
  const corners = [
    [west, north],
    [east, north],
    [east, south],
    [west, south],
  ];
  const centimetres = (from, to, step) =>
    Math.round(100 * (from + ((to - from) * step) / perSide + random.between(0, 0.3)));
  return corners.flatMap((from, corner) =>
    Array.from({ length: perSide }).flatMap((_, step) =>
      from.map((start, axis) => centimetres(start, corners[(corner + 1) % 4][axis], step)),
    ),
  );
}

/** 105 fields, each inside a grass verge, and a gravel lane network with a hole for each block. */
function generatedPolygons() {
  const random = seeded(1);
  const grown = ([west, north, east, south], by_m) => [
    west - by_m,
    north - by_m,
    east + by_m,
    south + by_m,
  ];
  const boxes = Array.from({ length: 105 }, (_, i) => {
    const [x, y] = [(i % 7) * 300, Math.floor(i / 7) * 200];
    return [x + 12, y + 12, x + 288, y + 188];
  });
  const lanes = {
    class: "gravel",
    priority: 3,
    ring: surveyedRing([-3, -3, 2103, 603], 200, random),
    holes: boxes.slice(0, 21).map((box) => surveyedRing(grown(box, 9), 40, random)),
  };
  const fields = boxes.flatMap((box) => {
    const ring = surveyedRing(box, 22, random);
    const verge = surveyedRing(grown(box, 4), 14, random);
    return [
      { class: "field", priority: 1, ring },
      { class: "grass", priority: 2, ring: verge, holes: [ring] },
    ];
  });
  return [...fields, lanes].map((polygon, i) => ({ id: `R${i}`, ...polygon }));
}

/** The surveyed site where the real data is at hand, else one made up to resemble it. */
export function lookupSite() {
  const read = (name) => readFileSync(sharedFile(`acre/bench-site/${name}`), "utf8");
  if (hasSharedData) {
    return {
      title: "ACRE's surveyed fields with verges and lanes",
      files: {
        "site.json": read("site.json"),
        "surface_polygons.json": read("surface_polygons.json"),
      },
    };
  }
  return {
    title: "a generated farm (the surveyed site is absent, so figures differ from the docs)",
    files: {
      "site.json": JSON.stringify({ origin: { lat: 40.47, lon: -86.9915 } }),
      "surface_polygons.json": JSON.stringify({ polygons: generatedPolygons() }),
    },
  };
}

/** Points spread evenly over an extent, in no spatial order, as flat x, y. */
export function uniformPoints(extent, count) {
  const random = seeded(2);
  return Float64Array.from({ length: 2 * count }, (_, i) => {
    const axis = i % 2;
    return random.between(extent[axis], extent[axis + 2]);
  });
}

/** Points close to randomly chosen vertices, where a grid helps least. */
export function nearVertexPoints(vertices, count) {
  const random = seeded(3);
  const points = new Float64Array(2 * count);
  for (let i = 0; i < points.length; i += 2) {
    const vertex = 2 * random.integer(0, vertices.length / 2 - 1);
    points[i] = vertices[vertex] + random.between(-NEAR_VERTEX_M, NEAR_VERTEX_M);
    points[i + 1] = vertices[vertex + 1] + random.between(-NEAR_VERTEX_M, NEAR_VERTEX_M);
  }
  return points;
}

// Natural Earth's coastline at 1:110 million (public domain), which leaves out small islands.
import { feature } from "topojson-client";
import world from "world-atlas/land-110m.json" with { type: "json" };

/** Covers the coastline's error. */
const MARGIN_DEG = 0.3;

/** @type {any} The JSON's inferred type is not TopoJSON's. */
const topology = world;
/** @type {number[][][]} */
const rings = /** @type {any} */ (
  feature(topology, topology.objects.land)
).features[0].geometry.coordinates.flat();

/**
 * Casts its ray northwards, since some rings jump across the 180th meridian.
 * @type {(lat: number, lon: number) => boolean}
 */
function isLand(lat, lon) {
  let isInside = false;
  for (const ring of rings) {
    for (let at = 1; at < ring.length; at++) {
      const [from, to] = [ring[at - 1], ring[at]];
      if (from[0] > lon === to[0] > lon || Math.abs(to[0] - from[0]) > 180) continue;
      if (from[1] + ((lon - from[0]) * (to[1] - from[1])) / (to[0] - from[0]) > lat)
        isInside = !isInside;
    }
  }
  return isInside;
}

/** @type {Map<string, boolean>} By tenth of a degree, so that a large file costs little. */
const known = new Map();

/** @type {(lat: number, lon: number) => boolean} */
export function isNearLand(lat, lon) {
  const cell = [lat, lon].map((degrees) => Math.round(degrees * 10) / 10);
  const steps = [0, -MARGIN_DEG, MARGIN_DEG];
  const isNear =
    known.get(String(cell)) ??
    steps.some((north) => steps.some((east) => isLand(cell[0] + north, cell[1] + east)));
  known.set(String(cell), isNear);
  return isNear;
}

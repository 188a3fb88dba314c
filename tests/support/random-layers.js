import { signedArea } from "./reference-geometry.js";
import { times } from "./seeded.js";

/**
 * Surface polygons (centimetres) within about 90 m of the origin, with holes that may stray outside
 * or overlap, rings that cross themselves and tied priorities. Vertices are multiples of `snap_cm`:
 * a coarse one makes edges coincide with each other and with cell borders.
 */
export function randomLayer(random, snap_cm, count = 25) {
  const snap = (value) => Math.round(value / snap_cm) * snap_cm + 0;
  const ringAround = (x, y, reach) => {
    const ring = times(random.integer(3, 9), () =>
      [x, y].map((centre) => snap(centre + random.between(-reach, reach))),
    ).flat();
    return Math.abs(signedArea(ring)) > 1 ? ring : ringAround(x, y, reach + snap_cm);
  };
  return times(count, (index) => {
    const [x, y] = times(2, () => random.between(-5000, 5000));
    const reach = random.between(100, 4000);
    return {
      id: `R${index}`,
      class: ["field", "asphalt", "concrete", "gravel", "grass_lane", "grass", "dirt"][index % 7],
      priority: random.integer(-1, 2),
      ring: ringAround(x, y, reach),
      holes: times(random.integer(0, 2), () => ringAround(x, y, reach / 2)),
    };
  });
}

/** The same polygons as the reference geometry takes them. */
export const inMetres = (layer) =>
  layer.map(({ priority, ring, holes = [] }) => ({
    priority,
    rings: [ring, ...holes].map((flat) => flat.map((value_cm) => value_cm / 100)),
  }));

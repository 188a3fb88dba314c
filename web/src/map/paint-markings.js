import { touches } from "./shapes.js";

const DASH_M = 3;
/** One dash, then three lengths of gap. */
const DASH_PERIOD = 4;
const LANE_WIDTH_M = 3.6;
const [WHITE, YELLOW] = ["#f6f6f0", "#f0c843"];

/**
 * The lines of one direction, as distances from the centreline.
 * @param {readonly number[]} offsets_m lane centres, inner first
 */
function linesOf(offsets_m) {
  const half_m = (offsets_m.length > 1 ? offsets_m[1] - offsets_m[0] : LANE_WIDTH_M) / 2;
  return [
    { offset_m: Math.max(offsets_m[0] - half_m, 0.12), colour: YELLOW, dashed: false },
    ...offsets_m.slice(1).map((outer_m, lane) => ({
      offset_m: (offsets_m[lane] + outer_m) / 2,
      colour: WHITE,
      dashed: true,
    })),
    { offset_m: offsets_m[offsets_m.length - 1] + half_m, colour: WHITE, dashed: false },
  ];
}

/**
 * Lane lines along the highway.
 * @param {import("../app/types.js").Site} site
 * @returns {import("./site-tiles.js").Painter}
 */
export function markingPainter({ highway }) {
  if (!highway) return () => {};
  const lines = linesOf(highway.lane_offsets_m);
  const reach_m = lines[lines.length - 1].offset_m + DASH_M + 1;
  const count = Math.ceil(highway.length_m / DASH_M);
  const posts = Array.from({ length: count + 1 }, (_, at) => highway.sample(at * DASH_M));
  return (context, { box, scale }) => {
    if (scale < 0.8) return;
    const pieces = [...posts.keys()].filter((at) => {
      const { x, y } = posts[at];
      return at < count && touches([x, y, x, y], box, reach_m);
    });
    context.lineWidth = Math.max(0.15, 0.5 / scale);
    for (const { offset_m, colour, dashed } of lines) {
      context.beginPath();
      for (const at of pieces) {
        if (dashed && at % DASH_PERIOD) continue;
        const [from, to] = [posts[at], posts[at + 1]];
        for (const side_m of [offset_m, -offset_m]) {
          context.moveTo(from.x - from.ty * side_m, from.y + from.tx * side_m);
          context.lineTo(to.x - to.ty * side_m, to.y + to.tx * side_m);
        }
      }
      context.strokeStyle = colour;
      context.stroke();
    }
  };
}

// Agents too small for a sprite, each as a short thick line with a contrasting edge.
import { AGENT } from "headland";
import { paintOf } from "./paint-farm-agent.js";
import { RADIANS } from "./sprite-parts.js";
import { STAMP_REACH_PX, StampSheet } from "./stamps.js";

/** No mark is smaller than this, in pixels. */
export const LEAST_LENGTH_PX = 8;
const LEAST_WIDTH_PX = 4;
const WIDTH_M = 2;
const EDGE_PX = 0.8;
/** More marks than this are stamped, which rounds them to a pixel and to one of `TURNS`. */
const MOST_STROKED = 400;
const TURNS = 16;

/** @type {{sheet: StampSheet, zoom: number, stamps: Map<string, import("./stamps.js").Stamp[]>} | undefined} */
let kept;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} paint
 * @param {number} width
 * @param {number} edge
 */
function strokeMarks(context, path, paint, width, edge) {
  context.lineCap = "round";
  context.lineWidth = width + 2 * edge;
  context.strokeStyle = paint === "#23272d" ? "#ffffffb3" : "#11150fb3";
  context.stroke(path);
  context.lineWidth = width;
  context.strokeStyle = paint;
  context.stroke(path);
}

/** @type {(path: Path2D, x: number, y: number, half: number, yaw: number) => Path2D} */
function addMark(path, x, y, half, yaw) {
  path.moveTo(x - half * Math.cos(yaw), y - half * Math.sin(yaw));
  path.lineTo(x + half * Math.cos(yaw), y + half * Math.sin(yaw));
  return path;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} zoom equal for views whose stamps look alike
 */
function stampsFor(canvas, zoom) {
  const fits = kept?.sheet.width === canvas.width && kept.sheet.height === canvas.height;
  const sheet = kept && fits ? kept.sheet : new StampSheet(canvas);
  if (kept?.sheet !== sheet || kept.zoom !== zoom) kept = { sheet, zoom, stamps: new Map() };
  return kept;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Float64Array} frame
 * @param {number[]} rows
 * @param {number} scale
 */
function stampMarks(context, frame, rows, scale) {
  const { a, b, c, d, e, f } = context.getTransform();
  const density = Math.hypot(a, b) / scale;
  const width_px = Math.max(WIDTH_M * scale, LEAST_WIDTH_PX) * density;
  const { sheet, stamps } = stampsFor(context.canvas, Math.round(4 * width_px));
  const east_deg = Math.atan2(b, a) / RADIANS;
  const longest_px = 2 * (STAMP_REACH_PX - 2);
  const { x_m, y_m, yaw_deg, length_m } = AGENT;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const paint = paintOf(frame, row);
    const wanted_px = Math.max(frame[row + length_m] * scale, LEAST_LENGTH_PX) * density;
    const length_px = (Math.min(wanted_px, longest_px) + 0.5) | 0;
    // A mark looks the same both ways, so the turns share half a circle.
    const turn = (((frame[row + yaw_deg] + east_deg + 720) * TURNS) / 180 + 0.5) & (TURNS - 1);
    let ofPaint = stamps.get(paint);
    if (!ofPaint) stamps.set(paint, (ofPaint = new Array((longest_px + 1) * TURNS)));
    const stamp = (ofPaint[length_px * TURNS + turn] ??= cutMark(paint, length_px, turn));
    const x = frame[row + x_m];
    const y = frame[row + y_m];
    sheet.press(stamp, a * x + c * y + e, b * x + d * y + f);
  }
  sheet.moveTo(context);

  /** @type {(paint: string, length_px: number, turn: number) => import("./stamps.js").Stamp} */
  function cutMark(paint, length_px, turn) {
    const path = addMark(new Path2D(), 0, 0, (length_px - width_px) / 2, (turn * Math.PI) / TURNS);
    return sheet.cut((pen) => strokeMarks(pen, path, paint, width_px, EDGE_PX * density));
  }
}

/**
 * A crowd replaces what the canvas holds, so `beneath` is then drawn after it.
 * @param {CanvasRenderingContext2D} context
 * @param {Float64Array} frame
 * @param {number[]} rows
 * @param {number} scale
 * @param {() => void} [beneath]
 */
export function paintMarks(context, frame, rows, scale, beneath) {
  const isCrowd = rows.length > MOST_STROKED;
  if (isCrowd) stampMarks(context, frame, rows, scale);
  beneath?.();
  if (isCrowd) return;

  /** @type {Map<string, Path2D>} */
  const paths = new Map();
  const width_m = Math.max(WIDTH_M, LEAST_WIDTH_PX / scale);
  for (const row of rows) {
    const length_m = Math.max(frame[row + AGENT.length_m], LEAST_LENGTH_PX / scale);
    const [x, y] = [frame[row + AGENT.x_m], frame[row + AGENT.y_m]];
    const half_m = Math.max(length_m - width_m, 0) / 2;
    const paint = paintOf(frame, row);
    const path = paths.get(paint) ?? new Path2D();
    paths.set(paint, addMark(path, x, y, half_m, frame[row + AGENT.yaw_deg] * RADIANS));
  }
  paths.forEach((path, paint) => strokeMarks(context, path, paint, width_m, EDGE_PX / scale));
}

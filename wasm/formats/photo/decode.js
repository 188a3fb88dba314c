// Pictures as RGBA. Libraries decode them, never a canvas: browsers differ in colour management and
// JPEG rounding, and these pixels can decide a run.
import { LIMITS } from "../../api/constants.js";
import { HeadlandError } from "../../api/errors.js";
import { viewOf } from "../bytes.js";
import { isTiff } from "../geotiff.js";
import { isJpeg, isPng } from "./kinds.js";

/**
 * @typedef {object} Picture
 * @property {number} cols
 * @property {number} rows
 * @property {Uint8Array} rgba
 * @property {number[]} [transform]
 * @property {import("../crs.js").Crs} [crs]
 * @property {string[]} warnings
 */

/** @type {(file: string) => HeadlandError} */
const tooLarge = (file) => {
  const reason = `passes the limit of ${LIMITS.photo_source_pixels / 1e6} million pixels; crop it to the farm with QGIS or gdal_translate`;
  return new HeadlandError("limit", reason, { file });
};

/** @type {(file: string, cols: number, rows: number) => void} */
export function checkPictureSize(file, cols, rows) {
  if (cols * rows > LIMITS.photo_source_pixels) throw tooLarge(file);
}

/**
 * @param {ArrayLike<number>} samples interleaved: grey or RGB, then perhaps alpha
 * @param {number} channels
 * @param {number} white the largest sample
 */
export function toRgba(samples, channels, white) {
  if (samples instanceof Uint8Array && channels === 4 && white === 255) return samples;
  const rgba = new Uint8Array((4 * samples.length) / channels);
  const [step, scale] = [channels > 2 ? 1 : 0, 255 / white];
  for (let from = 0, to = 0; to < rgba.length; from += channels, to += 4) {
    for (let band = 0; band < 3; band++)
      rgba[to + band] = samples[from + band * step] * scale + 0.5;
    rgba[to + 3] = channels % 2 ? 255 : samples[from + channels - 1] * scale + 0.5;
  }
  return rgba;
}

/** @type {(file: string, bytes: Uint8Array) => Promise<Picture>} */
async function fromPng(file, bytes) {
  const { decodePng } = await import("../png.js");
  checkPictureSize(file, viewOf(bytes).getUint32(16), viewOf(bytes).getUint32(20));
  const { width: cols, height: rows, data: samples, depth, transparency } = decodePng(bytes);
  if (depth < 8) {
    const reason = `has only ${2 ** depth} grey levels; save it with 8 bits`;
    throw new HeadlandError("invalid", reason, { file });
  }
  const channels = samples.length / (cols * rows);
  const rgba = toRgba(samples, channels, depth === 16 ? 65_535 : 255);
  for (let at = 0; transparency && at < cols * rows; at++) {
    const isClear = transparency.every((level, band) => samples[at * channels + band] === level);
    if (isClear) rgba[4 * at + 3] = 0;
  }
  return { cols, rows, rgba, warnings: [] };
}

/** @type {(file: string, bytes: Uint8Array) => Promise<Picture>} */
async function fromJpeg(file, bytes) {
  const { decode } = (await import("jpeg-js")).default;
  // The library makes room for whatever size is claimed. Each 64 pixels take at least a bit.
  const limit_mp = LIMITS.photo_source_pixels / 1e6;
  const most_mp = Math.min(limit_mp, Math.ceil((8 * 64 * bytes.length) / 1e6));
  try {
    const { width, height, data } = decode(bytes, {
      useTArray: true,
      tolerantDecoding: false,
      maxResolutionInMP: most_mp,
      maxMemoryUsageInMB: Math.min(2048, 64 * most_mp),
    });
    return { cols: width, rows: height, rgba: data, warnings: [] };
  } catch (cause) {
    const [excess, excess_mp = 0] = /limit exceeded(?: by (\d+)MP)?/.exec(String(cause)) ?? [];
    const isTooLarge = excess_mp ? most_mp + Number(excess_mp) > limit_mp : 64 * most_mp >= 2048;
    throw excess && isTooLarge ? tooLarge(file) : cause;
  }
}

/**
 * By content, since extensions are often wrong.
 * @param {string} file the name to use in errors
 * @param {Uint8Array} bytes
 * @returns {Promise<Picture>}
 */
export async function decodeImage(file, bytes) {
  if (isTiff(bytes)) return (await import("./decode-tiff.js")).fromTiff(file, bytes);
  if (!isPng(bytes) && !isJpeg(bytes)) {
    throw new HeadlandError("invalid", "not a GeoTIFF, PNG or JPEG; save it as one", { file });
  }
  try {
    return await (isPng(bytes) ? fromPng : fromJpeg)(file, bytes);
  } catch (cause) {
    if (cause instanceof HeadlandError) throw cause;
    const reason = `the ${isPng(bytes) ? "PNG" : "JPEG"} is cut off or damaged; copy or export it again`;
    throw new HeadlandError("invalid", reason, { file, cause });
  }
}

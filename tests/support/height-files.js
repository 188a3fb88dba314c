import assert from "node:assert/strict";
import { encode } from "fast-png";

export const sampled = (Type, cols, rows, at) =>
  Type.from({ length: cols * rows }, (_, i) => at(i % cols, Math.floor(i / cols)));

export const hills = (col, row) => 300 + 40 * Math.sin(col / 9) + 25 * Math.cos(row / 7);

export function rawBytes(levels, order = "little") {
  const bytes = Buffer.from(Uint16Array.from(levels).buffer);
  return order === "big" ? bytes.swap16() : bytes;
}

export function asciiGrid(cols, rows, at, { x = 500_000, y = 4_480_000, cell = 2 } = {}) {
  const lines = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => at(col, row)).join(" "),
  );
  const header = `ncols ${cols}\nnrows ${rows}\nxllcorner ${x}\nyllcorner ${y}\ncellsize ${cell}`;
  return `${header}\nNODATA_value -9999\n${lines.join("\n")}\n`;
}

/** A colour PNG whose pixels are these 24-bit numbers. */
export function packedPng(cols, rows, at) {
  const packed = [...sampled(Uint32Array, cols, rows, at)];
  const data = Uint8Array.from(packed.flatMap((n) => [n >> 16, (n >> 8) & 255, n & 255]));
  return encode({ width: cols, height: rows, data, channels: 3 });
}

export function assertClose(actual, expected, tolerance, what = "") {
  assert.equal(actual.length, expected.length, what);
  const at = actual.findIndex((value, i) => !(Math.abs(value - expected[i]) <= tolerance));
  assert.equal(at, -1, `${what} at ${at}: ${actual[at]}, not ${expected[at]}`);
}

/** A 16-bit grey PNG. */
export const greyPng = (data, width, height) =>
  encode({ width, height, data, channels: 1, depth: 16 });

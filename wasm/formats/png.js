// fast-png inflates whatever a file holds, so it gets only the pixels, once they are known to fit.
import { decode } from "fast-png";
import { Unzlib } from "fflate";
import { hasSignature, joinBytes, pushInSlices, viewOf } from "./bytes.js";

const SIGNATURE_BYTES = 8;
/** A chunk's length and type come before its data, and a checksum after. */
const CHUNK_FRAME_BYTES = 12;

/**
 * Each chunk whole, up to the one that ends the image.
 * @param {Uint8Array} bytes
 */
function chunksOf(bytes) {
  const view = viewOf(bytes);
  const chunks = [];
  for (let at = SIGNATURE_BYTES; ;) {
    const chunk = bytes.subarray(at, at + CHUNK_FRAME_BYTES + view.getUint32(at));
    chunks.push(chunk);
    if (isOfType(chunk, "IEND")) return chunks;
    at += chunk.length;
  }
}

/** @type {(chunk: Uint8Array, type: string) => boolean} */
const isOfType = (chunk, type) => hasSignature(chunk.subarray(4), type);

/**
 * The samples of a 16-bit grey PNG whose header the caller has checked. Throws if it is damaged.
 * @param {Uint8Array} bytes
 * @param {number} cols
 * @param {number} rows
 */
export function decodeGreyPng(bytes, cols, rows) {
  const [header, ...rest] = chunksOf(bytes);
  const pixels = rest.filter((chunk) => isOfType(chunk, "IDAT"));
  // Each row has a filter byte, and interlacing makes fewer than 2 × rows + 7 of them.
  const most = 2 * cols * rows + 2 * rows + 7;
  let size = 0;
  const counter = new Unzlib((part) => {
    size += part.length;
    if (size > most) throw new Error("more pixels than declared");
  });
  pushInSlices(counter, joinBytes(pixels.map((chunk) => chunk.subarray(8, -4))));
  if (size < 2 * cols * rows + rows) throw new Error("fewer pixels than declared");
  const bare = [bytes.subarray(0, SIGNATURE_BYTES), header, ...pixels, ...rest.slice(-1)];
  return decode(joinBytes(bare), { checkCrc: true }).data;
}

import { writeClassTiff } from "../../wasm/formats/heights/write-geotiff.js";

/** A placed 9 × 9 TIFF with a palette, whose one strip is these bytes. */
export async function packedTiff(compression, strip) {
  const place = { crs: "EPSG:26916", transform: [500_000, 2, 0, 4_480_000, 0, -2] };
  const raster = { cols: 9, rows: 9, data: new Uint8Array(81) };
  const head = await writeClassTiff(raster, new Uint16Array(768).fill(9000, 0, 30), place);
  const bytes = Buffer.concat([head, strip]);
  const values = { 259: compression, 273: head.length, 279: strip.length };
  const directory = bytes.readUInt32LE(4);
  for (let index = 0; index < bytes.readUInt16LE(directory); index++) {
    const entry = directory + 2 + 12 * index;
    const value = values[bytes.readUInt16LE(entry)];
    if (value) bytes.writeUInt32LE(value, entry + 8);
  }
  return bytes;
}

/** Fewer than 254 LZW codes, which are then 9 bits each, between the codes to clear and to end. */
export function lzwOf(codes) {
  const bits = [256, ...codes, 257].map((code) => code.toString(2).padStart(9, "0")).join("");
  return Buffer.from(bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, "0"), 2)));
}

/** Runs of 1, 2, … 12 sevens, and then of 3: 81 in all. */
export const LZW_SEVENS = [7, ...Array.from({ length: 11 }, (_, at) => 258 + at), 259];

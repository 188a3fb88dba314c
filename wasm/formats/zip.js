import { Unzip, UnzipInflate, unzipSync } from "fflate";
import { LIMITS } from "../api/constants.js";
import { HeadlandError } from "../api/errors.js";
import { byteBudget, pushInSlices } from "./bytes.js";

const STORED = 0;
const DEFLATED = 8;

/**
 * The size that the zip's directory declares for each wanted file.
 * @param {Uint8Array} bytes
 * @param {(name: string) => boolean} wanted
 */
function listSizes(bytes, wanted) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  unzipSync(bytes, {
    filter({ name, originalSize, compression }) {
      if (!wanted(name)) return false;
      if (compression !== STORED && compression !== DEFLATED) throw new Error("unknown method");
      sizes.set(name, originalSize);
      return false;
    },
  });
  return sizes;
}

/**
 * Holds each file to its declared size while inflating, so a lying directory gains nothing.
 * @param {Uint8Array} bytes
 * @param {Map<string, number>} sizes
 */
function inflateFiles(bytes, sizes) {
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  const unzip = new Unzip((entry) => {
    const size = sizes.get(entry.name);
    if (size === undefined) return;
    if (files.has(entry.name)) throw new Error("repeated name");
    const content = new Uint8Array(size);
    let filled = 0;
    entry.ondata = (error, chunk, final) => {
      if (error) throw error;
      if (filled + chunk.length > size) throw new Error("larger than declared");
      content.set(chunk, filled);
      filled += chunk.length;
      if (final && filled === size) files.set(entry.name, content);
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  pushInSlices(unzip, bytes);
  if (files.size < sizes.size) throw new Error("files missing");
  return files;
}

/**
 * Unpacks the wanted files, within the archive limit.
 * @param {Uint8Array} bytes
 * @param {string} file the name to use in errors
 * @param {(name: string) => boolean} wanted
 */
export function readZip(bytes, file, wanted) {
  try {
    const sizes = listSizes(bytes, wanted);
    const spend = byteBudget(LIMITS.archive_bytes, "the zip unpacks to", file);
    for (const size of sizes.values()) spend(size);
    return inflateFiles(bytes, sizes);
  } catch (cause) {
    if (cause instanceof HeadlandError) throw cause;
    const reason =
      "the zip is cut off, damaged, encrypted or packed by an unusual method; unpack it and open the folder";
    throw new HeadlandError("invalid", reason, { file, cause });
  }
}

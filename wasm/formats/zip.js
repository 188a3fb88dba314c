import { Unzip, UnzipInflate, unzipSync } from "fflate";
import { LIMITS } from "../base/constants.js";
import { HeadlandError } from "../base/errors.js";
import { byteBudget, pushInSlices, viewOf } from "./bytes.js";
import { crc32 } from "./crc32.js";

const STORED = 0;
const DEFLATED = 8;
const DIRECTORY_END = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;

/** @typedef {Map<string, {size: number, crc: number}>} Directory */

/**
 * Each entry's checksum in the directory's order, which fflate does not tell.
 * @param {Uint8Array} bytes
 * @returns {Generator<number, never>}
 */
function* checksumsOf(bytes) {
  const view = viewOf(bytes);
  const uint32 = (/** @type {number} */ at) => view.getUint32(at, true);
  let end = bytes.length - 22;
  while (uint32(end) !== DIRECTORY_END) end--;
  const isZip64 = end >= 20 && uint32(end - 20) === ZIP64_LOCATOR;
  for (let entry = uint32(isZip64 ? uint32(end - 12) + 48 : end + 16); ;) {
    yield uint32(entry + 16);
    const [name, extra, comment] = [28, 30, 32].map((at) => view.getUint16(entry + at, true));
    entry += 46 + name + extra + comment;
  }
}

/**
 * What the zip's directory declares for each wanted file.
 * @param {Uint8Array} bytes
 * @param {(name: string) => boolean} wanted
 */
function readDirectory(bytes, wanted) {
  /** @type {Directory} */
  const directory = new Map();
  const checksums = checksumsOf(bytes);
  unzipSync(bytes, {
    filter({ name, originalSize, compression }) {
      const crc = checksums.next().value;
      if (!wanted(name)) return false;
      if (compression !== STORED && compression !== DEFLATED) throw new Error("unknown method");
      directory.set(name, { size: originalSize, crc });
      return false;
    },
  });
  return directory;
}

/**
 * Holds each file to its declared size while inflating, so a lying directory gains nothing.
 * @param {Uint8Array} bytes
 * @param {Directory} directory
 */
function inflateFiles(bytes, directory) {
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  const unzip = new Unzip((entry) => {
    const size = directory.get(entry.name)?.size;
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
  if (files.size < directory.size) throw new Error("files missing");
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
    const directory = readDirectory(bytes, wanted);
    const spend = byteBudget(LIMITS.archive_bytes, "the zip unpacks to", file);
    for (const { size } of directory.values()) spend(size);
    const files = inflateFiles(bytes, directory);
    for (const [place, content] of files) {
      if (crc32(content) === directory.get(place)?.crc) continue;
      const reason = "is damaged: its checksum does not match; copy or make the zip again";
      throw new HeadlandError("invalid", reason, { file, place });
    }
    return files;
  } catch (cause) {
    if (cause instanceof HeadlandError) throw cause;
    const reason =
      "the zip is cut off, damaged, encrypted or packed by an unusual method; unpack it and open the folder";
    throw new HeadlandError("invalid", reason, { file, cause });
  }
}

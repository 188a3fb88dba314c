import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { HeadlandError } from "../base/errors.js";

/** @returns {Promise<BufferSource>} */
export async function wasmBytes() {
  try {
    return await readFile(new URL("../../dist/headland.wasm", import.meta.url));
  } catch (cause) {
    throw new HeadlandError("not_found", "the core is not built yet; run `npm run build`", {
      file: "headland.wasm",
      cause,
    });
  }
}

/** @type {import("./types.js").LocalFiles | null} */
export const local = {
  async kind(path) {
    const entry = await stat(path).catch(() => null);
    return entry && (entry.isDirectory() ? "folder" : entry.isFile() ? "file" : "stream");
  },
  read: (path) => readFile(path),
  list: (folder) => readdir(folder),
  join,
  bundledSite: (name) => join(fileURLToPath(new URL("../../examples", import.meta.url)), name),
};

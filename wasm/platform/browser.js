import { HeadlandError } from "../api/errors.js";

/** @returns {Promise<BufferSource>} */
export async function wasmBytes() {
  try {
    const response = await fetch(new URL("../../dist/headland.wasm", import.meta.url));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await response.arrayBuffer();
  } catch (cause) {
    throw new HeadlandError("network", "could not be fetched; check the connection and reload", {
      file: "headland.wasm",
      cause,
    });
  }
}

/** @type {import("./types.js").LocalFiles | null} */
export const local = null;

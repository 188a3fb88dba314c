import { readdir } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { sidecarsOf, sortOutPhotos } from "../formats/photo/kinds.js";
import { readInput } from "./streams.js";

/**
 * The files that lie beside photographs and place them, less those already given.
 * @param {import("../formats/heights/types.js").InputFile[]} inputs
 */
export async function photoSidecarsOf(inputs) {
  const found = [];
  for (const photo of (await sortOutPhotos(inputs)).photos) {
    const folder = photo.name.slice(0, -basename(photo.name).length);
    const names = await readdir(dirname(photo.name)).catch(() => []);
    const beside = names.map((name) => ({ name: folder + name, bytes: new Uint8Array() }));
    const { world, crs } = sidecarsOf(photo, beside);
    for (const { name } of world ? [world, ...crs] : crs) {
      if (!inputs.some((input) => input.name === name)) found.push(await readInput(name));
    }
  }
  return found;
}

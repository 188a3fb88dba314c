// The files that lie beside those named for an import, and belong with them.
import { readdir } from "node:fs/promises";
import { basename, dirname, parse } from "node:path";
import { SIDECAR_FILE } from "../formats/heights/names.js";
import { sidecarsOf, sortOutPhotos } from "../formats/photo/kinds.js";
import { readInput } from "./streams.js";

/**
 * Spelt as the path is, since that is how a file is matched with its companions.
 * @param {string} path
 */
async function pathsBeside(path) {
  const names = await readdir(dirname(path)).catch(() => []);
  return names.map((name) => path.slice(0, -basename(path).length) + name);
}

/** @param {string} path */
const stemOf = (path) => parse(path).name.toLowerCase();

/**
 * Tells the other parts of a shapefile, of a TASKDATA folder or of an elevation file.
 * @param {string} path
 * @returns {((other: string) => boolean) | undefined}
 */
function companionTest(path) {
  /** @type {(ending: RegExp) => (other: string) => boolean} */
  const namesake = (ending) => (other) => ending.test(other) && stemOf(other) === stemOf(path);
  if (/\.shp$/i.test(path)) return namesake(/\.(?:dbf|prj|cpg)$/i);
  if (/\.(?:asc|txt|png|tiff?)$/i.test(path)) return namesake(SIDECAR_FILE);
  if (!/^taskdata\.xml$/i.test(basename(path))) return undefined;
  return (other) => /^(?:PFD|FRM|CTR|CTP)\d{5}\.xml$/i.test(basename(other));
}

/**
 * Reads the files, and then their companions, each once.
 * @param {string[]} paths
 */
export async function readWithCompanions(paths) {
  /** @type {Map<string, Awaited<ReturnType<typeof readInput>>>} */
  const inputs = new Map();
  const add = async (/** @type {string[]} */ more) => {
    for (const path of more) if (!inputs.has(path)) inputs.set(path, await readInput(path));
  };
  await add(paths);
  for (const path of paths) {
    const belongs = companionTest(path);
    if (belongs) await add((await pathsBeside(path)).filter(belongs));
  }
  // A photograph is told by its content.
  for (const photo of (await sortOutPhotos([...inputs.values()])).photos) {
    const beside = (await pathsBeside(photo.name)).map((name) => ({
      name,
      bytes: new Uint8Array(),
    }));
    const { world, crs } = sidecarsOf(photo, beside);
    await add((world ? [world, ...crs] : crs).map(({ name }) => name));
  }
  return [...inputs.values()];
}

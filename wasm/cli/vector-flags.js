// The flags that say what a vector file leaves unsaid, and the files that come with one.
import { readdir } from "node:fs/promises";
import { basename, dirname, parse } from "node:path";
import { UsageError } from "./arguments.js";
import { choiceFlag } from "./height-flags.js";

export const vectorOptions = {
  axes: { value: "ORDER", help: "swap or keep, when latitude and longitude look swapped" },
  map: { value: "KEY=COLUMN,…", help: "the columns that hold the class, name, crop or width" },
  values: { value: "VALUE=KIND,…", help: "what the class column's values mean, such as 1=gravel" },
  as: { value: "KIND", help: "field, road, building, water, woods, yard or a class, for all" },
  "no-road-surfaces": { help: "leave the ground under roads as it is" },
};

/** @type {(name: string, text: string | undefined, example: string) => string[][]} */
function pairsOf(name, text, example) {
  const pairs = text?.split(",").map((pair) => pair.split("=").map((side) => side.trim())) ?? [];
  if (pairs.every((pair) => pair.length === 2 && pair.every(Boolean))) return pairs;
  throw new UsageError(`--${name} must be like ${example}, not "${text}"`);
}

/**
 * @param {import("./arguments.js").Flags} flags
 * @returns {import("../index.js").ImportOptions}
 */
export function vectorSettings(flags) {
  const columns = Object.fromEntries(pairsOf("map", flags.map, "name=Paddock,crop=Sown"));
  const unknown = Object.keys(columns).find((key) => !/^(?:class|name|crop|width)$/.test(key));
  if (unknown) throw new UsageError(`--map sets class, name, crop or width, not "${unknown}"`);
  if (flags.values && !columns.class) throw new UsageError("--values needs --map class=COLUMN");
  const values = Object.fromEntries(pairsOf("values", flags.values, "1=gravel,2=building"));
  const axes = choiceFlag(flags, "axes", ["swap", "keep"]);
  return {
    crs: flags.crs,
    swap_axes: axes && axes === "swap",
    mapping: { ...columns, values, as: flags.as },
    road_surfaces: !("no-road-surfaces" in flags),
  };
}

/**
 * The paths, with the other parts of each shapefile and each TASKDATA folder.
 * @param {string[]} paths
 */
export async function withCompanions(paths) {
  const all = new Set(paths);
  const stem = (/** @type {string} */ name) => parse(name).name.toLowerCase();
  for (const path of paths) {
    const isShapefile = /\.shp$/i.test(path);
    if (!isShapefile && !/^taskdata\.xml$/i.test(basename(path))) continue;
    for (const name of await readdir(dirname(path)).catch(() => [])) {
      const belongs = isShapefile
        ? /\.(?:dbf|prj|cpg)$/i.test(name) && stem(name) === stem(path)
        : /^(?:PFD|FRM|CTR|CTP)\d{5}\.xml$/i.test(name);
      if (belongs) all.add(path.slice(0, -basename(path).length) + name);
    }
  }
  return [...all];
}

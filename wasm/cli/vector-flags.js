// The flags that say what a vector file leaves unsaid.
import { choiceFlag, UsageError } from "./arguments.js";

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

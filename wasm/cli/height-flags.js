// The flags that say what an elevation file leaves unsaid.
import { LIMITS } from "../base/constants.js";
import { numberFlag, UsageError } from "./arguments.js";

/** @import {Flags} from "./arguments.js" */

export const heightOptions = {
  crs: { value: "CODE", help: "the elevation's coordinate system, such as EPSG:26916" },
  "height-unit": { value: "UNIT", help: "m, ft or us-ft (default: the file's own)" },
  range: { value: "LOW,HIGH", help: "metres at black and at white, for RAW and grey PNG" },
  cell: { value: "METRES", help: "the distance between heights (default: the file's own)" },
  size: { value: "COLSxROWS", help: "of a RAW file that is not square" },
  "byte-order": { value: "ORDER", help: "little or big, for RAW (default: judged from the data)" },
  encoding: { value: "NAME", help: "terrarium or terrain-rgb (default: judged from the data)" },
  "no-data": { value: "VALUE", help: "a stored value that stands for no height" },
};

/**
 * @template {string} T
 * @param {Flags} flags
 * @param {string} name
 * @param {T[]} choices
 */
export function choiceFlag(flags, name, choices) {
  const text = flags[name];
  const choice = choices.find((each) => each === text?.trim().toLowerCase());
  if (text === undefined || choice) return choice;
  throw new UsageError(`--${name} must be one of ${choices.join(", ")}, not "${text}"`);
}

/**
 * @param {Flags} flags
 * @param {string} name
 * @param {string} example with as many numbers as are wanted
 * @param {(numbers: number[]) => boolean} [fits]
 */
export function numbersFlag(flags, name, example, fits = () => true) {
  const text = flags[name];
  if (text === undefined) return undefined;
  const split = (/** @type {string} */ list) => list.split(/[,;x×]/i);
  const numbers = split(text).map((part) => (part.trim() ? Number(part) : NaN));
  const isWhole = numbers.length === split(example).length && numbers.every(Number.isFinite);
  if (isWhole && fits(numbers)) return numbers;
  throw new UsageError(`--${name} must be like ${example}, not "${text}"`);
}

/** @param {Flags} flags */
export const rangeFlag = (flags) =>
  numbersFlag(flags, "range", "0,600", ([low, high]) => low < high);

/**
 * @param {Flags} flags
 * @returns {import("../index.js").HeightSettings}
 */
export function heightSettings(flags) {
  const [cols, rows] = numbersFlag(flags, "size", "1025x513") ?? [];
  return {
    cols,
    rows,
    crs: flags.crs,
    range_m: rangeFlag(flags),
    cell_m: numberFlag(flags, "cell", { min: 0.001, max: LIMITS.side_m }),
    no_data: numbersFlag(flags, "no-data", "-9999")?.[0],
    height_unit: choiceFlag(flags, "height-unit", ["m", "ft", "us-ft"]),
    byte_order: choiceFlag(flags, "byte-order", ["little", "big"]),
    encoding: choiceFlag(flags, "encoding", ["terrarium", "terrain-rgb"]),
  };
}

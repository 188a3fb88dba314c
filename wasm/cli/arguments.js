import { parseArgs } from "node:util";

/** @typedef {{value?: string, help: string}} Flag a switch, unless it names a value */
/** @typedef {Record<string, string | undefined>} Flags a switch that is given has the value "" */

/**
 * What each file in commands/ exports.
 * @typedef {object} Command
 * @property {string} usage
 * @property {string} details
 * @property {{min: number, max: number}} operandCount
 * @property {Record<string, Flag>} options
 * @property {(operands: string[], flags: Flags) => Promise<void>} run
 */

/** A command line that is wrong whatever the files hold. */
export class UsageError extends Error {}

/** @param {string[][]} rows of a name and its description */
export function table(rows) {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `  ${name.padEnd(width)}  ${text}`).join("\n");
}

/**
 * @param {string} summary
 * @param {Command} command
 */
export function describeCommand(summary, { usage, details, options }) {
  const rows = Object.entries(options).map(([name, { value, help }]) => [
    value ? `--${name} ${value}` : `--${name}`,
    help,
  ]);
  const flags = table([...rows, ["--help", "show this text"]]);
  return [`Usage: headland ${usage}`, `${summary}.\n${details}`, flags].join("\n\n");
}

/**
 * @param {string} name
 * @param {Command} command
 * @param {string[]} args
 */
export function parseCommandLine(name, { usage, operandCount, options }, args) {
  const refusal = (/** @type {string} */ reason) =>
    new UsageError(`${reason}\nUsage: headland ${usage}\nSee headland ${name} --help.`);
  /** @type {Record<string, {type: "string" | "boolean"}>} */
  const types = {};
  for (const key in options) types[key] = { type: options[key].value ? "string" : "boolean" };
  // Strict mode would refuse a value that starts with a minus sign, as in --origin -33.9,20.4.
  const { positionals, tokens } = parseArgs({ args, options: types, strict: false, tokens: true });
  /** @type {Flags} */
  const flags = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(options, token.name)) throw refusal(`unknown option ${args[token.index]}`);
    const wanted = options[token.name].value;
    const isMissing = !token.value || (!token.inlineValue && token.value.startsWith("--"));
    if (wanted && isMissing) throw refusal(`${token.rawName} needs a value (${wanted})`);
    if (!wanted && token.value !== undefined) throw refusal(`${token.rawName} takes no value`);
    flags[token.name] = token.value ?? "";
  }
  if (positionals.length < operandCount.min) throw refusal("an argument is missing");
  if (positionals.length > operandCount.max) {
    throw refusal(`unexpected argument "${positionals[operandCount.max]}"`);
  }
  return { operands: positionals, flags };
}

/**
 * @param {Flags} flags
 * @param {string} name
 * @param {{min?: number, max: number, whole?: boolean}} range
 * @returns {number | undefined} undefined when the flag is not given
 */
export function numberFlag(flags, name, { min = 0, max, whole = false }) {
  const text = flags[name];
  if (text === undefined) return undefined;
  const value = text.trim() ? Number(text) : NaN;
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  const kind = whole ? "a whole number" : "a number";
  throw new UsageError(`--${name} must be ${kind} from ${min} to ${max}, not "${text}"`);
}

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

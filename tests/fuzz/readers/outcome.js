// Judges what a reader made of an input: a result, a clear refusal, or a fault.
import { HeadlandError } from "headland";

/** What shows when an engine's error, or a value that was never checked, reaches a message. */
const RAW_WORDS =
  /\[object Object\]|Cannot (?:read|convert)|is not (?:a function|iterable)|call stack|(?<!for element )\b(?:undefined|NaN|Infinity)\b|∞/;

/** Throws at a number that is not finite, anywhere in a result. */
export function checkFinite(value, path = "result") {
  if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${path} is ${value}`);
  if (value instanceof Float32Array || value instanceof Float64Array) {
    checkFinite(
      value.find((number) => !Number.isFinite(number)),
      path,
    );
  } else if (value instanceof Object && !ArrayBuffer.isView(value)) {
    for (const key of Object.keys(value)) checkFinite(value[key], `${path}.${key}`);
  }
}

/** Without the values and names that differ from one input to the next. */
const gist = (text) => text.replace(/"(?:[^"\\]|\\.)*"|\S*[\d./]\S*/g, "_").slice(0, 90);

export async function outcomeOf(read, files) {
  try {
    const result = await read(files);
    checkFinite(result);
    return { outcome: `read ${gist(String(result?.warnings ?? "").slice(0, 500))}` };
  } catch (error) {
    if (!(error instanceof HeadlandError)) return { fault: String(error?.stack ?? error) };
    const [raw] = RAW_WORDS.exec(error.reason.replace(/"(?:[^"\\]|\\.)*"|`[^`]*`/g, "")) ?? [];
    const isRaw =
      raw &&
      !/finite/.test(error.reason) &&
      !Object.entries(files)
        .flat()
        .some((part) => Buffer.from(part).includes(raw));
    return isRaw
      ? { fault: `Unclear: ${error.stack}` }
      : { outcome: gist(error.reason.slice(0, 500)) };
  }
}

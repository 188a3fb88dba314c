// The fuzzing loop. An input with an outcome not seen before joins the pool, to be changed further.
// So is the latest that was accepted, which lets changes add up deep inside a reader.
import { parentPort, workerData } from "node:worker_threads";
import { HeadlandError } from "headland";
import { seeded } from "../../support/seeded.js";
import { mutateFiles } from "./mutate.js";

const { target, seed, runs, until_ms, slow_s, replay } = workerData;
const MOST_GROWTH_MB = 400;
const MOST_POOLED = { inputs: 300, bytes: 30_000 };
/** What shows when an engine's error, or a value that was never checked, reaches a message. */
const RAW_WORDS =
  /\[object Object\]|Cannot (?:read|convert)|is not (?:a function|iterable)|call stack|\b(?:undefined|NaN|Infinity)\b|∞/;

/** Throws at a number that is not finite, anywhere in a result. */
function checkFinite(value, path = "result") {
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

async function outcomeOf(read, files) {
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

const peak_mb = () => process.resourceUsage().maxRSS / 1024;

async function attempt({ name, read }, files) {
  parentPort.postMessage({ input: { name, files } });
  const [cpu, before_mb] = [process.cpuUsage(), peak_mb()];
  const result = await outcomeOf(read, files);
  const { user, system } = process.cpuUsage(cpu);
  const [spent_s, grown_mb] = [(user + system) / 1e6, peak_mb() - before_mb];
  if (spent_s > slow_s) result.fault ??= `Slow: ${name} took ${spent_s.toFixed(1)} s`;
  if (grown_mb > MOST_GROWTH_MB) result.fault ??= `Greedy: ${name} took ${grown_mb.toFixed(0)} MB`;
  parentPort.postMessage(result);
  return result;
}

const { SEEDS } = await import(`./targets/${target}.js`);
const readers = Object.entries(SEEDS).map(([name, { files, read }]) => {
  const entries = Object.entries(files).map(([file, content]) => [
    file,
    Buffer.from(content.constructor === Object ? JSON.stringify(content) : content),
  ]);
  return { name, read, pool: [Object.fromEntries(entries)], seen: new Set() };
});

async function explore() {
  // A seed that is refused would leave its reader's inner parts untried.
  for (const { read, pool } of readers) checkFinite(await read(pool[0]));
  const random = seeded(seed);
  for (let run = 0; run < runs && Date.now() < until_ms; run++) {
    const reader = readers[run % readers.length];
    const { pool, seen, latest = pool[0] } = reader;
    const pooled = pool[random.integer(0, pool.length - 1)];
    let files = [pool[0], pooled, latest, latest][random.integer(0, 3)];
    do files = mutateFiles(random, files);
    while (random.integer(0, 2) === 0);
    const { outcome } = await attempt(reader, files);
    const size = Object.values(files).reduce((sum, { length }) => sum + length, 0);
    if (outcome === undefined || size > MOST_POOLED.bytes) continue;
    if (outcome.startsWith("read ")) reader.latest = files;
    if (!seen.has(outcome) && pool.length < MOST_POOLED.inputs) pool.push(files);
    seen.add(outcome);
  }
}

await (replay
  ? attempt(
      readers.find(({ name }) => name === replay.name),
      replay.files,
    )
  : explore());

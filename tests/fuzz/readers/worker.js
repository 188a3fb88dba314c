// The fuzzing loop. An input with an outcome not seen before joins the pool, to be changed further.
// So is the latest that was accepted, which lets changes add up deep inside a reader.
import { parentPort, workerData } from "node:worker_threads";
import { seeded } from "../../support/seeded.js";
import { mutateFiles } from "./mutate.js";
import { outcomeOf } from "./outcome.js";
import { readersOf } from "./readers.js";

const { target, seed, runs, until_ms, slow_s, replay } = workerData;
const MOST_GROWTH_MB = 400;
const MOST_POOLED = { inputs: 300, bytes: 30_000 };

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

const readers = (await readersOf(target)).map((reader) => ({
  ...reader,
  pool: [reader.files],
  seen: new Set(),
}));

async function explore() {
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

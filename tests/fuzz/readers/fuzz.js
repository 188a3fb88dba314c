// Fuzzes the JavaScript readers on a thread, so that one which hangs or runs out of memory is caught.
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { serialize } from "node:v8";
import { Worker } from "node:worker_threads";
import { inRoot } from "../../../wasm/scripts/shell.js";

const HANG_MS = 60_000;

/** Faults from one line of code, or one reader's slowness, are of a kind. */
function kindOf(fault) {
  const site = /(?:wasm|web|node_modules)\/(?!api\/errors)\S+:\d+/.exec(fault)?.[0];
  return site ?? fault.split("\n")[0].replace(/\d+/g, "").slice(0, 60);
}

/**
 * Ends after `runs` inputs or `seconds`, or at a hang. The same seed gives the same inputs.
 * `slow_s` is the processor time that one input may take; `replay` is a fault's `input`, to try alone.
 */
export async function fuzz(
  target,
  { seed = 1, runs = Infinity, seconds = Infinity, slow_s = Infinity, replay },
) {
  const worker = new Worker(new URL("worker.js", import.meta.url), {
    workerData: { target, seed, runs, until_ms: Date.now() + 1000 * seconds, slow_s, replay },
    resourceLimits: { maxOldGenerationSizeMb: 1024, stackSizeMb: 1 },
  });
  const faults = new Map();
  const tally = { runs: 0, accepted: 0 };
  let input;
  const found = (fault) => faults.has(kindOf(fault)) || faults.set(kindOf(fault), { fault, input });
  const watchdog = setTimeout(() => {
    found(`Hang: ${input?.name}`);
    worker.terminate();
  }, HANG_MS);
  worker.on("message", (message) => {
    watchdog.refresh();
    input = message.input ?? input;
    if (message.input) tally.runs++;
    if (message.outcome?.startsWith("read ")) tally.accepted++;
    if (message.fault) found(message.fault);
  });
  await once(worker, "exit").catch((error) => found(String(error.stack)));
  clearTimeout(watchdog);
  return { ...tally, faults: [...faults.values()] };
}

/** Keeps a fault's input, and says how to try it again. */
export function save(target, label, input) {
  const file = `build/fuzz/${target}-${label}.input`;
  mkdirSync(inRoot("build/fuzz"), { recursive: true });
  writeFileSync(inRoot(file), serialize({ target, replay: input }));
  return `Try it again: node tests/fuzz/readers/main.js ${file}`;
}

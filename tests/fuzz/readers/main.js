// node tests/fuzz/readers/main.js TARGET SECONDS [SEED]   Fuzzes, and saves an input for each fault.
// node tests/fuzz/readers/main.js SAVED_FILE              Tries one again.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { say } from "../../../wasm/scripts/shell.js";
import { fuzz, save } from "./fuzz.js";

const SLOW_S = 3;

const [first, seconds, seed = Date.now() % 1e9] = process.argv.slice(2);
const { target, replay } = seconds ? { target: first } : deserialize(readFileSync(first));
const settings = { seed: Number(seed), seconds: Number(seconds), slow_s: SLOW_S, replay };
const { runs, accepted, faults } = await fuzz(target, settings);
for (const [index, { fault, input }] of faults.entries()) {
  const lines = fault.split("\n").slice(0, 5);
  say(`\n${input?.name}: ${lines.map((line) => line.slice(0, 200)).join("\n")}`);
  if (input && !replay) say(save(target, `${seed}-${index}`, input));
}
say(
  `${target}, seed ${seed}: ${runs} inputs, ${accepted} accepted, ${faults.length} kinds of fault`,
);
process.exitCode = faults.length > 0 ? 1 : 0;

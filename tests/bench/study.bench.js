// The whole `headland study` command, start-up and report included, with one job and with two.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { headland } from "../cli/headland.js";
import { figure, printTable } from "./measure.js";

const [SEEDS, SECONDS, ROUNDS, TARGET] = [400, 600, 2, 1.8];
const SCENARIO = { flow: { vehicles_per_hour: 1200 }, drivers: { reaction_s: 1.2 } };

const folder = mkdtempSync(join(tmpdir(), "headland-"));
const best_s = [Infinity, Infinity];
const tables = new Set();
try {
  writeFileSync(join(folder, "day.json"), JSON.stringify(SCENARIO));
  for (let round = 0; round < ROUNDS; round++) {
    for (const jobs of [1, 2]) {
      const out = `${round}-${jobs}`;
      const line = `study day.json --seeds 1..${SEEDS} --seconds ${SECONDS} --jobs ${jobs} --out ${out}`;
      const start_ms = performance.now();
      const { status, stderr } = headland(folder, line.split(" "));
      best_s[jobs - 1] = Math.min(best_s[jobs - 1], (performance.now() - start_ms) / 1000);
      assert.equal(status, 0, stderr);
      tables.add(readFileSync(join(folder, out, "runs.csv"), "utf8"));
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
assert.equal(tables.size, 1, "the number of jobs changed the rows");

console.log(`\nA study of ${SEEDS} runs of ${SECONDS} s on ACRE, best of ${ROUNDS}`);
printTable(
  best_s.map((time_s, index) => ({
    Jobs: index + 1,
    "Time (s)": figure(time_s),
    "Runs a minute": figure((60 * SEEDS) / time_s),
    "Speed-up": figure(best_s[0] / time_s),
  })),
);
const verdict = best_s[0] / best_s[1] >= TARGET ? "met" : "NOT met";
console.log(`\nThe target of ${TARGET} times is ${verdict}, on ${availableParallelism()} cores.`);

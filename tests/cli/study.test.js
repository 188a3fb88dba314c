import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { CALM, RISKY, ROAD } from "../support/study-scenarios.js";
import { headland, MAIN, scratchFolder } from "./headland.js";

const FILES = {
  "road/site.json": ROAD,
  "calm.json": { site: "road", ...CALM },
  "risky.json": { site: "road", ...RISKY },
};
const STUDY = "study calm.json risky.json --seeds 1..7 --seconds 60";

function succeed(folder, line) {
  const result = headland(folder, line.split(" "));
  assert.equal(result.status, 0, result.stderr);
  return result;
}
const read = (folder, out, name = "runs.csv") => readFileSync(join(folder, out, name), "utf8");
const journals = (out) =>
  existsSync(join(out, "finished"))
    ? readdirSync(join(out, "finished")).map((name) => join(out, "finished", name))
    : [];

let oneJob;
const rowsOfOneJob = (folder) =>
  (oneJob ??= succeed(folder, `${STUDY} --jobs 1 --out one`) && read(folder, "one"));

test("one job, two jobs and three shards give the same rows, and a link replays one", (t) => {
  const folder = scratchFolder(t, FILES);
  const expected = rowsOfOneJob(folder);
  const [header, ...rows] = expected
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  assert.equal(new Set(rows.map((row) => row[header.indexOf("state_hash")])).size, 14);
  succeed(folder, `${STUDY} --jobs 2 --out two`);
  assert.equal(read(folder, "two"), expected);

  for (const shard of [3, 1]) succeed(folder, `${STUDY} --shard ${shard}/3 --out part${shard}`);
  const early = headland(folder, "study --merge part1 part3 --out all".split(" "));
  assert.match(early.stderr, /4 of 14 runs are missing \(seeds 2, 5\)/);
  assert.deepEqual([early.status, existsSync(join(folder, "all"))], [1, false]);
  succeed(folder, `${STUDY} --shard 2/3 --out part2`);
  succeed(folder, "study --merge part2 part1 part3 part1 --out all");
  assert.equal(read(folder, "all"), expected);
  const report = read(folder, "all", "report.html");
  assert.equal(report, read(folder, "two", "report.html"));

  const [, link, hash] = /href="([^"]+)"><code>(\w+)/.exec(report);
  const { replay, state_hash } = JSON.parse(succeed(folder, `run ${link}`).stdout);
  assert.deepEqual([replay.status, state_hash], ["match", hash]);
  assert.match(succeed(folder, `${STUDY} --seeds 1..8 --out all`).stderr, /14 runs are already/);
  assert.ok(read(folder, "all").startsWith(expected));
});

test("a study that is killed, in the middle of a line, resumes to the same rows", async (t) => {
  const folder = scratchFolder(t, FILES);
  const line = "study calm.json risky.json --seeds 1..20 --seconds 240 --jobs 2 --out";
  const child = spawn(process.execPath, [MAIN, ...line.split(" "), "cut"], { cwd: folder });
  const ended = once(child, "exit");
  const out = join(folder, "cut");
  const hasRow = () => journals(out).some((file) => readFileSync(file, "utf8").includes("\n"));
  while (!hasRow() && child.exitCode === null) await setTimeout(2);
  child.kill("SIGKILL");
  await ended;
  appendFileSync(journals(out)[0], '0badc0de {"scenario":1,"seed":20,"conf');

  const kept = Number(/(\d+) runs are already/.exec(succeed(folder, `${line} cut`).stderr)[1]);
  assert.ok(kept > 0 && kept < 40, `${kept} runs were kept`);
  const logged = journals(out).map((file) => readFileSync(file, "utf8"));
  assert.equal(logged.join("").match(/\n/g).length, 40, "no run is done twice");
  succeed(folder, `${line} whole`);
  assert.equal(read(folder, "cut"), read(folder, "whole"));
});

const hasParallel = /GNU/.test(spawnSync("parallel", ["--version"]).stdout ?? "");
test(
  "GNU parallel runs shards into one folder",
  { skip: !hasParallel && "no GNU parallel" },
  (t) => {
    const folder = scratchFolder(t, FILES);
    const words = `${STUDY} --jobs 1 --shard {}/3 --out shared ::: 1 2 3`.split(" ");
    const options = {
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, PARALLEL_HOME: folder },
    };
    const result = spawnSync("parallel", ["-j3", "-q", process.execPath, MAIN, ...words], options);
    assert.equal(result.status, 0, result.stderr);
    succeed(folder, "study --merge shared --out shared");
    assert.equal(read(folder, "shared"), rowsOfOneJob(folder));
  },
);

test("different studies are never mixed, and bad input loses nothing", (t) => {
  const folder = scratchFolder(t, {
    ...FILES,
    "edited/calm.json": { site: "../road", ...CALM, weather: "wet" },
    "wrong.json": { site: "road", weather: "hot" },
    "mine/runs.csv": "my own notes",
    "odd/study.json": { id: "mine" },
  });
  const short = "--seeds 1..2 --seconds 1 --out";
  succeed(folder, `study calm.json ${short} out`);
  succeed(folder, `study risky.json ${short} other`);
  const before = read(folder, "out");
  for (const [line, status, message] of [
    [`edited/calm.json ${short} out`, 1, /another study \(the settings of calm differ/],
    [`calm.json ${short} out --seconds 2`, 1, /another study \(its runs last 1 s/],
    [`calm.json ${short} out --seeds 2..9`, 1, /holds seeds 1\.\.2/],
    ["--merge other --out out", 1, /another study \(its scenarios are calm/],
    ["--merge mine --out out", 1, /mine: has no study.json/],
    [`calm.json wrong.json ${short} new`, 1, /wrong.json: weather/],
    [`calm.json ${short} mine`, 1, /runs.csv: already exists/],
    [`calm.json ${short} odd`, 1, /study.json: was edited/],
    [`calm.json ${short} new --seeds 1..4000000000`, 1, /more than the 100000/],
    [`calm.json ${short} new --seeds 9..1`, 2, /--seeds needs the first and the last/],
    [`calm.json ${short} new --shard 0/3`, 2, /I from 1 to N/],
  ]) {
    const result = headland(folder, ["study", ...line.split(" ")]);
    assert.match(result.stderr, message, line);
    assert.deepEqual([result.status, result.stdout], [status, ""], line);
  }
  assert.deepEqual([read(folder, "out"), read(folder, "mine")], [before, "my own notes"]);
  assert.ok(!existsSync(join(folder, "new")));
});

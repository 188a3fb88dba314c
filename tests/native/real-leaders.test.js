import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { needsSharedData, sharedFile } from "../support/shared-data.js";
import { ORIGIN, straightHighway } from "../support/tiny-sites.js";

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));
const driver = {
  desired_speed_mps: 26.8,
  time_gap_s: 1.5,
  min_gap_m: 2,
  accel_mps2: 1,
  braking_mps2: 2,
};
const START_M = 100;
const skip = needsSharedData.skip || (spawnSync("sumo").error && "SUMO is not installed");

/** The records are 0.1 s apart, so every other tick lies between two of them. */
function readPairs() {
  const lines = readFileSync(sharedFile("traffic/ngsim_pairs.csv"), "utf8").trim().split("\n");
  const rows = lines.slice(1).map((line) => line.split(",").map(Number));
  return [...new Set(rows.map((row) => row[7]))].map((number) => {
    const own = rows.filter((row) => row[7] === number);
    const recorded = own.map((row) => [START_M + row[1], row[3]]);
    const between = (i) => recorded[i].map((value, k) => (value + recorded[i - 1][k]) / 2);
    return {
      start: [START_M + own[0][2], own[0][4]],
      leader: recorded.flatMap((state, i) => (i > 0 ? [between(i), state] : [state])),
      real: own.map((row) => START_M + row[2]),
    };
  });
}

function ourFollower({ start, leader }) {
  const roads = [{ name: "US52", points: [0, 0, 5000, 0], lane_offsets_m: [1.8] }];
  const cars = [start, leader[0]].map(([at_m, speed_mps]) => ({ at_m, speed_mps }));
  const scenario = { vehicles: false, workers: false, highway: { car: driver, cars } };
  const texts = [{ origin: ORIGIN, roads }, scenario].map((value) => JSON.stringify(value));
  const input = leader.map((state) => state.join(" ")).join("\n");
  const output = execFileSync(pathOf("../../build/native/follow_leader"), texts, { input });
  return String(output).trim().split("\n").map(Number);
}

const rms = (errors) => Math.hypot(...errors) / Math.sqrt(errors.length);

test("behind real leaders, the spacing error is within 10% of SUMO's IDM", { skip }, async (t) => {
  const pairs = readPairs();
  const [{ length_m }] = (await straightHighway(1000, [1.8])).simulate({ traffic: 1 }).agents();
  const input = JSON.stringify({ driver, length_m, pairs });
  const script = pathOf("../support/sumo_follow.py");
  const sumo = JSON.parse(execFileSync("python3", [script], { input, stdio: "pipe" }));
  const [ours, theirs] = [pairs.map(ourFollower), sumo].map((followers) =>
    pairs.map(({ real }, pair) => real.map((at_m, i) => followers[pair][2 * i] - at_m)),
  );
  const compare = (name, own, peer) => {
    t.diagnostic(`${name}: Headland ${rms(own).toFixed(2)} m, SUMO ${rms(peer).toFixed(2)} m`);
    assert.ok(rms(own) <= 1.1 * rms(peer), name);
  };
  assert.equal(pairs.length, 8);
  pairs.forEach((_, i) => compare(`pair ${i + 1}`, ours[i], theirs[i]));
  compare("all pairs", ours.flat(), theirs.flat());
});

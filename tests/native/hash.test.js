import assert from "node:assert/strict";
import { test } from "node:test";
import { loadSite } from "headland";
import { nativeHash } from "../support/native.js";

const acre = await loadSite("acre");

const RUNS = {
  "the defaults, before the first tick": [{}, 0],
  "the defaults": [{}, 6000],
  "overlapping pads beside the pond": [
    {
      edits: [
        { ring: [-330, -10, -270, -14, -265, 60], floor_m: 217.3 },
        { ring: [-255, 0, -215, 3, -220, 50], floor_m: 212, blend_cells: 9 },
        { kind: "raise", ring: [-330, -60, -280, -70, -300, 5], by_m: 1 },
      ],
    },
    100,
  ],
  "late drivers who collide on ice": [
    {
      flow: { vehicles_per_hour: 3000 },
      weather: "icy",
      drivers: { reaction_s: 2.5, sight_m: 40, occlusion: true },
    },
    2000,
  ],
  "an empty road": [{ traffic: 0 }, 100],
  "dense traffic with the largest seed": [{ seed: 2 ** 32 - 1, traffic: 200 }, 6000],
  "eager lane changes among trucks": [
    { seed: 7, traffic: 80, highway: { truck_share: 0.5, politeness: 0, change_pause_s: 1 } },
    6000,
  ],
  "settings with no short decimal form": [
    { traffic: 40, highway: { exponent: 3, car: { time_gap_s: 4 / 3, accel_mps2: Math.SQRT2 } } },
    3000,
  ],
};

for (const [name, [scenario, ticks]] of Object.entries(RUNS)) {
  test(`native code and WebAssembly give one hash: ${name}`, async () => {
    const sim = acre.simulate(scenario);
    sim.step(ticks);
    assert.equal(await nativeHash("acre", scenario, ticks), sim.hash());
  });
}

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { headland, MAIN, scratchFolder } from "./headland.js";

const terrain = { file: "ground.f32", cols: 2, rows: 2, cell_m: 10, x_m: 0, y_m: 0 };
const site = {
  "site.json": {
    origin: { lat: 40, lon: -87 },
    fields: [{ id: "=1+1", ring: [5, 0, 10, 0, 10, 10, 5, 10] }],
    terrain,
  },
  "surface_polygons.json": {
    polygons: [{ id: "R1", class: "gravel", priority: 1, ring: [0, 0, 400, 0, 400, 400, 0, 400] }],
  },
  "ground.f32": Float32Array.of(100, 110, 100, 110),
};

test("sample adds the ground and passes other columns through", (t) => {
  const input = 'class;x;y\n"a, b";1,5;2\n@c;7;7\ngap;;\nfar;-500;0\n';
  const { stdout, stderr } = headland(scratchFolder(t, site), ["sample", ".", "-"], input);
  assert.deepEqual(stdout.split("\n"), [
    "input_class,x,y,class,polygon,height_m,field",
    '"a, b",1.5,2,gravel,R1,101.5,',
    "'@c,7,7,field,,107,'=1+1",
    "gap,,,,,,",
    "far,-500,0,field,,100,",
    "",
  ]);
  assert.match(stderr, /1 row without coordinates[^]*1 of 3 points outside/);
});

test("rows stay with their answers across batches, and a closed pipe is quiet", async (t) => {
  const xs = Array.from({ length: 40_000 }, (_, at) => at % 5);
  const cwd = scratchFolder(t, { ...site, "p.csv": `x,y\n${xs.join(",1\n")},1` });
  const args = ["sample", ".", "p.csv"];
  const expected = xs.map((x) => `${x},1,${x < 4 ? "gravel,R1" : "field,"},${100 + x},`);
  assert.deepEqual(headland(cwd, args).stdout.trim().split("\n").slice(1), expected);

  const child = spawn(process.execPath, [MAIN, ...args], { cwd });
  child.stdout.once("data", () => child.stdout.destroy());
  assert.deepEqual(await Promise.all([text(child.stderr), once(child, "exit")]), ["", [0, null]]);
});

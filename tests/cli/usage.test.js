import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { headland, scratchFolder } from "./headland.js";

test("help and version", () => {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url)));
  assert.equal(headland(".", ["--version"]).stdout, `${version}\n`);
  assert.match(headland(".", ["--help"]).stdout, /serve[^]*sample[^]*run[^]*import/);
  assert.match(headland(".", ["run", "--help"]).stdout, /--seconds N/);
});

test("bad input gives a message, a failing status, no stack and no result", (t) => {
  const folder = scratchFolder(t, {
    "broken.json": '{\n "seed": 1,\n}',
    "points.csv": "x,y\n1,2\n3,far\n",
    "odd/site.json": { origin: { lat: 40, lon: -87 } },
    "odd/surface_polygons.json": { polygons: [{ class: "lava", ring: [0, 0, 9, 0, 9, 9] }] },
  });
  for (const [line, status, message] of [
    ["plough", 2, /unknown command "plough"/],
    ["run acre --secs 5", 2, /unknown option --secs/],
    ["run acre --seed -1", 2, /--seed must be a whole number/],
    ["run acre --every 0.07", 2, /multiple of/],
    ["import broken.json", 2, /--out DIR is needed/],
    ["run broken.json", 1, /broken.json: line 3, column 1/],
    ["run odd", 1, /surface_polygons.json.*lava/],
    ["run #v1.ZAAAAAAAAAAAAAA", 1, /cut off/],
    ["run acre --traffic 90000", 1, /traffic/],
    ["run acre --out points.csv", 1, /points.csv: is a file/],
    ["sample acre points.csv", 1, /points.csv: row 3, column "y"/],
    ["sample acre missing.csv", 1, /missing.csv: no such file/],
    ["import odd --out new", 1, /odd: is a folder/],
  ]) {
    const result = headland(folder, line.split(" "));
    assert.match(result.stderr, message, line);
    assert.doesNotMatch(result.stderr, /^\s+at /m, line);
    assert.deepEqual([result.status, result.stdout], [status, ""], line);
  }
});

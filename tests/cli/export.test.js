import assert from "node:assert/strict";
import { test } from "node:test";
import { headland, scratchFolder } from "./headland.js";

const terrain = { file: "ground.f32", cols: 3, rows: 2, cell_m: 16, x_m: 0, y_m: -100 };
const site = {
  "farm/site.json": { origin: { lat: 0, lon: 9 }, extent: [-10, -120, 50, 0], terrain },
  "farm/ground.f32": Float32Array.of(1, 2, 3, 4, 5, 6),
};
const exported = (t, line) =>
  headland(scratchFolder(t, site), ["export", "farm", ...line.split(" ")]);

// Heights are samples at pixels' centres; classes are cells that start at the extent's corner.
for (const [line, transform] of [
  ["--out h.png", "-8, 16, 0, 108, 0, -16"],
  ["--out h.raw --size 33", "-0.5, 1, 0, 100.25, 0, -0.5"],
  ["--out c.u8 --cell 4", "-10, 4, 0, 120, 0, -4"],
  ["--out c.tif --format classes", "-10, 1.524, 0, 120, 0, -1.524"],
]) {
  test(`export ${line} says where the raster lies`, (t) => {
    const { stdout, stderr } = exported(t, line);
    assert.ok(stdout.includes(`geotransform: ${transform}\n`), stdout);
    assert.match(stdout, /\+proj=tmerc \+lat_0=0 \+lon_0=9 \+k=1/);
    assert.equal(stderr, "");
  });
}

test("the first pixel is given in degrees", (t) => {
  // A degree of latitude at the equator is 110,574.3 m.
  assert.match(exported(t, "--out h.png").stdout, /latitude 0.00090437, longitude 9.00000000/);
});

test("an ending that belies the format is told", (t) => {
  assert.match(
    exported(t, "--format classes --out c.png").stderr,
    /c\.png is in the format classes/,
  );
});

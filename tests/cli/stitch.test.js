import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decode, encode } from "fast-png";
import { at, cut, gridOf, rawOf, roughGround, turnClockwise } from "../support/tiles.js";
import { headland, scratchFolder } from "./headland.js";

const hills = roughGround(65);
const ground = gridOf(65, 65, (col, row) => Math.round(40 * at(hills, col, row)));
const shape = { across: 2, cols: 33, shared: true };
const filesOf = (tiles) =>
  Object.fromEntries(tiles.map((tile) => [`in/${tile.name}.raw`, rawOf(tile)]));
const bytesIn = (folder, name) => new Uint8Array(readFileSync(join(folder, name)));

test("turned RAW tiles that agree give back their source, byte for byte", (t) => {
  const folder = scratchFolder(t, filesOf(cut(ground, shape).map(turnClockwise)));
  assert.match(
    headland(folder, ["stitch", "in", "--out", "a.raw"]).stderr,
    /better with --rotate -90/,
  );
  const args = ["stitch", "in", "--out", "a.raw", "--rotate", "-90", "--range", "-20,1700"];
  assert.match(headland(folder, args).stderr, /a\.raw: already exists/);
  const { stdout, stderr } = headland(folder, [...args, "--force"]);
  assert.equal(stderr, "");
  assert.match(stdout, /65 × 65 from 2 × 2 tiles.*\nNo seam needed mending/);
  assert.deepEqual(bytesIn(folder, "a.raw"), rawOf(ground));
});

test("seams are mended and reported, and a texture is written beside the heights", (t) => {
  const files = filesOf(cut(ground, shape, (tile) => (tile % 2) * 400));
  for (const [i, name] of Object.keys(files).entries()) {
    const data = new Uint8Array(3 * 4 * 4).fill(50 * i);
    files[name.replace(".raw", ".png")] = encode({ width: 4, height: 4, channels: 3, data });
  }
  const folder = scratchFolder(t, files);
  const { stdout } = headland(folder, [
    "stitch",
    ...Object.keys(files),
    "--out",
    "a.png",
    "--band",
    "6",
  ]);
  assert.match(stdout, /2 of 4 seams disagreed[^]*400\.00 levels before, 0\.00 after/);
  const { data } = decode(bytesIn(folder, "a.png"));
  assert.deepEqual(
    [26, 32, 38].map((col) => data[col] - at(ground, col, 0)),
    [0, 200, 400],
  );
  const texture = decode(bytesIn(folder, "a_texture.png"));
  assert.deepEqual([texture.width, texture.data[0], texture.data.at(-2)], [8, 0, 150]);
});

test("a mend that would pass white is held there, not wrapped", (t) => {
  const peak = gridOf(65, 33, (col) => (col === 28 ? 65535 : 60000));
  const folder = scratchFolder(t, filesOf(cut(peak, { ...shape, down: 1 }, (tile) => 5000 * tile)));
  const args = ["stitch", "in", "--out", "a.raw", "--band", "16", "--byte-order", "little"];
  assert.match(headland(folder, args).stderr, /33 mended samples passed black or white/);
  assert.equal(new Uint16Array(bytesIn(folder, "a.raw").buffer)[28], 65535);
});

test("bad input is named, and nothing is written", (t) => {
  const folder = scratchFolder(t, filesOf(cut(ground, shape).slice(0, 3)));
  for (const [args, status, message] of [
    [["in", "--out", "a.raw"], 1, /missing .*t_x1_y1\.raw/],
    [["in/none.raw", "--out", "a.raw"], 1, /none\.raw: no such file/],
    [["in", "--out", "a.txt"], 2, /ending in \.raw/],
    [["in", "--out", "a.raw", "--rotate", "45"], 2, /multiple of 90/],
  ]) {
    const result = headland(folder, ["stitch", ...args]);
    assert.match(result.stderr, message);
    assert.equal(result.status, status);
  }
  assert.deepEqual(readdirSync(folder), ["in"]);
});

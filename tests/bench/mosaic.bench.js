// Stitching beside a plain copy, its peak memory, and the hillshade beside gdaldem.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hillshadeOf, stitchTiles } from "headland";
import { MAIN } from "../cli/headland.js";
import { cut, gridOf, offsetAndTilt, rawOf, turnClockwise } from "../support/tiles.js";
import { figure, measure, printTable } from "./measure.js";

const SIDE = 4097;
const GRID_MB = (4 * SIDE * SIDE) / 1e6;
const waves = (i) => 4000 * Math.sin(i / 310) + 300 * Math.sin(i / 23) + 20 * Math.sin(i / 2.3);
const wave = Float32Array.from({ length: 3 * SIDE }, (_, i) => waves(i));
const ground = gridOf(
  SIDE,
  SIDE,
  (col, row) => 30000 + wave[col + 2 * row] + wave[SIDE + col - row],
);
const tiles = cut(ground, { across: 4, cols: 1025, shared: true }, offsetAndTilt(200, 1));

async function timeStitching() {
  const samples = tiles.length * 1025 ** 2;
  const copyInto = (whole) =>
    tiles.forEach(({ heights }, i) => whole.set(heights, i * heights.length));
  const [turned, used] = [tiles.map(turnClockwise), new Float32Array(samples)];
  const methods = {
    "Plain copy into a new array": () => copyInto(new Float32Array(samples)),
    "Plain copy into a used array": () => copyInto(used),
    stitchTiles: () => stitchTiles(tiles),
    "stitchTiles, turning each tile": () => stitchTiles(turned, { rotate_deg: -90 }),
  };
  const rows = [];
  let copy_ms;
  for (const [name, work] of Object.entries(methods)) {
    const { time_ms } = await measure(work);
    copy_ms ??= time_ms;
    rows.push({
      "4 × 4 tiles of 1,025²": name,
      ms: figure(time_ms),
      Copies: figure(time_ms / copy_ms),
    });
  }
  printTable(rows);
}

/** The most resident memory of the whole command. Linux carries `maxRSS` over from the parent. */
function peakMb(folder, args) {
  const script = `import { readFileSync } from "node:fs";
    process.on("exit", () => console.error(process.platform === "linux"
      ? /VmHWM:\\s*(\\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]
      : process.resourceUsage().maxRSS));`;
  const preload = `data:text/javascript,${encodeURIComponent(script)}`;
  const options = { cwd: folder, encoding: "utf8" };
  const { status, stderr } = spawnSync(
    process.execPath,
    ["--import", preload, MAIN, ...args],
    options,
  );
  if (status !== 0) throw new Error(stderr);
  return (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6;
}

function weighCommand(folder) {
  const names = tiles.map(({ name }) => `${name}.raw`);
  tiles.forEach((tile, i) => writeFileSync(join(folder, names[i]), rawOf(tile)));
  const idle = peakMb(folder, ["stitch", "--help"]);
  const peak = peakMb(folder, ["stitch", ...names, "--out", "whole.raw"]);
  const row = (name, mb) => ({
    "Peak memory": name,
    MB: figure(mb),
    "Output grids": figure(mb / GRID_MB),
  });
  printTable([row("headland stitch, RAW to RAW", peak), row("Less Node at rest", peak - idle)]);
}

async function timeHillshade(folder) {
  const own = await measure(() => hillshadeOf({ ...ground, cell_m: 30 }));
  const rows = [{ "Hillshade of 4,097²": "Headland, WebAssembly", ms: figure(own.time_ms) }];
  if (spawnSync("gdaldem", ["--version"]).error) {
    console.log("\ngdaldem is not installed, so the hillshade has no peer.");
    return printTable(rows);
  }
  const gdaldem = (side) => {
    const header = `ENVI\nsamples = ${side}\nlines = ${side}\nbands = 1\ndata type = 4\nbyte order = 0`;
    writeFileSync(
      join(folder, "in.hdr"),
      `${header}\nmap info = {Arbitrary, 1, 1, 0, 0, 30, 30}\n`,
    );
    writeFileSync(join(folder, "in.bin"), ground.heights.subarray(0, side * side));
    const args = ["hillshade", "-q", "-of", "ENVI", "in.bin", "out.bin"];
    return measure(() => execFileSync("gdaldem", args, { cwd: folder }));
  };
  const [start, whole] = [await gdaldem(3), await gdaldem(SIDE)];
  // GDAL keeps 0 for no data and leaves the border out.
  const theirs = readFileSync(join(folder, "out.bin"));
  if (theirs.some((shade, i) => shade > 0 && Math.abs(shade - own.result[i]) > 2)) {
    throw new Error("the hillshades differ");
  }
  const row = (name, time_ms) => ({ "Hillshade of 4,097²": name, ms: figure(time_ms) });
  printTable([
    ...rows,
    row("gdaldem hillshade", whole.time_ms),
    row("gdaldem, less its start-up", whole.time_ms - start.time_ms),
  ]);
}

const folder = mkdtempSync(join(tmpdir(), "headland-"));
try {
  await timeStitching();
  await timeHillshade(folder);
  weighCommand(folder);
} finally {
  rmSync(folder, { recursive: true });
}

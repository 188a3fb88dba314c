import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gdal, needsGdal } from "../support/gdal.js";
import { assertNear, ORIGIN, straightHighway } from "../support/tiny-sites.js";
import { headland, scratchFolder } from "./headland.js";

const lacks = (program) => spawnSync(program, ["--version"]).status !== 0;
const SCHEMA = join(process.env.SUMO_HOME ?? "/usr/share/sumo", "data/xsd/fcd_file.xsd");
const needsSumo = { skip: (lacks("sumo") || lacks("netconvert")) && "SUMO is not installed" };
const needsSchema = {
  skip: (lacks("xmllint") || !existsSync(SCHEMA)) && "xmllint or SUMO's schemas are not installed",
};

const read = (folder, name) => readFileSync(join(folder, name), "utf8");
function run(folder, ...args) {
  const { status, stdout, stderr } = headland(folder, ["run", ...args]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

const NORTHWARD = {
  "road/site.json": {
    origin: ORIGIN,
    roads: [{ name: "US52", points: [0, 0, 0, -1000], lane_offsets_m: [2] }],
  },
  "closing.json": {
    site: "road",
    vehicles: false,
    workers: false,
    highway: { cars: [{ at_m: 100 }, { at_m: 150, desired_speed_mps: 7 }] },
  },
};

test("a link that did not ask for conflicts gives them when replayed, and is still checked", (t) => {
  const folder = scratchFolder(t, NORTHWARD);
  const first = run(folder, "closing.json", "--seconds", "20");
  assert.equal(first.conflicts, undefined);
  const again = run(folder, first.link, "--conflicts", "--out", "out");
  assert.equal(again.replay.status, "match");
  assert.equal(again.conflicts, 1);
  assert.match(
    read(folder, "out/conflicts.csv"),
    /^begin_s,.*\n0,[\d.]+,[\d.]+,following,0,car,1,car,.*\n$/,
  );
  assert.match(
    headland(folder, ["run", "closing.json", "--out", "out", "--tracks", "gpx"]).stderr,
    /csv, geojson or fcd/,
  );
});

test("FCD has the front bumper, y north and a compass angle; GeoJSON breaks at the seam", async (t) => {
  const folder = scratchFolder(t, NORTHWARD);
  for (let i = 0; i < 2; i++)
    run(folder, "closing.json", "--seconds", "150", "--out", "out", "--tracks", "FCD, geojson");
  const [{ length_m }] = (await straightHighway(100, [2])).carModels;
  const [, x, y, angle] = / id="0" .*?x="(.*?)" y="(.*?)" .*?angle="(.*?)"/.exec(
    read(folder, "out/tracks.fcd.xml"),
  );
  assert.deepEqual([x, y, angle].map(Number), [2, 100 + length_m / 2, 0]);
  const { features } = JSON.parse(read(folder, "out/tracks.geojson"));
  assert.deepEqual(features.map(({ properties }) => properties.id).sort(), [0, 0, 1, 1]);
  for (const { geometry, properties } of features) {
    const latitudes = geometry.coordinates.map(([, lat]) => lat);
    assert.deepEqual(latitudes, latitudes.toSorted());
    assert.equal(latitudes.length, properties.times_s.length);
    assertNear(geometry.coordinates[0][0], ORIGIN.lon, 1e-4);
  }
});

test("SUMO's schema accepts a farm's FCD", needsSchema, (t) => {
  const folder = scratchFolder(t);
  run(folder, "acre", "--seconds", "120", "--out", ".", "--tracks", "fcd");
  assert.match(read(folder, "tracks.fcd.xml"), /type="worker"/);
  const { status, stderr } = spawnSync(
    "xmllint",
    ["--nonet", "--noout", "--schema", SCHEMA, "tracks.fcd.xml"],
    { cwd: folder, encoding: "utf8" },
  );
  assert.equal(status, 0, stderr);
});

test("GDAL reads the GeoJSON tracks", needsGdal, (t) => {
  const folder = scratchFolder(t, NORTHWARD);
  run(folder, "closing.json", "--out", ".", "--tracks", "geojson");
  assert.match(gdal(folder, "ogrinfo", "-so -al tracks.geojson"), /Line String\s+Feature Count: 2/);
});

test(
  "a car closing on a slow vehicle is within 10% of SUMO's own measures",
  needsSumo,
  async (t) => {
    const road = await straightHighway(3000, [1.8]);
    const [{ length_m }] = road.carModels;
    const offline = ["--xml-validation", "never"];
    const cwd = scratchFolder(t, {
      "n.xml": `<nodes><node id="a" x="0" y="0"/><node id="b" x="3000" y="0"/></nodes>`,
      "e.xml": `<edges><edge id="road" from="a" to="b" speed="50"/></edges>`,
    });
    execFileSync("netconvert", ["-n", "n.xml", "-e", "e.xml", "-o", "net.xml", ...offline], {
      cwd,
      stdio: "pipe",
    });
    for (const [gap_m, fast_mps, slow_mps] of [
      [60, 26.8, 6.7],
      [40, 26.8, 6.7],
      [45, 22, 2],
    ]) {
      const cars = [
        [100, fast_mps],
        [100 + length_m + gap_m, slow_mps],
      ];
      const vehicles = cars.map(
        ([at_m, speed], id) => `
      <vType id="t${id}" carFollowModel="IDM" length="${length_m}" maxSpeed="${speed}" speedDev="0" accel="1" decel="2" emergencyDecel="7.36" tau="1.5" minGap="2" delta="4"/>
      <vehicle id="${id}" type="t${id}" depart="0" departPos="${at_m}" departSpeed="${speed}" insertionChecks="none"><route edges="road"/></vehicle>`,
      );
      const routes = join(
        scratchFolder(t, { "r.xml": `<routes>${vehicles.join("")}</routes>` }),
        "r.xml",
      );
      const flags = `-n net.xml --end 40 --step-length 0.05 --step-method.ballistic --precision 4 --xml-validation.net never --xml-validation.routes never
      --device.ssm.explicit 0 --device.ssm.range 150 --device.ssm.file ${join(cwd, "ssm.xml")}`;
      execFileSync("sumo", ["-r", routes, ...flags.split(/\s+/), ...offline], {
        cwd,
        stdio: "pipe",
      });
      const log = read(cwd, "ssm.xml");
      const sim = road.simulate({
        vehicles: false,
        workers: false,
        conflicts: true,
        highway: { cars: cars.map(([at_m, desired_speed_mps]) => ({ at_m, desired_speed_mps })) },
      });
      sim.step(800);
      assert.equal(sim.conflicts().length, 1);
      assert.equal(log.match(/<conflict /g).length, 1);
      for (const [key, tag] of [
        ["min_ttc_s", "minTTC"],
        ["max_drac_mps2", "maxDRAC"],
      ]) {
        const theirs = Number(new RegExp(`<${tag} .*?value="(.*?)"`).exec(log)[1]);
        const ours = sim.conflicts()[0][key];
        t.diagnostic(`${gap_m} m, ${key}: ${ours.toFixed(3)} here, ${theirs.toFixed(3)} in SUMO`);
        assertNear(ours, theirs, theirs / 10, key);
      }
    }
  },
);

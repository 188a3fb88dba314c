import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import fc from "fast-check";
import { needsSharedData, sharedFile } from "../support/shared-data.js";
import { headland, scratchFolder } from "./headland.js";

test("the surveyed ACRE fields import and sample as Turf finds them", needsSharedData, (t) => {
  const survey = sharedFile("acre/acre_fields_2022.geojson");
  const { features } = JSON.parse(readFileSync(survey, "utf8"));
  const vertices = features.flatMap(({ geometry }) => geometry.coordinates[0]);
  // Within about 1 m and 100 m of the boundaries, where a wrong projection would show.
  const step = fc.noBias(fc.integer({ min: -1000, max: 1000 }));
  const near = fc.tuple(
    fc.noBias(fc.nat(vertices.length - 1)),
    step,
    step,
    fc.constantFrom(1e-8, 1e-6),
  );
  const points = fc
    .sample(near, { seed: 3, numRuns: 2000 })
    .map(([at, east, north, scale]) => [
      vertices[at][0] + east * scale,
      vertices[at][1] + north * scale,
    ]);
  const holders = points.map((point) =>
    features.findLast((each) => booleanPointInPolygon(point, each)),
  );
  assert.ok(holders.filter(Boolean).length > 500 && holders.filter((each) => !each).length > 500);

  const folder = scratchFolder(t, { "points.csv": `lon,lat\n${points.join("\n")}` });
  const sampled = (site, column) => {
    const rows = headland(folder, ["sample", site, "points.csv"]).stdout.trim().split("\n");
    return rows.slice(1).map((row) => row.split(",")[column]);
  };
  assert.match(
    headland(folder, ["import", survey, "--out", "fields"]).stdout,
    /105 fields.* 0 skipped/,
  );
  assert.deepEqual(
    sampled("fields", 5).map((id) => id.replace(/-\d$/, "")),
    holders.map((each) => each?.properties.Field ?? ""),
  );
  headland(folder, ["import", survey, "--out", "dirt", "--class", "dirt"]);
  assert.deepEqual(
    sampled("dirt", 2),
    holders.map((each) => (each ? "dirt" : "field")),
  );
});

test("import replaces a site only when forced, and leaves other files alone", (t) => {
  const lane = '{"type": "LineString", "coordinates": [[20.4, -33.9], [20.41, -33.9]]}';
  const folder = scratchFolder(t, {
    "lane.json": lane,
    "farm/site.json": "mine",
    "farm/notes.txt": "mine",
  });
  const read = (name) => readFileSync(join(folder, "farm", name), "utf8");
  const args = ["import", "lane.json", "--out", "farm", "--origin", "-33.9,20.4", "--name", "Home"];
  assert.match(headland(folder, args).stderr, /site.json: already exists.*--force/);
  assert.deepEqual(readdirSync(join(folder, "farm")), ["notes.txt", "site.json"]);
  assert.equal(read("site.json"), "mine");

  assert.equal(headland(folder, [...args, "--force"]).status, 0);
  const { name, origin, roads } = JSON.parse(read("site.json"));
  assert.deepEqual([name, origin, roads[0].points[0]], ["Home", { lat: -33.9, lon: 20.4 }, [0, 0]]);
  assert.equal(read("notes.txt"), "mine");
});

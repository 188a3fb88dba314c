import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadSite } from "headland";
import { scratchFolder } from "../cli/headland.js";
import { inRoot, output } from "./programs.js";

const { version } = JSON.parse(readFileSync(inRoot("package.json"), "utf8"));
const PROJECT = `cmake_minimum_required(VERSION 3.18)
project(my_program C)
find_package(headland 99 QUIET)
if(headland_FOUND)
  message(FATAL_ERROR "passed for version 99")
endif()
find_package(headland ${version} EXACT REQUIRED)
add_executable(my_program main.c headers.c)
target_link_libraries(my_program PRIVATE headland::headland)
`;

test("a C program finds the installed core, even moved, and gets the library's hash", async (t) => {
  const scenario = { seed: 7, traffic: 12 };
  const headers = readdirSync(inRoot("core/include/headland"));
  const folder = scratchFolder(t, {
    "CMakeLists.txt": PROJECT,
    "main.c": readFileSync(inRoot("tests/native/run_scenario.c")),
    "headers.c": headers.map((name) => `#include <headland/${name}>\n`).join(""),
    "scenario.json": scenario,
  });
  const run = (...words) => output(folder, ...words);
  await run("cmake", "--install", inRoot("build/native"), "--prefix", join(folder, "first"));
  renameSync(join(folder, "first"), join(folder, "moved"));
  await run("cmake", "-S", ".", "-B", "build", `-DCMAKE_PREFIX_PATH=${join(folder, "moved")}`);
  await run("cmake", "--build", "build");

  const site = ["site", "surface_polygons"].map((n) => inRoot(`examples/crossroads/${n}.json`));
  const hash = await run("build/my_program", ...site, "-", "-", "scenario.json", "200");
  const sim = (await loadSite("crossroads")).simulate(scenario);
  sim.step(200);
  assert.equal(hash.trim(), sim.hash());
});

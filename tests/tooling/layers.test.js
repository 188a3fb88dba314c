// The rules of docs/architecture.md, checked on the source text.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { inRoot } from "../../wasm/scripts/shell.js";

/** A folder of core/src may use those in earlier rows. */
const LAYERS = [
  ["base"],
  ["geom"],
  ["surface", "terrain", "roads"],
  ["site"],
  ["colour", "earthworks", "tillage"],
  ["ground", "crowd"],
  ["traffic", "farm"],
  ["trips", "player", "conflicts"],
  ["sim"],
  ["load"],
];

/** The same for wasm/, where "." is the package's entry. */
const LIBRARY_LAYERS = [
  ["base", "scripts"],
  ["platform"],
  ["api"],
  ["formats"],
  ["study", "."],
  ["cli"],
];

/** And for wasm/formats, where "." is the files that its folders share. */
const FORMAT_LAYERS = [
  ["."],
  ["csv", "farmstead", "heights"],
  ["export", "photo", "run-tracks", "tracks"],
  ["import", "mosaic"],
];

/** The same for web/src, where "*" is any other folder. */
const PAGE_LAYERS = [
  ["base"],
  ["ui", "sim", "jobs", "crowd"],
  ["map"],
  ["app"],
  ["drivers", "driving", "terrain", "export"],
  ["gallery"],
  ["*"],
  ["features"],
  ["main.js"],
];

const sources = (folder, ending) =>
  readdirSync(inRoot(folder), { recursive: true })
    .filter((name) => ending.test(name))
    .map((name) => ({
      path: `${folder}/${name}`,
      text: readFileSync(inRoot(folder, name), "utf8"),
    }));

/** The pattern's first group wherever it matches, which must be somewhere. */
function found(files, pattern) {
  const matches = files.flatMap(({ path, text }) =>
    [...text.matchAll(pattern)].map(([, name]) => ({ path, name })),
  );
  assert.ok(matches.length > 0, `nothing matches ${pattern}`);
  return matches;
}

const cSources = (folder) =>
  sources(folder, /\.[ch]$/).map(({ path, text }) => ({
    path,
    text: text.replace(/\/\*.*?\*\//gs, ""),
  }));

const core = cSources("core/src");
const headers = cSources("core/include");
const exported = cSources("wasm/exports");
const library = sources("wasm", /\.js$/);

const INCLUDE = /^#include "(.+)"/gm;
/** Of values, and of the types in comments. */
const IMPORT = /(?:\bfrom |\bimport\(|^import |new URL\()"([^"]+)"/gm;

const folderOf = (path) => path.split("/")[2];
const layerOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));
const mayUse = (path, folder) =>
  folder === folderOf(path) || layerOf(folder) < layerOf(folderOf(path));
const targetOf = ({ path, name }) => posix.join(posix.dirname(path), name);
const assertNone = (faults) => assert.deepEqual(faults, []);

test("every folder of the core is in a layer", () => {
  assert.deepEqual(readdirSync(inRoot("core/src")).sort(), LAYERS.flat().sort());
});

test("the core's includes follow the arrows", () => {
  const own = found(core, INCLUDE).filter(({ name }) => !name.startsWith("headland/"));
  assertNone(own.filter(({ path, name }) => name[0] === "." || !mayUse(path, posix.dirname(name))));
});

test("so do its calls, even those made through a public header", () => {
  const definitions = found(core, /^\w[^(;\n]*\b(hl_\w+)\([^;{]*\{/gm);
  const homes = new Map(definitions.map(({ path, name }) => [name, folderOf(path)]));
  const uses = found(core, /\b(hl_\w+)/g).filter(({ name }) => homes.has(name));
  assertNone(uses.filter(({ path, name }) => !mayUse(path, homes.get(name))));
});

test("no two of the core's types share a name", () => {
  const names = found([...core, ...headers], /^\} (hl_\w+);/gm).map(({ name }) => name);
  assertNone(names.filter((name, at) => names.indexOf(name) < at));
});

test("only load/ uses cJSON", () => {
  const users = found([...core, ...headers, ...exported], /(cJSON)/g);
  assertNone(users.filter(({ path }) => !path.startsWith("core/src/load/")));
});

test("the public headers and the exports include nothing private", () => {
  const included = found([...headers, ...exported], INCLUDE);
  assertNone(included.filter(({ name }) => !/^(headland\/)?\w+\.h$/.test(name)));
});

test("each export is called by the library, which calls nothing else", () => {
  const namesIn = (files, pattern) => [...new Set(found(files, pattern).map(({ name }) => name))];
  const calls = namesIn(sources("wasm/api", /\.js$/), /\bcall\.([a-z]\w*)/g);
  assert.deepEqual(calls.sort(), namesIn(exported, /^EXPORT\([^,]+,\s*(\w+)/gm).sort());
});

test("the page reaches the library only by the package's name", () => {
  const imports = found(sources("web/src", /\.js$/), IMPORT);
  assertNone(imports.filter((use) => use.name[0] === "#" || targetOf(use).startsWith("wasm/")));
});

test("the library imports nothing of the page", () => {
  assertNone(found(library, IMPORT).filter((use) => targetOf(use).startsWith("web/")));
});

/** The imports within a folder that go against its layers. */
function backwardImports(root, layers, files) {
  const partOf = (path) => posix.dirname(posix.relative(root, path)).split("/")[0];
  const rowOf = (path) => layers.findIndex((row) => row.includes(partOf(path)));
  assertNone(files.map(({ path }) => path).filter((path) => rowOf(path) < 0));
  return found(files, IMPORT).filter((use) => {
    const target = targetOf(use);
    if (use.name[0] !== "." || !target.startsWith(`${root}/`)) return false;
    assert.ok(existsSync(inRoot(target)), `${use.path} imports ${use.name}, which is not there`);
    return partOf(target) !== partOf(use.path) && rowOf(target) >= rowOf(use.path);
  });
}

test("the library's imports follow the arrows", () => {
  assertNone(backwardImports("wasm", LIBRARY_LAYERS, library));
});

test("so do those among the formats", () => {
  const formats = sources("wasm/formats", /\.js$/);
  const parts = formats.filter(({ path }) => path !== "wasm/formats/index.js");
  assertNone(backwardImports("wasm/formats", FORMAT_LAYERS, parts));
});

/** Imports of values, which a module needs before it runs. */
const STATIC_IMPORT = /^(?:import|export) [^;=]*?from "(\.[^"]+)"/gm;

test("the page's imports follow its layers", () => {
  const page = sources("web/src", /\.js$/).map(({ path, text }) => ({
    path,
    text: text.replace(/\/\*.*?\*\//gs, ""),
  }));
  const rankOf = (path) => {
    const rank = PAGE_LAYERS.findIndex((row) => row.includes(folderOf(path)));
    return rank < 0 ? PAGE_LAYERS.findIndex((row) => row.includes("*")) : rank;
  };
  const isUpward = (use) =>
    folderOf(targetOf(use)) !== folderOf(use.path) && rankOf(targetOf(use)) >= rankOf(use.path);
  const uses = found(page, /(?:\bfrom |\bimport\(|^import )"(\.[^"]+)"/gm);
  // Data imports nothing, so it lies below every layer.
  assertNone(uses.filter(({ name }) => !name.endsWith(".json")).filter(isUpward));
});

test("no module imports itself by way of others", () => {
  const modules = [...library, ...sources("web/src", /\.js$/)];
  const imports = found(modules, STATIC_IMPORT);
  const cleared = new Set();
  function visit(path, trail) {
    assert.ok(!trail.includes(path), [...trail, path].join(" → "));
    if (cleared.has(path)) return;
    for (const use of imports) if (use.path === path) visit(targetOf(use), [...trail, path]);
    cleared.add(path);
  }
  for (const { path } of modules) visit(path, []);
});

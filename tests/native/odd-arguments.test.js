import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { inRoot } from "../../wasm/scripts/shell.js";

const printed = (name) => String(execFileSync(inRoot("build/native/odd_arguments"), [name])).trim();

test("a graph with no links has none nearest to a point at infinity", () =>
  assert.equal(printed("link"), "-1"));

test("a control that is NaN is released, not put hard over", () =>
  assert.equal(printed("controls"), "0 0 50"));

test("freed trips are an empty list, so their scenario can still be freed", () =>
  assert.equal(printed("trips"), "0"));

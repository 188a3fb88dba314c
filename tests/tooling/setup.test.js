// The set-up scripts, run from a copy against a mock package manager.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

function scratchRepository(t) {
  const root = mkdtempSync(join(tmpdir(), "headland-setup-"));
  t.after(() => rmSync(root, { recursive: true }));
  cpSync(new URL("../../wasm/scripts", import.meta.url), join(root, "wasm/scripts"), {
    recursive: true,
  });
  for (const folder of ["bin", "input"]) mkdirSync(join(root, folder));
  const path = (name) => join(root, name);
  const write = (name, text) => writeFileSync(path(name), text, { mode: 0o755 });
  write("package.json", '{"type": "module"}');
  write("bin/sudo", '#!/bin/sh\nexec "$@"');
  const run = (source, env) =>
    new Promise((resolve) => {
      const options = { cwd: root, env: { PATH: path("bin"), ...env } };
      execFile(
        process.execPath,
        ["--input-type=module", "-e", source],
        options,
        (error, _, stderr) => resolve({ failed: Boolean(error), stderr }),
      );
    });
  const log = () => (existsSync(path("log")) ? readFileSync(path("log"), "utf8") : "");
  return { path, write, run, log };
}

const NEED_CMAKE = `
  import { script } from "./wasm/scripts/shell.js";
  import { requireTools } from "./wasm/scripts/system-tools.js";
  await script(() => requireTools(["cmake"]));`;
const WORKING_MANAGER = '#!/bin/sh\necho "$@" >> log; /bin/cp bin/sudo bin/cmake';

const STEP = `
  import { appendFileSync, writeFileSync } from "node:fs";
  import { setTimeout } from "node:timers/promises";
  import { whenStale } from "./wasm/scripts/stale.js";
  await whenStale({ name: "step", inputs: ["input"], output: "output" }, async () => {
    appendFileSync("log", "x");
    await setTimeout(100);
    writeFileSync("output", "");
    if (process.env.CRASH) process.exit(1);
  });`;

for (const [manager, expected] of Object.entries({
  "apt-get": "install -y --no-install-recommends cmake",
  dnf: "install -y cmake",
  pacman: "-S --needed --noconfirm cmake",
  brew: "install cmake",
})) {
  test(`a missing tool is announced and installed once with ${manager}`, async (t) => {
    const repository = scratchRepository(t);
    repository.write(`bin/${manager}`, WORKING_MANAGER);
    const { failed, stderr } = await repository.run(NEED_CMAKE);
    assert.equal(failed, false, stderr);
    assert.ok(stderr.includes(`${manager} ${expected}`), stderr);
    assert.ok(repository.log().endsWith(`${expected}\n`));
    assert.deepEqual(await repository.run(NEED_CMAKE), { failed: false, stderr: "" });
  });
}

test("when installing fails or is forbidden, one message gives the command", async (t) => {
  const repository = scratchRepository(t);
  const message = /Run this, then try again:\n {2}(sudo )?dnf install -y cmake\n$/;
  repository.write("bin/dnf", WORKING_MANAGER);
  const forbidden = await repository.run(NEED_CMAKE, { HEADLAND_NO_INSTALL: "1" });
  assert.match(forbidden.stderr, message);
  assert.equal(repository.log(), "");

  repository.write("bin/dnf", "#!/bin/sh\nexit 1");
  const refused = await repository.run(NEED_CMAKE);
  assert.match(refused.stderr, message);
  assert.ok(forbidden.failed && refused.failed);
});

test("a step runs once among rivals, and again only when a file changes", async (t) => {
  const { path, write, run, log } = scratchRepository(t);
  const changes = [
    () => write("input/a.c", "1"),
    () => write("input/a.c", "22"),
    () => rmSync(path("input/a.c")),
    () => rmSync(path("output")),
  ];
  for (const [index, change] of changes.entries()) {
    change();
    await Promise.all([run(STEP), run(STEP)]);
    assert.equal(log().length, index + 1);
  }
  await run(STEP);
  assert.equal(log().length, changes.length);
});

test("a step that died holding the lock is run again", async (t) => {
  const { run, log } = scratchRepository(t);
  assert.equal((await run(STEP, { CRASH: "1" })).failed, true);
  assert.equal((await run(STEP)).failed, false);
  assert.equal(log(), "xx");
});

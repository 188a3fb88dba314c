import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const MAIN = fileURLToPath(new URL("../../wasm/cli/main.js", import.meta.url));

/** A folder that holds these files until the test ends. Plain objects are written as JSON. */
export function scratchFolder(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "headland-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isJson = content.constructor === Object;
    writeFileSync(join(folder, name), isJson ? JSON.stringify(content) : content);
  }
  return folder;
}

/** Runs the command to its end. */
export const headland = (cwd, args, input) =>
  spawnSync(process.execPath, [MAIN, ...args], { cwd, input, encoding: "utf8", maxBuffer: 1e8 });

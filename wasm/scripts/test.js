// npm test [-- PATTERN...]   Runs the test files whose path holds a pattern; all by default.
import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { ROOT, chosenFiles, script } from "./shell.js";
import { build } from "./targets.js";

await script(async (args) => {
  const flags = args.filter((arg) => arg.startsWith("--"));
  const patterns = args.filter((arg) => !flags.includes(arg));
  const files = chosenFiles("tests", ".test.js", patterns);

  const inBrowser = files.some((file) => /^tests\/(browser|install)\//.test(file));
  const needsTypes = files.some((file) => file.startsWith("tests/install/"));
  await build(["web", "native", ...(needsTypes ? ["types"] : [])], inBrowser ? ["chromium"] : []);
  const runner = ["--test", "--test-reporter=spec", `--test-concurrency=${availableParallelism()}`];
  const { status } = spawnSync(process.execPath, [...runner, ...flags, ...files], {
    cwd: ROOT,
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
});

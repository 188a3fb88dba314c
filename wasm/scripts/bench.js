// npm run bench [-- PATTERN...]   Runs the benchmarks whose path holds a pattern; all by default.
import { spawnSync } from "node:child_process";
import { availableParallelism, cpus, totalmem } from "node:os";
import { ROOT, chosenFiles, script } from "./shell.js";
import { build } from "./targets.js";

await script(async (patterns) => {
  const files = chosenFiles("tests/bench", ".bench.js", patterns);
  await build(["wasm"]);
  console.log(
    `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ` +
      `${Math.round(totalmem() / 2 ** 30)} GiB, ${process.platform} ${process.arch}, ` +
      `Node ${process.versions.node}`,
  );
  // A process each, so that one benchmark's heap and compiled code cannot colour the next.
  for (const file of files) {
    const { status } = spawnSync(process.execPath, [file], { cwd: ROOT, stdio: "inherit" });
    if (status !== 0) process.exitCode = 1;
  }
});

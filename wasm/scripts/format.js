// npm run format   Rewrites every file in the project's style.
import { npmProgram } from "./npm-packages.js";
import { cFiles, run, script } from "./shell.js";
import { build } from "./targets.js";

await script(async () => {
  await build([], ["clang-format"]);
  run([...npmProgram("prettier"), "--write", "."]);
  run(["clang-format", "-i", ...cFiles()]);
});

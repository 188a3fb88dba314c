// npm run fuzz [-- PATTERN...]   Fuzzes the targets whose name holds a pattern; all by default.
import { copyFileSync, mkdirSync } from "node:fs";
import { basename } from "node:path";
import { SetupError, chosenFiles, inRoot, run, say, script, which } from "./shell.js";
import { buildFuzzer } from "./targets.js";

const SECONDS = process.env.HEADLAND_FUZZ_S ?? "600";
const FLAGS = ["-max_len=8000", "-timeout=60", "-print_final_stats=1", "-verbosity=0"];

await script(async (patterns) => {
  const seeds = chosenFiles("tests/fuzz/seeds", ".json", patterns);
  if (!which("clang")) {
    throw new SetupError("Fuzzing needs Clang with libFuzzer; on Debian, clang libclang-rt-dev.");
  }
  await buildFuzzer();
  for (const seed of seeds) {
    const target = basename(seed, ".json");
    const corpus = inRoot("build/fuzz/corpus", target);
    mkdirSync(corpus, { recursive: true });
    copyFileSync(inRoot(seed), inRoot(corpus, "seed"));
    say(`Fuzzing ${target} for ${SECONDS} s`);
    const own = [`-max_total_time=${SECONDS}`, `-artifact_prefix=build/fuzz/${target}-`, corpus];
    run(["build/fuzz/fuzz_guided", ...FLAGS, ...own], {
      env: { HEADLAND_FUZZ_TARGET: target },
      live: true,
    });
  }
});

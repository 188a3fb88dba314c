// npm run fuzz [-- PATTERN...]   Fuzzes the targets whose path holds a pattern; all by default.
import { copyFileSync, mkdirSync } from "node:fs";
import { basename } from "node:path";
import { filesUnder, inRoot, matching, run, say, script, SetupError, which } from "./shell.js";
import { build, buildFuzzer } from "./targets.js";

const SECONDS = process.env.HEADLAND_FUZZ_S ?? "600";
const FLAGS = [
  "-max_len=8000",
  "-timeout=60",
  "-print_final_stats=1",
  "-verbosity=0",
  "-entropic_scale_per_exec_time=1",
];

/** @param {string[]} seeds one for each of the core's targets */
async function fuzzCore(seeds) {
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
}

/** @param {string[]} files one for each target among the JavaScript readers */
async function fuzzReaders(files) {
  await build(["wasm"]);
  for (const file of files) {
    const target = basename(file, ".js");
    say(`Fuzzing the readers of ${target} for ${SECONDS} s`);
    run([process.execPath, "tests/fuzz/readers/main.js", target, SECONDS], { live: true });
  }
}

await script(async (patterns) => {
  const all = filesUnder("tests/fuzz/seeds", "tests/fuzz/readers/targets");
  const chosen = matching(all, patterns, "fuzz target");
  const [core, readers] = [".json", ".js"].map((ending) =>
    chosen.filter((file) => file.endsWith(ending)),
  );
  if (core.length > 0) await fuzzCore(core);
  if (readers.length > 0) await fuzzReaders(readers);
});

// npm run fuzz [-- PATTERN...]   Fuzzes the targets whose path holds a pattern; all by default.
import { copyFileSync, mkdirSync } from "node:fs";
import { basename } from "node:path";
import { filesUnder, inRoot, matching, run, say, script, SetupError, which } from "./shell.js";
import { build, buildFuzzer } from "./targets.js";

const SECONDS = process.env.HEADLAND_FUZZ_S ?? "600";
const HANG_S = 60;
const FLAGS = ["-print_final_stats=1", "-verbosity=0", "-entropic_scale_per_exec_time=1"];
/** Large, and needed by nothing else, so it is fetched here and is not among the locked packages. */
const JAZZER = { name: "@jazzer.js/core", version: "4.0.0", home: "build/fuzz/jazzer" };

/**
 * Makes a target's corpus folder, and gives libFuzzer's arguments.
 * @param {string} target
 */
function prepare(target) {
  const corpus = inRoot("build/fuzz/corpus", target);
  mkdirSync(corpus, { recursive: true });
  const flags = [...FLAGS, `-max_total_time=${SECONDS}`, `-artifact_prefix=build/fuzz/${target}-`];
  return { corpus, flags };
}

/** @param {string[]} seeds one for each of the core's targets */
async function fuzzCore(seeds) {
  if (!which("clang")) {
    throw new SetupError("Fuzzing needs Clang with libFuzzer; on Debian, clang libclang-rt-dev.");
  }
  await buildFuzzer();
  for (const seed of seeds) {
    const target = basename(seed, ".json");
    const { corpus, flags } = prepare(target);
    copyFileSync(inRoot(seed), inRoot(corpus, "seed"));
    say(`Fuzzing ${target} for ${SECONDS} s`);
    run(["build/fuzz/fuzz_guided", ...flags, "-max_len=8000", `-timeout=${HANG_S}`, corpus], {
      env: { HEADLAND_FUZZ_TARGET: target },
      live: true,
    });
  }
}

/** The command that starts Jazzer.js, which is libFuzzer for JavaScript, if it loads here. */
function findJazzer() {
  const { name, version, home } = JAZZER;
  const folder = inRoot(home, "node_modules", name);
  run(["npm", "install", "--prefix", home, "--no-audit", `${name}@${version}`]);
  try {
    run([process.execPath, "--require", folder, "--eval", "0"]);
    return [process.execPath, inRoot(folder, "dist/cli.js")];
  } catch {
    say("Jazzer.js does not load here (on Linux it needs glibc 2.38), so libFuzzer is left out.");
    return undefined;
  }
}

/** @param {string[]} files one for each target among the JavaScript readers */
async function fuzzReaders(files) {
  await build(["wasm"]);
  const jazzer = findJazzer();
  for (const file of files) {
    const target = basename(file, ".js");
    say(`Fuzzing the readers of ${target} by structure for ${SECONDS} s`);
    run([process.execPath, "tests/fuzz/readers/main.js", target, SECONDS], { live: true });
    if (!jazzer) continue;
    say(`Fuzzing the readers of ${target} with libFuzzer for ${SECONDS} s`);
    const { corpus, flags } = prepare(target);
    const options = [`--timeout=${1000 * HANG_S}`, "--disableBugDetectors=.*", "--", ...flags];
    run([...jazzer, "tests/fuzz/readers/guided.js", corpus, ...options, "-max_len=20000"], {
      env: { HEADLAND_FUZZ_TARGET: target },
      live: true,
    });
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

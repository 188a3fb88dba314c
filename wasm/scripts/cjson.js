// Finds cJSON's source, which the core compiles with settings of its own.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { SetupError, filesUnder, inRoot, run, say, which } from "./shell.js";
import { withLock } from "./stale.js";

const KEPT = inRoot("build", "cjson");

/** @param {string} folder */
const holdsCjson = (folder) => ["cJSON.c", "cJSON.h"].every((f) => existsSync(join(folder, f)));

/**
 * Copies the distribution's own APT sources into `folder`, as lists of source packages.
 * @param {string} folder
 */
function writeSourceLists(folder) {
  const lists = filesUnder("/etc/apt/sources.list", "/etc/apt/sources.list.d").filter((path) =>
    /^(sources|debian|ubuntu|official).*\.(list|sources)$/.test(basename(path)),
  );
  for (const path of lists) {
    const text = readFileSync(path, "utf8")
      .replace(/^deb-src\s.*$/gm, "")
      .replace(/^deb\s/gm, "deb-src ")
      .replace(/^Types:.*$/gm, "Types: deb-src");
    writeFileSync(join(folder, basename(path)), text);
  }
}

/** Fetches the distribution's patched cJSON. APT's state is private, so this needs no root. */
function fetchWithApt() {
  const work = mkdtempSync(join(tmpdir(), "headland-cjson-"));
  try {
    for (const folder of ["parts", "lists/partial", "cache", "source"]) {
      mkdirSync(join(work, folder), { recursive: true });
    }
    writeSourceLists(join(work, "parts"));
    const apt = [
      "apt-get",
      "-oDir::Etc::SourceList=/dev/null",
      `-oDir::Etc::SourceParts=${work}/parts`,
      `-oDir::State::Lists=${work}/lists`,
      `-oDir::Cache=${work}/cache`,
      "-oAcquire::Languages=none",
    ];
    const cwd = join(work, "source");
    run([...apt, "update"]);
    run([...apt, "source", "cjson"], { cwd });
    const unpacked = readdirSync(cwd).find((name) => holdsCjson(join(cwd, name)));
    if (!unpacked) throw new SetupError("APT's cjson source package holds no cJSON.c.");
    for (const file of ["LICENSE", "cJSON.h", "cJSON.c"]) {
      cpSync(join(cwd, unpacked, file), join(KEPT, file));
    }
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** The folder for CMake's HEADLAND_CJSON_DIR; "" leaves CMake to download the pinned release. */
export async function cjsonFolder() {
  const given = process.env.HEADLAND_CJSON_DIR;
  if (given) {
    if (holdsCjson(given)) return resolve(given);
    throw new SetupError(`HEADLAND_CJSON_DIR is ${given}, which lacks cJSON.c or cJSON.h.`);
  }
  await withLock("cjson", () => {
    if (holdsCjson(KEPT) || !which("apt-get") || !which("dpkg-source")) return;
    say("Fetching cJSON's source with apt-get");
    try {
      fetchWithApt();
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      say(`${error.message}\nCMake will download cJSON instead; or set HEADLAND_CJSON_DIR.`);
    }
  });
  return holdsCjson(KEPT) ? KEPT : "";
}

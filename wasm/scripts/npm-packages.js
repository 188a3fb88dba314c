import { existsSync, readFileSync } from "node:fs";
import { inRoot, run, say } from "./shell.js";
import { withLock } from "./stale.js";

/**
 * @param {string} lockfile
 * @returns {Record<string, {version?: string, optional?: boolean}>} keyed by folder
 */
function packagesIn(lockfile) {
  const path = inRoot(lockfile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/** npm records what it installed in node_modules/.package-lock.json. */
function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([folder, { version, optional }]) =>
      folder === "" || optional || installed[folder]?.version === version,
  );
}

/** Installs the locked npm packages unless they are there already. */
export async function requireNpmPackages() {
  if (isInstalled()) return;
  await withLock("npm", () => {
    if (isInstalled()) return;
    say("Installing npm packages");
    run(["npm", "install", "--no-save", "--include=dev", "--no-audit"], { live: true });
  });
}

/**
 * The command that runs an installed package's program.
 * @param {string} name
 */
export const npmProgram = (name) => [process.execPath, inRoot("node_modules", ".bin", name)];

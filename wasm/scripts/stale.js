// Decides what needs doing again, and keeps two processes from doing it at once.
import { createHash } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { filesUnder, inRoot, say } from "./shell.js";

const LOCK_POLL_MS = 200;

/** @param {unknown} error */
const codeOf = (error) => /** @type {NodeJS.ErrnoException} */ (error).code;

/** @param {string} path */
function textOf(path) {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/**
 * Takes the lock if it is free. A link appears with its content, so a lock always names its holder.
 * @param {string} path
 */
function tryLock(path) {
  const claim = `${path}.${process.pid}`;
  writeFileSync(claim, String(process.pid));
  try {
    linkSync(claim, path);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    return false;
  } finally {
    rmSync(claim);
  }
}

/**
 * Runs `work` while no other process runs work of this name. A dead holder's lock is taken over.
 * @param {string} name
 * @param {() => void | Promise<void>} work
 */
export async function withLock(name, work) {
  const path = inRoot("build", `${name}.lock`);
  mkdirSync(inRoot("build"), { recursive: true });
  for (let tries = 0; !tryLock(path); tries++) {
    const holder = textOf(path);
    if (holder === undefined) continue;
    if (!isRunning(Number(holder))) rmSync(path, { force: true });
    else if (tries === 0) say(`Waiting for process ${holder}, which holds ${path}`);
    await sleep(LOCK_POLL_MS);
  }
  try {
    await work();
  } finally {
    rmSync(path, { force: true });
  }
}

/**
 * Changes when a file under these paths is added, removed, renamed or written.
 * @param {string[]} paths
 */
function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const file of filesUnder(...paths)) {
    const stats = statSync(inRoot(file), { throwIfNoEntry: false });
    hash.update(`${file}\0${stats?.size}\0${stats?.mtimeMs}\n`);
  }
  return hash.digest("hex");
}

/**
 * Runs `work` unless `output` exists and `inputs` are as they were when it last succeeded.
 * @param {{name: string, inputs: string[], output: string}} step
 * @param {() => void | Promise<void>} work
 */
export async function whenStale({ name, inputs, output }, work) {
  const stamp = inRoot("build", `${name}.stamp`);
  const isFresh = () => existsSync(inRoot(output)) && textOf(stamp) === fingerprint(inputs);
  if (isFresh()) return;
  await withLock(name, async () => {
    if (isFresh()) return;
    // Taken first, so that a file saved during the work leaves the step stale.
    const before = fingerprint(inputs);
    rmSync(stamp, { force: true });
    await work();
    writeFileSync(stamp, before);
  });
}

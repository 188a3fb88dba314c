import { rmSync } from "node:fs";
import { lstat, mkdir, open, rename, rmdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { HeadlandError } from "../api/errors.js";

/** @typedef {Uint8Array | string | Iterable<string>} Content an iterable is written as it is made */

const SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/**
 * @param {string} path
 * @param {string} start
 */
async function startsWith(path, start) {
  const file = await open(path);
  try {
    const wanted = Buffer.from(start);
    const { buffer } = await file.read(Buffer.alloc(wanted.length));
    return wanted.equals(buffer);
  } finally {
    await file.close();
  }
}

/**
 * @param {string} path
 * @param {boolean} force
 * @param {string} [ownHeader]
 */
export async function checkFree(path, force, ownHeader) {
  const existing = await lstat(path).catch(() => null);
  if (!existing) return;
  if (existing.isDirectory()) {
    throw new HeadlandError("invalid", "is a folder; choose another --out", { file: path });
  }
  if (force || (ownHeader && existing.isFile() && (await startsWith(path, ownHeader)))) return;
  const reason = "already exists; choose another --out, or add --force to replace it";
  throw new HeadlandError("invalid", reason, { file: path });
}

/**
 * Removes the empty folders from `folder` up to `top`.
 * @param {string} folder
 * @param {string} top
 */
async function removeEmpty(folder, top) {
  for (let path = resolve(folder); path.startsWith(resolve(top)); path = dirname(path)) {
    await rmdir(path).catch(() => {});
  }
}

/**
 * Writes files into a folder, in order, under temporary names until all are complete.
 * @param {string} folder
 * @param {Record<string, Content>} files
 * @param {{force: boolean, ownHeaders?: Record<string, string>}} options a file that starts with
 *   its own header is an earlier result of the same command, and is replaced without `force`
 */
export async function writeFolder(folder, files, { force, ownHeaders = {} }) {
  const names = Object.keys(files);
  for (const name of names) await checkFree(join(folder, name), force, ownHeaders[name]);
  const created = await mkdir(folder, { recursive: true });
  const partial = (/** @type {string} */ name) =>
    join(folder, dirname(name), `.${basename(name)}.${process.pid}.partial`);
  const discard = () => names.forEach((name) => rmSync(partial(name), { force: true }));
  const interrupt = (/** @type {NodeJS.Signals} */ signal) => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    for (const name of names) await mkdir(join(folder, dirname(name)), { recursive: true });
    for (const name of names) await writeFile(partial(name), files[name]);
    for (const name of names) await rename(partial(name), join(folder, name));
  } catch (error) {
    discard();
    if (created) await removeEmpty(folder, created);
    throw error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** npx must never fetch a package in place of one that is missing. */
export const OFFLINE = { ...process.env, npm_config_offline: "true", npm_config_yes: "false" };

/** Runs a program and gives what it printed. If it fails, the error holds all of its output. */
export async function output(cwd, program, ...args) {
  const options = { cwd, env: OFFLINE, maxBuffer: 1e8 };
  try {
    return (await promisify(execFile)(program, args, options)).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

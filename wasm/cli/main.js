#!/usr/bin/env node
import { readFile } from "node:fs/promises";
import { HeadlandError } from "../base/errors.js";
import { describeCommand, parseCommandLine, table, UsageError } from "./arguments.js";
import { describeSystemError, tell } from "./streams.js";

/** @type {Record<string, {summary: string, load: () => Promise<import("./arguments.js").Command>}>} */
const COMMANDS = {
  serve: { summary: "Open a site on the map", load: () => import("./commands/serve.js") },
  sample: {
    summary: "Add the ground to a CSV file of points",
    load: () => import("./commands/sample.js"),
  },
  run: { summary: "Simulate a site, scenario or link", load: () => import("./commands/run.js") },
  study: {
    summary: "Compare scenarios over many seeds",
    load: () => import("./commands/study.js"),
  },
  import: {
    summary: "Make a site from map, elevation and photo files",
    load: () => import("./commands/import.js"),
  },
  export: {
    summary: "Write a site, its classes, areas or heights for another program",
    load: () => import("./commands/export.js"),
  },
  publish: {
    summary: "Write a site and the page as a folder for any web host",
    load: () => import("./commands/publish.js"),
  },
  stitch: {
    summary: "Join height and texture tiles, mending their seams",
    load: () => import("./commands/stitch.js"),
  },
};

const overview = () =>
  [
    "Usage: headland COMMAND …",
    table(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary])),
    "headland COMMAND --help describes a command, and headland --version gives the version.",
  ].join("\n\n");

async function version() {
  return JSON.parse(await readFile(new URL("../../package.json", import.meta.url), "utf8")).version;
}

/** @param {string[]} words */
async function main([name, ...words]) {
  if (name === undefined) throw new UsageError(`no command given\n\n${overview()}`);
  if (name === "help" && words.length > 0) return main([words[0], "--help"]);
  if (["help", "--help", "-h"].includes(name)) return console.log(overview());
  if (["--version", "-v"].includes(name)) return console.log(await version());
  if (!Object.hasOwn(COMMANDS, name)) {
    throw new UsageError(`unknown command "${name}"\n\n${overview()}`);
  }
  const { summary, load } = COMMANDS[name];
  const command = await load();
  if (words.includes("--help") || words.includes("-h")) {
    return console.log(describeCommand(summary, command));
  }
  const { operands, flags } = parseCommandLine(name, command, words);
  await command.run(operands, flags);
}

/**
 * Only a fault in Headland itself is left to print its stack.
 * @param {unknown} error
 */
function report(error) {
  const isExpected = error instanceof HeadlandError || error instanceof UsageError;
  const message = isExpected ? error.message : describeSystemError(error);
  if (!message) throw error;
  tell(`headland: ${message}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}

process.stdout.on("error", (error) => {
  // A reader such as `head` has all that it wants.
  if (error.code !== "EPIPE") report(error);
  process.exit();
});
process.stderr.on("error", () => {});

await main(process.argv.slice(2)).catch(report);

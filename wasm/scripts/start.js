// npm start [-- ARGS]   Sets up, builds, then becomes `headland serve ARGS`.
import { pathToFileURL } from "node:url";
import { inRoot, script } from "./shell.js";
import { build } from "./targets.js";

await script(async (args) => {
  await build(["web"]);
  // npm moves to the package's folder, but a site's path is meant from where it was typed.
  process.chdir(process.env.INIT_CWD ?? ".");
  const command = inRoot("wasm/cli/main.js");
  process.argv = [process.execPath, command, "serve", ...args];
  await import(pathToFileURL(command).href);
});

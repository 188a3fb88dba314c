// npm runs this when another project installs Headland from git or from a folder: nothing built is
// committed, so it is built then. `npm install` inside a checkout also runs it, and builds nothing.
import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { ROOT, script } from "./shell.js";
import { build } from "./targets.js";

const typedIn = realpathSync(process.env.INIT_CWD ?? ".");
if (!join(typedIn, sep).startsWith(ROOT)) await script(() => build(["web", "types"]));

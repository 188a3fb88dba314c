// node wasm/scripts/build.js [wasm|web|native|types]...   Builds what is stale; all by default.
import { script } from "./shell.js";
import { TARGET_NAMES, build } from "./targets.js";

await script((names) => build(names.length > 0 ? names : TARGET_NAMES));

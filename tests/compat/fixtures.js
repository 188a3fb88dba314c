// What released versions made. Add to these files; never regenerate or edit what is in them.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const fixturePath = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
export const fixture = (name) => JSON.parse(readFileSync(fixturePath(name), "utf8"));

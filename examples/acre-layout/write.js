// Rewrites examples/acre from the layout: node examples/acre-layout/write.js
import { writeFile } from "node:fs/promises";
import { layOutAcre } from "./site.js";
import { shrinkPng } from "./small-png.js";

for (const [name, plain] of Object.entries(await layOutAcre())) {
  const bytes = name.endsWith(".png") ? await shrinkPng(plain) : plain;
  await writeFile(new URL(`../acre/${name}`, import.meta.url), bytes);
  console.log(`examples/acre/${name}: ${bytes.length} bytes`);
}

// Rewrites examples/acre from the layout: node examples/acre-layout/write.js
import { writeFile } from "node:fs/promises";
import { layOutAcre } from "./site.js";

for (const [name, bytes] of Object.entries(await layOutAcre())) {
  await writeFile(new URL(`../acre/${name}`, import.meta.url), bytes);
  console.log(`examples/acre/${name}: ${bytes.length} bytes`);
}

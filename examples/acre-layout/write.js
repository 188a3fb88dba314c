// Rewrites examples/acre from the layout: node examples/acre-layout/write.js
//
//   roads.js      courses, widths and surfaces; service points
//   fields.js     blocks, numbers and crops
//   farmstead.js  buildings, yards, the lot, lawns, pond, woods, the player's start
//   surfaces.js   priorities, US 52's cross-section
//   relief.js     swell, crowns, ditches
//   cars.js       vehicle models
//   site.js       note, credits, imagery, opening view
//
// A road that ends within 3 m of one listed before it is joined to it, and fields are trimmed back
// from roads, so moving a road moves the edges beside it.
import { writeFile } from "node:fs/promises";
import { layOutAcre } from "./site.js";
import { shrinkPng } from "./small-png.js";

for (const [name, plain] of Object.entries(await layOutAcre())) {
  const bytes = name.endsWith(".png") ? await shrinkPng(plain) : plain;
  await writeFile(new URL(`../acre/${name}`, import.meta.url), bytes);
  console.log(`examples/acre/${name}: ${bytes.length} bytes`);
}

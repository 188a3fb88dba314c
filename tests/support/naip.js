import { readdirSync, readFileSync } from "node:fs";
import { fromArrayBuffer } from "geotiff";
import { PROFILE_OF_CLASS, SURFACE_CLASSES } from "headland";
import { photoSite } from "./photo-sites.js";
import { sharedFile } from "./shared-data.js";
import { rectangle } from "./tiny-sites.js";

const SIDE = 256;
const SQUARE = 32;

const isTaught = (col, row) => (Math.floor(col / SQUARE) + Math.floor(row / SQUARE)) % 2 === 0;

async function bandsOf(name) {
  const tiff = await fromArrayBuffer(
    new Uint8Array(readFileSync(sharedFile(`naip/${name}`))).buffer,
  );
  return (await tiff.getImage()).readRasters();
}

/** A polygon for each run of one label along a row, wherever `isMapped`. */
function polygonsOf(mask, isMapped) {
  const polygons = [];
  for (let row = 0; row < SIDE; row++) {
    const labelAt = (col) => (col < SIDE && isMapped(col, row) ? mask[row * SIDE + col] : -1);
    for (let first = 0, col = 1; col <= SIDE; col++) {
      if (labelAt(col) === labelAt(first)) continue;
      const ring = rectangle(100 * first, 100 * row, 100 * col, 100 * (row + 1));
      if (labelAt(first) >= 0)
        polygons.push({ class: SURFACE_CLASSES[labelAt(first)], priority: 1, ring });
      first = col;
    }
  }
  return polygons;
}

/**
 * For each chip, the share of the other squares' pixels that a palette learned from alternate
 * squares labels right. The masks' six labels borrow the names of six surface classes.
 */
export async function naipScores(
  settings,
  isMapped = isTaught,
  isScored = (col, row) => !isTaught(col, row),
) {
  const scores = [];
  for (const name of readdirSync(sharedFile("naip")).filter((file) =>
    /^tile_\d+\.tif$/.test(file),
  )) {
    const [bands, [mask]] = await Promise.all([name, name.replace("tile", "mask")].map(bandsOf));
    const colourAt = (col, row) => [0, 1, 2].map((band) => bands[band][row * SIDE + col]);
    const site = await photoSite(SIDE, SIDE, colourAt, polygonsOf(mask, isMapped));
    const scored = [...mask.keys()].filter((at) => isScored(at % SIDE, Math.floor(at / SIDE)));
    const points = scored.flatMap((at) => [(at % SIDE) + 0.5, Math.floor(at / SIDE) + 0.5]);
    const { palette, entries } = site.coloursAt(points, site.learnPalette(settings));
    const right = scored.filter(
      (at, i) => palette[entries[i]].profile === PROFILE_OF_CLASS[SURFACE_CLASSES[mask[at]]],
    );
    scores.push(right.length / scored.length);
    site.dispose();
  }
  return scores;
}

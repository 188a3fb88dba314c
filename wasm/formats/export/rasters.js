import { CLASS_COLOURS } from "../../api/class-colours.js";
import { SURFACE_CLASSES } from "../../base/constants.js";
import { frameCrs } from "../crs.js";

/** @import {Writer} from "./index.js" */

const LEGEND = `Classes: ${SURFACE_CLASSES.map((name, index) => `${index} ${name}`).join(", ")}.`;

/** @param {ReturnType<import("../../api/site.js").Site["rasterize"]>} raster */
const notesOn = ({ cols, rows, cell_m, x_m, y_m }) => [
  `${cols} columns × ${rows} rows of ${cell_m} m, one byte a cell, north row first; the north-west corner is at x ${x_m} m, y ${y_m} m.`,
  LEGEND,
];

/** @type {Writer} */
export function writeBytes(site, { cell_m }) {
  const raster = site.rasterize({ cell_m });
  return { bytes: raster.data, notes: notesOn(raster) };
}

/** TIFF's palette: 256 reds, then the greens, then the blues, each of 16 bits. */
function colourMap() {
  const levels = new Uint16Array(3 * 256);
  SURFACE_CLASSES.forEach((name, index) => {
    for (let band = 0; band < 3; band++) {
      const hex = CLASS_COLOURS[name].slice(1 + 2 * band, 3 + 2 * band);
      levels[256 * band + index] = 257 * parseInt(hex, 16);
    }
  });
  return levels;
}

/** @type {(...request: Parameters<Writer>) => Promise<import("./index.js").Written>} */
export async function writeGeoTiff(site, options) {
  const { writeClassTiff } = await import("../heights/write-geotiff.js");
  const raster = site.rasterize({ cell_m: options.cell_m });
  const { x_m, y_m, cell_m } = raster;
  const georeference = {
    crs: frameCrs(site.origin),
    transform: [x_m, cell_m, 0, -y_m, 0, -cell_m],
  };
  return { bytes: await writeClassTiff(raster, colourMap(), georeference), notes: notesOn(raster) };
}

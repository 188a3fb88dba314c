import { contextOf } from "./viewport.js";

/** The shade that `site.hillshade` gives level ground. */
const LEVEL = 180;
/** Flat land is exaggerated until its shade varies by about this much. */
const WANTED_CONTRAST = 9;
const MOST_EXAGGERATION = 6;
/** Rounded heights alone move the shade this much, which would show as terraces. */
const ROUNDING = 1;

/** @param {Uint8Array} shade */
function contrastOf(shade) {
  let total = 0;
  for (const value of shade) total += Math.abs(value - LEVEL);
  return total / shade.length;
}

/**
 * Shadow as clear black and sunlight as clear white, to lay over any colour.
 * @param {Uint8Array} shade
 * @param {number} cols
 * @param {number} rows
 */
function shadeImage(shade, cols, rows) {
  const gain = Math.min(Math.max(WANTED_CONTRAST / contrastOf(shade), 0.8), MOST_EXAGGERATION);
  const image = new ImageData(cols, rows);
  for (let at = 0; at < shade.length; at++) {
    const light = shade[at] - LEVEL;
    if (light > 0) image.data[4 * at] = image.data[4 * at + 1] = image.data[4 * at + 2] = 255;
    image.data[4 * at + 3] = 90 * Math.tanh(((Math.abs(light) - ROUNDING) * gain) / 110);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: cols, height: rows });
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/**
 * @param {import("../app/types.js").Site} site
 * @returns {import("./site-tiles.js").Painter}
 */
export function reliefPainter(site) {
  const shade = site.hillshade();
  if (!shade || !site.terrain) return () => {};
  const { cols, rows, cell_m, x_m, y_m } = site.terrain;
  const image = shadeImage(shade, cols, rows);
  return (context, { scale }) => {
    context.save();
    // Cells many pixels wide would show as blotches.
    context.globalAlpha = Math.min(Math.max(5 / (cell_m * scale), 0.3), 1);
    context.drawImage(image, x_m - cell_m / 2, y_m - cell_m / 2, cols * cell_m, rows * cell_m);
    context.restore();
  };
}

import { near, shapesOf } from "../map/shapes.js";
import { canvasOf } from "../map/viewport.js";

/** @import {Earthworks, Edit} from "headland" */

export const CUT_RGB = [214, 72, 32];
export const FILL_RGB = [32, 104, 214];
const BARE_RGBA = [150, 116, 82, 235];
/** A move this deep is half as strong as the tint gets. */
const HALF_TINT_M = 0.5;

/**
 * @param {ReturnType<Earthworks["grid"]>} grid
 * @param {boolean} tinted false shows only the soil that a cut has bared
 */
function imageOf({ cols, rows, moves, stripped }, tinted) {
  const image = new ImageData(cols, rows);
  moves.forEach((move_m, at) => {
    if (tinted && Math.abs(move_m) > 0.001) {
      image.data.set(move_m < 0 ? CUT_RGB : FILL_RGB, 4 * at);
      image.data[4 * at + 3] = 50 + (170 * Math.abs(move_m)) / (Math.abs(move_m) + HALF_TINT_M);
    } else if (stripped[at]) {
      image.data.set(BARE_RGBA, 4 * at);
    }
  });
  return canvasOf(image);
}

/**
 * The edited cells that a box shows, or null.
 * @param {Earthworks} works
 * @param {readonly number[]} box
 */
function cellsIn(works, box) {
  const { x_m, y_m, cell_m } = works.grid({ col: 0, row: 0, cols: 0, rows: 0 });
  const [west, north, east, south] = box.map((side, at) => (side - (at % 2 ? y_m : x_m)) / cell_m);
  const parts = works.edits
    .map(({ window: { col, row, cols, rows } }) => [
      Math.max(col, Math.floor(west) - 1),
      Math.max(row, Math.floor(north) - 1),
      Math.min(col + cols, Math.ceil(east) + 2),
      Math.min(row + rows, Math.ceil(south) + 2),
    ])
    .filter((part) => part[0] < part[2] && part[1] < part[3]);
  if (!parts.length) return null;
  const [col, row] = [0, 1].map((at) => Math.min(...parts.map((part) => part[at])));
  const [endCol, endRow] = [2, 3].map((at) => Math.max(...parts.map((part) => part[at])));
  return { col, row, cols: endCol - col, rows: endRow - row };
}

/** @param {Edit} edit */
const ringsOf = ({ ring, holes }) => ({
  rings: [ring, ...(holes ?? [])].map((points) =>
    Float64Array.from(points.flatMap((point) => [point].flat().slice(0, 2))),
  ),
});

/**
 * @param {Earthworks} works
 * @param {Edit[]} edits
 * @param {{chosen: number, tinted: boolean}} look
 * @returns {import("../map/site-tiles.js").Painter}
 */
export function earthworksPainter(works, edits, { chosen, tinted }) {
  const outlines = shapesOf(edits.map(ringsOf));
  return (context, { box, scale }) => {
    const cells = cellsIn(works, box);
    if (!cells) return;
    const grid = works.grid(cells);
    const { cols, rows, cell_m, x_m, y_m } = grid;
    const image = imageOf(grid, tinted);
    context.drawImage(image, x_m - cell_m / 2, y_m - cell_m / 2, cols * cell_m, rows * cell_m);
    for (const outline of tinted ? near(outlines, box, 3 / scale) : []) {
      const isChosen = outline === outlines[chosen];
      outline.stroke(context, "#1d261f99", (isChosen ? 4.5 : 3) / scale);
      outline.stroke(context, isChosen ? "#f2c14e" : "#fff", (isChosen ? 2.5 : 1.2) / scale);
    }
  };
}

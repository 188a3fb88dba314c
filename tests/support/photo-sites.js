import { encode } from "fast-png";
import { siteWith } from "./tiny-sites.js";

/** RGBA pixels from a function of column and row, which may leave alpha out. */
export function paint(cols, rows, colourAt) {
  const rgba = new Uint8Array(4 * cols * rows).fill(255);
  for (let at = 0; at < cols * rows; at++) {
    rgba.set(colourAt(at % cols, Math.floor(at / cols)), 4 * at);
  }
  return rgba;
}

export const pngOf = (cols, rows, colourAt) =>
  encode({ width: cols, height: rows, data: paint(cols, rows, colourAt) });

/** A site whose photograph has 1 m pixels from the origin. Polygons are in centimetres. */
export const photoSite = (cols, rows, colourAt, polygons = [], keys = {}) =>
  siteWith(
    { orthophoto: { file: "photo.png", cols, rows, cell_m: 1, x_m: 0, y_m: 0 }, ...keys },
    { "photo.png": pngOf(cols, rows, colourAt), "surface_polygons.json": { polygons } },
  );

// Cutting a grid into tiles with known faults, written apart from the core's own turning.
import { seeded, times } from "./seeded.js";

export function gridOf(cols, rows, heightAt) {
  const heights = new Float32Array(cols * rows);
  for (let i = 0; i < heights.length; i++) heights[i] = heightAt(i % cols, Math.floor(i / cols));
  return { cols, rows, heights };
}

export const at = ({ cols, heights }, col, row) => heights[row * cols + col];

/** Waves from 200 cells long down to 4, of like steepness, so that it is rough at every scale. */
export function roughGround(side, seed = 1) {
  const { between } = seeded(seed);
  const waves = times(24, (i) => {
    const [length, heading] = [200 / 1.185 ** i, between(0, 7)];
    const [east, south] = [Math.cos, Math.sin].map((f) => (2 * Math.PI * f(heading)) / length);
    return { east, south, phase: between(0, 7), height: length ** 1.3 / 100 };
  });
  const sum = (x, y) => (total, w) =>
    total + w.height * Math.sin(w.east * x + w.south * y + w.phase);
  return gridOf(side, side, (x, y) => waves.reduce(sum(x, y), 500));
}

export const turnClockwise = (grid) => ({
  ...grid,
  ...gridOf(grid.rows, grid.cols, (col, row) => at(grid, row, grid.rows - 1 - col)),
});

export const mirror = (grid) => ({
  ...grid,
  ...gridOf(grid.cols, grid.rows, (col, row) => at(grid, grid.cols - 1 - col, row)),
});

/** `fault(tile, u, v)` is added to each; u and v run from 0 to 1 across the tile. */
export function cut(grid, { across, down = across, cols, rows = cols, shared }, fault = () => 0) {
  const common = Number(shared);
  return times(across * down, (tile) => {
    const [x, y] = [tile % across, Math.floor(tile / across)];
    const [west, north] = [x * (cols - common), y * (rows - common)];
    const heightAt = (col, row) =>
      at(grid, west + col, north + row) + fault(tile, col / (cols - 1), row / (rows - 1));
    return { name: `t_x${x}_y${y}`, west, north, ...gridOf(cols, rows, heightAt) };
  });
}

/** Each tile gets an offset and a tilt of its own, of up to `most`. */
export function offsetAndTilt(most, seed) {
  const { between } = seeded(seed);
  const planes = times(64, () => times(3, () => between(-most, most)));
  return (tile, u, v) => planes[tile][0] + planes[tile][1] * u + planes[tile][2] * v;
}

/** Little-endian, 16 bits. */
export const rawOf = ({ heights }) => new Uint8Array(Uint16Array.from(heights, Math.round).buffer);

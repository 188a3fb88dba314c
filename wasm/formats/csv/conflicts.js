import { runCell } from "./write.js";

const COLUMNS = /** @type {const} */ ([
  "begin_s",
  "end_s",
  "t_s",
  "type",
  "a",
  "a_kind",
  "b",
  "b_kind",
  "min_ttc_s",
  "max_drac_mps2",
  "pet_s",
  "a_speed_mps",
  "b_speed_mps",
  "x_m",
  "y_m",
]);

/** The first line of conflicts.csv. */
export const CONFLICTS_CSV_HEADER = `${COLUMNS.join(",")},lat,lon\n`;

/**
 * The whole of conflicts.csv. A measure that was never defined is an empty cell.
 * @param {import("../../api/conflicts.js").Conflict[]} conflicts as from `sim.conflicts()`
 */
export function conflictsCsv(conflicts) {
  const rows = conflicts.map(
    (row) =>
      `${COLUMNS.map((key) => runCell(row[key])).join(",")},${row.lat.toFixed(8)},${row.lon.toFixed(8)}\n`,
  );
  return CONFLICTS_CSV_HEADER + rows.join("");
}

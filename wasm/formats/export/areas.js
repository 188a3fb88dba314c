import { ACRE_M2, SURFACE_CLASSES } from "../../base/constants.js";
import { encodeText } from "../../base/text.js";
import { csvCells, csvNumber } from "../csv/write.js";

const HECTARE_M2 = 10_000;
/** Less than this would be written as 0. */
const LEAST_M2 = 0.0005;

/**
 * A row for each class in each field, then for the ground outside the fields.
 * @param {import("../../api/site.js").Site} site
 */
export function write(site) {
  const rows = site
    .areaByField()
    .flatMap(({ field, areas_m2 }) =>
      SURFACE_CLASSES.filter((name) => areas_m2[name] >= LEAST_M2).map((name) => [
        field?.id ?? "",
        field?.crop ?? "",
        name,
        csvNumber(areas_m2[name]),
        ...[HECTARE_M2, ACRE_M2].map((unit_m2) => (areas_m2[name] / unit_m2).toFixed(4)),
      ]),
    );
  const header = ["field", "crop", "class", "area_m2", "area_ha", "area_acres"];
  const text = `${[header, ...rows].map(csvCells).join("\n")}\n`;
  // Excel reads UTF-8 as such only after a byte-order mark, which plain ASCII does not need.
  const mark = /\P{ASCII}/u.test(text) ? "\uFEFF" : "";
  return {
    bytes: encodeText(mark + text),
    notes: ["Rows with no field are the ground outside all fields."],
  };
}

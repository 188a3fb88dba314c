import { LIMITS } from "headland";
import {
  button,
  dropdown,
  field,
  formOf,
  help,
  numberInput,
  submitButton,
} from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/**
 * @import {HeightSettings} from "headland"
 * @typedef {{layout?: boolean, place?: boolean, range: boolean, cell: boolean}} Lacks
 */

const GUESSES = { range_m: [0, 100], cell_m: 1 };
const SIDE = { min: 1, max: LIMITS.height_samples_a_side, placeholder: "From the file" };
const BYTE_ORDERS = [
  ["", "Work it out"],
  ["little", "Little-endian (Windows)"],
  ["big", "Big-endian (Mac)"],
];
const HEIGHT_UNITS = [
  ["", "The same as its grid"],
  ["m", "Metres"],
  ["ft", "Feet"],
  ["us-ft", "US survey feet"],
];

/** @param {HTMLElement[]} fields */
const row = (...fields) => h("div", { class: "row" }, ...fields);

/**
 * Asks for what a heightmap does not say of itself.
 * @param {string} name
 * @param {Lacks} lacks
 * @param {{settings?: HeightSettings, problem?: string}} [last] the try that failed
 * @returns {Promise<HeightSettings | null>} null if cancelled
 */
export async function askHeightSettings(name, lacks, { settings = {}, problem } = {}) {
  const { range_m = GUESSES.range_m, cell_m = GUESSES.cell_m } = settings;
  const measure = { step: "any", required: true };
  const [cols, rows] = [
    numberInput({ value: settings.cols, ...SIDE }),
    numberInput({ value: settings.rows, ...SIDE }),
  ];
  const [black, white] = range_m.map((value) => numberInput({ value, ...measure }));
  const cell = numberInput({ value: cell_m, ...measure, min: 0.001 });
  const order = dropdown(BYTE_ORDERS, settings.byte_order);
  const crs = h("input", { value: String(settings.crs ?? ""), placeholder: "Such as EPSG:26916" });
  const unit = dropdown(HEIGHT_UNITS, settings.height_unit);

  const form = formOf(
    { class: "stack" },
    () => dialog.close("load"),
    problem && h("p", { class: "form-problem", role: "alert" }, problem),
    help("The file leaves some of this unsaid. Any figure filled in is only a starting point."),
    lacks.range && row(field("Height of black, m", black), field("Height of white, m", white)),
    lacks.cell && field("Cell size, m", cell),
    lacks.place && field("Coordinate system, if it names none", crs),
    lacks.place && field("Heights are in", unit),
    lacks.layout && row(field("Columns", cols), field("Rows", rows)),
    lacks.layout && field("Byte order", order),
    h(
      "div",
      { class: "row end" },
      button("Cancel", () => dialog.close()),
      submitButton("Load", { primary: true }),
    ),
  );
  const dialog = showDialog(`Load ${name}`, form);
  form.querySelector("input")?.focus();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  if (dialog.returnValue !== "load") return null;
  return {
    cols: cols.valueAsNumber || undefined,
    rows: rows.valueAsNumber || undefined,
    byte_order: /** @type {HeightSettings["byte_order"]} */ (order.value || undefined),
    crs: crs.value.trim() || undefined,
    height_unit: /** @type {HeightSettings["height_unit"]} */ (unit.value || undefined),
    range_m: lacks.range ? [black.valueAsNumber, white.valueAsNumber] : undefined,
    cell_m: lacks.cell ? cell.valueAsNumber : undefined,
  };
}

import { formatNumber, formatQuantity, unitOf } from "../base/units.js";
import { button, facts, help, numberField } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/**
 * @import {Edit, EditReport} from "headland"
 * @import {UnitSystem} from "../base/units.js"
 */

/** The key that holds each kind's amount, and its label. */
const AMOUNTS = /** @type {const} */ ({
  pad: ["floor_m", "Floor"],
  raise: ["by_m", "Raise by"],
  lower: ["by_m", "Lower by"],
  level: ["height_m", "Level to"],
});

/** @param {Edit} edit */
export const kindOf = (edit) =>
  /** @type {keyof typeof AMOUNTS} */ (edit.kind?.trim().toLowerCase() ?? "pad");

/** @param {Edit} edit */
export const amountKeyOf = (edit) => AMOUNTS[kindOf(edit)][0];

/**
 * To a tenth of a millimetre, which keeps a link short and a hundredth of a foot exact enough.
 * @param {number} value_m
 */
const tidy = (value_m) => Number(value_m.toFixed(4));

/**
 * @param {UnitSystem} units
 * @param {{cut_m3: number, fill_m3: number}} volumes
 * @returns {[string, string][]}
 */
export function volumeRows(units, { cut_m3, fill_m3 }) {
  const decimals = Math.max(cut_m3, fill_m3) < 100 ? 1 : 0;
  const volume = (/** @type {number} */ m3) => formatQuantity(units, "volume", m3, decimals);
  const net = volume(Math.abs(fill_m3 - cut_m3));
  const haul = `${net} to ${fill_m3 > cut_m3 ? "bring in" : "haul away"}`;
  return [
    ["Cut", volume(cut_m3)],
    ["Fill", volume(fill_m3)],
    ["Balance", net === volume(0) ? "even" : haul],
  ];
}

/**
 * The settings and figures of one edit.
 * @param {import("../app/types.js").Store} store
 * @param {{change: (changes: Partial<Edit>) => unknown, balance: () => unknown}} actions
 */
export function editForm(store, { change, balance }) {
  /** @type {ReturnType<typeof amountKeyOf>} */
  let amountKey = "floor_m";
  /** @param {number | undefined} typed */
  const metres = (typed) => typed && tidy(typed * unitOf(store.state.units, "length").size);
  const amount = numberField({ required: true }, (typed) => change({ [amountKey]: metres(typed) }));
  const water = numberField({}, (typed) => change({ water_level_m: metres(typed) }));
  const blend = numberField({ min: 0, step: 1 }, (blend_cells) => change({ blend_cells }));
  const run = numberField({ min: 0.01, max: 1000 }, (run) => change({ slope: run && 1 / run }));
  const balancer = button("Balance cut and fill", balance);
  const figures = h("div", { id: "edit-figures", class: "stack", "aria-live": "polite" });
  const element = h(
    "div",
    { class: "stack" },
    h("div", { class: "row" }, amount.element, water.element),
    h("div", { class: "row" }, blend.element, run.element),
    balancer,
    figures,
  );

  /**
   * @param {Edit} edit
   * @param {EditReport} report
   * @param {number} cell_m
   */
  function show(edit, report, cell_m) {
    const { units } = store.state;
    const { size, symbol } = unitOf(units, "length");
    const length = (/** @type {number} */ m) => formatQuantity(units, "length", m, 2);
    const area = (/** @type {number} */ m2) => formatQuantity(units, "plot", m2, 0);
    const { water_level_m, smallest_blend_cells, blend_cells } = report;
    amountKey = amountKeyOf(edit);
    amount.show(`${AMOUNTS[kindOf(edit)][1]} (${symbol})`, (edit[amountKey] ?? NaN) / size);
    const reached = water_level_m === null ? "None" : formatNumber(water_level_m / size, 2);
    water.show(`Water level (${symbol})`, (edit.water_level_m ?? NaN) / size, reached);
    blend.show("Blend (cells)", edit.blend_cells ?? NaN, `Smallest: ${smallest_blend_cells}`);
    run.show("Side slope, 1 in", 1 / (edit.slope ?? 1 / 3));
    balancer.hidden = amountKey === "by_m";
    fill(
      figures,
      facts([
        ...volumeRows(units, report),
        ["Footprint", area(report.footprint_m2)],
        ["Mean ground before", length(report.mean_ground_m)],
        ["Blend width", length(blend_cells * cell_m)],
        ["Under water, skipped", report.submerged_m2 > 0 && area(report.submerged_m2)],
      ]),
      blend_cells < smallest_blend_cells &&
        help(`This blend leaves a step at the edge. It takes ${smallest_blend_cells} to meet it.`),
    );
  }
  return { element, show };
}

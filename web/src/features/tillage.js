import { changeScenario } from "../app/change-scenario.js";
import { formatDuration, formatNumber, formatQuantity, unitOf } from "../base/units.js";
import { checkbox, choices, facts, field, help, numberInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/**
 * @import {App, Simulation} from "../app/types.js"
 * @import {FieldWork} from "../map/paint-tillage.js"
 * @typedef {NonNullable<Simulation["scenario"]["tillage"]>} Errand
 */

const DEFAULT_PASSES = 5;
const DEFAULT_WIDTH_M = 3;

/**
 * Offers each field that a tractor can get to, and the scenario's own choice if it names several.
 * @param {HTMLSelectElement} select
 * @param {import("../app/types.js").Site | null} site
 * @param {Errand["fields"]} chosen
 */
function listFields(select, site, chosen) {
  const fields = site?.fields ?? [];
  // Where there are no roads, tractors start in the fields.
  const lists = fields
    .filter(({ reachable }) => reachable || !site?.roads.length)
    .map(({ id }) => [id]);
  const current = chosen?.map(String);
  const labels = new Map(
    [...lists, ...(current ? [current] : [])].map((ids) => [
      JSON.stringify(ids),
      ids.length === 1 ? `Field ${ids[0]}` : `${ids.length} fields`,
    ]),
  );
  fill(select, h("option", { value: "" }, "Empty fields"));
  for (const [value, label] of labels) select.append(h("option", { value }, label));
  select.value = current ? JSON.stringify(current) : "";
}

/** @param {App} app */
function addSettings(app) {
  const { store, panel } = app;
  const settings = () => /** @type {Errand} */ (store.state.scenario.tillage ?? {});
  const width_m = () => settings().implement_width_m ?? DEFAULT_WIDTH_M;
  // A width with no number of passes means the whole field.
  const passes = () => settings().passes ?? (settings().implement_width_m ? 0 : DEFAULT_PASSES);
  /** @param {Errand} changes */
  const change = (changes) =>
    changeScenario(app, { tillage: { ...settings(), ...changes } }, "Tillage was left as it was");

  const errand = choices(
    "Errand",
    [
      ["passes", "Five passes"],
      ["whole", "Whole field"],
    ],
    (choice) =>
      change({
        implement_width_m: width_m(),
        passes: choice === "whole" ? undefined : DEFAULT_PASSES,
      }),
  );
  const width = numberInput({
    min: 0,
    step: "any",
    required: true,
    title: "The implement's width",
  });
  const widthField = field("", width);
  width.addEventListener("change", () => {
    if (!width.reportValidity()) return;
    const { size } = unitOf(store.state.units, "length");
    const implement_width_m = Math.round(width.valueAsNumber * size * 1e4) / 1e4;
    void change({ implement_width_m, passes: passes() || undefined });
  });
  const where = h("select");
  where.addEventListener("change", () =>
    change({ fields: where.selectedIndex > 0 ? JSON.parse(where.value) : undefined }),
  );
  const unknown = checkbox(["Also till fields with no crop given"], false, (on) =>
    change({ unknown_crop: on || undefined }),
  );

  store.watch(["opening", "units"], ({ opening, site, units }) => {
    if (opening) return;
    const { size, symbol } = unitOf(units, "length");
    errand.select(passes() ? "passes" : "whole");
    const count = [0, DEFAULT_PASSES].includes(passes()) ? "Five" : passes();
    errand.element
      .querySelector("span")
      ?.replaceChildren(`${count} pass${count === 1 ? "" : "es"}`);
    widthField.firstElementChild?.replaceChildren(`Implement (${symbol})`);
    width.value = String(Number((width_m() / size).toFixed(2)));
    listFields(where, site, settings().fields);
    unknown.hidden = where.selectedIndex > 0 || !site?.fields.some(({ crop }) => !crop);
    /** @type {HTMLInputElement} */ (unknown.control).checked = Boolean(settings().unknown_crop);
  });
  panel.addSection(
    "farm",
    "Tillage",
    errand.element,
    h("div", { class: "row" }, field("Where", where), widthField),
    unknown,
    help("To time any one field, in reach of a road or not, choose it under Ground → Fields."),
  );
}

/**
 * The share of the implement's travel that lies behind it.
 * @param {FieldWork[]} works
 * @param {number[]} done_m
 */
function shareDone(works, done_m) {
  let [behind_m, all_m] = [0, 0];
  works.forEach(({ strips }, at) => {
    for (const { from_m, to_m } of strips) {
      behind_m += Math.min(Math.max((done_m[at] ?? 0) - from_m, 0), to_m - from_m);
      all_m += to_m - from_m;
    }
  });
  return all_m && behind_m / all_m;
}

/**
 * @param {FieldWork[]} works
 * @param {import("../base/units.js").UnitSystem} units
 */
function reportFacts(works, units) {
  /** @param {(report: FieldWork["report"]) => number} pick */
  const sum = (pick) => works.reduce((total, { report }) => total + pick(report), 0);
  const [field_m2, time_s] = [sum((r) => r.field_m2), sum((r) => r.time_s)];
  const area = (/** @type {number} */ m2) => formatQuantity(units, "area", m2, 2);
  /** @param {"covered_m2" | "missed_m2" | "doubled_m2"} key */
  function part(key) {
    const m2 = sum((r) => r[key]);
    return `${area(m2)} (${formatNumber((100 * m2) / field_m2, 1)}%)`;
  }
  return facts([
    ["Area", area(field_m2)],
    ["Covered", part("covered_m2")],
    ["Missed", part("missed_m2")],
    ["Doubled", part("doubled_m2")],
    ["Time", formatDuration(time_s)],
    ["Work rate", `${area((3600 * sum((r) => r.covered_m2)) / time_s)} an hour`],
    ["Field efficiency", `${formatNumber((100 * sum((r) => r.efficiency * r.time_s)) / time_s)}%`],
  ]);
}

/** @param {App} app */
function addReport({ store, panel }) {
  const picker = h("select", { "aria-label": "Field to report on" });
  const [progress, figures] = [h("span", { class: "help" }), h("div")];
  const section = panel.addSection(
    "farm",
    "Tillage report",
    h("div", { class: "row spread" }, picker, progress),
    figures,
    help(
      "The figures are for the finished plan, at assumed speeds, without the drive to the field.",
    ),
  );
  section.id = "tillage-report";
  /** @type {<Item>(items: Item[]) => Item[]} */
  const chosen = (items) => items.filter((_, at) => [0, at + 1].includes(picker.selectedIndex));

  function showProgress() {
    const { tillage, snapshot } = store.state;
    const share = shareDone(chosen(tillage), chosen(snapshot?.tilled_m ?? []));
    const text = `${Math.floor(100 * share + 1e-6)}% done`;
    if (progress.textContent !== text) progress.textContent = text;
  }
  function showFigures() {
    const { tillage, units } = store.state;
    if (tillage.length) fill(figures, reportFacts(chosen(tillage), units));
    showProgress();
  }
  store.watch(["tillage"], ({ tillage, site }) => {
    section.hidden = tillage.length === 0;
    const before = picker.value;
    const names = tillage.map(({ field }) => `Field ${site?.fields[field]?.id}`);
    fill(picker, ...["All worked fields", ...names].map((name) => h("option", {}, name)));
    picker.selectedIndex = names.indexOf(before) + 1;
  });
  picker.addEventListener("change", showFigures);
  store.watch(["tillage", "units"], showFigures);
  store.watch(["snapshot"], showProgress);
}

/**
 * How tractors work a field, and how well.
 * @param {App} app
 */
export function installTillage(app) {
  addSettings(app);
  addReport(app);
}

import { FOOT_M } from "headland";
import { reasonOf } from "../base/missing-code.js";
import { formatDuration, formatNumber, formatQuantity, unitOf } from "../base/units.js";
import { facts, help, numberField } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/**
 * How long one whole field takes. It is planned apart from the run, so neither its crop nor the
 * way to it matters.
 * @param {import("../app/types.js").App} app
 */
export function fieldTimer({ store, jobs }) {
  /** @type {import("headland").Field | undefined} */
  let field;
  let planning = new AbortController();
  const settings = { implement_width_m: 20 * FOOT_M, tilling_speed_mps: 2.5 };
  const boxes = /** @type {const} */ ([
    ["implement_width_m", "Width", "length"],
    ["tilling_speed_mps", "Speed", "speed"],
  ]).map(([key, name, quantity]) => {
    const unit = () => unitOf(store.state.units, quantity);
    const box = numberField({ min: 0.5, max: 200, required: true }, (typed = NaN) => {
      settings[key] = typed * unit().size;
      void plan();
    });
    store.watch(["units"], () =>
      box.show(`${name} (${unit().symbol})`, settings[key] / unit().size, "", 1),
    );
    return box.element;
  });
  const [heading, figures] = [h("h3"), h("div", { "aria-live": "polite" })];
  const element = h(
    "div",
    { id: "field-time", class: "stack", hidden: true },
    heading,
    h("div", { class: "row" }, ...boxes),
    figures,
    help("Passes and turns only, with no stops and no drive to the field. Real work takes longer."),
  );

  async function plan() {
    const { site, units } = store.state;
    planning.abort();
    const { signal } = (planning = new AbortController());
    element.hidden = !field;
    if (!field || !site?.fields.includes(field)) return;
    heading.textContent = `Time to work field ${field.id}`;
    fill(figures, help("Planning…"));
    try {
      const request = { files: site.files, field: field.index, settings };
      const report = await jobs.run("timeField", request, { signal });
      if (!report) return;
      if (!report.covered_m2) throw new Error("An implement this wide does not fit in the field.");
      const rate_m2 = (3600 * report.covered_m2) / report.time_s;
      const list = facts([
        ["Time", formatDuration(report.time_s)],
        ["Work rate", `${formatQuantity(units, "area", rate_m2)} an hour`],
        ["Covered", `${formatNumber(100 * report.coverage, 1)}%`],
      ]);
      fill(figures, list);
    } catch (error) {
      fill(figures, help(reasonOf(error)));
    }
  }
  store.watch(["units"], plan);

  /** @param {import("headland").Field | undefined} next */
  function choose(next) {
    field = next;
    void plan();
    if (field) element.scrollIntoView({ block: "nearest" });
  }
  return { element, choose, chosen: () => field };
}

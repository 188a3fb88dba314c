import "./study.css";
import { encodeLink, LIMITS, loadSite } from "headland";
import { runStudy, STUDY_LIMITS } from "headland/study";
import { cargoOf } from "../app/link-site.js";
import { locateSite } from "../app/site-address.js";
import { unitOf } from "../base/units.js";
import { button, field, formOf, help, numberInput, submitButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { studyResults } from "./results.js";
import { GALLERY, WHAT_IFS } from "./what-ifs.js";

/**
 * @import {App, Site} from "../app/types.js"
 * @import {Scenario} from "headland"
 */

const CHOICES = [...WHAT_IFS, ...GALLERY];

/**
 * The present scenario and what it is compared with, on sites that are the study's own, since
 * another may be opened while it runs.
 * @param {App} app
 * @param {((scenario: Scenario) => {name: string, scenario: Scenario}) | undefined} vary
 * @param {Map<string | undefined, Site>} sites is filled, for the caller to dispose of
 */
async function entriesFor({ store, config }, vary, sites) {
  const { site: shown, scenario: present } = store.state;
  if (!shown) throw new Error("No site is open.");
  const pair = [
    { name: String(present.name || "Present scenario"), scenario: present },
    ...(vary ? [vary(present)] : []),
  ];
  const entries = [];
  for (const { name, scenario } of pair) {
    const reference = scenario.site;
    const source = reference === present.site ? shown.files : await locateSite(String(reference));
    if (!source) throw new Error("Its site was not fetched.");
    const site = sites.get(reference) ?? (await loadSite(source));
    sites.set(reference, site);
    const link = new URL(location.href);
    const cargo = reference === undefined ? await cargoOf(shown, config) : null;
    link.hash = encodeLink({ scenario: { site: reference }, ...cargo });
    entries.push({ name, scenario, site, link: link.href });
  }
  return entries;
}

/** @param {App} app */
function comparisonFields({ store }) {
  const optionsOf = (/** @type {typeof CHOICES} */ list) =>
    list.map((choice) => h("option", { value: CHOICES.indexOf(choice) }, choice.label));
  const select = h(
    "select",
    {},
    h("optgroup", { label: "The same, but with" }, ...optionsOf(WHAT_IFS)),
    h("optgroup", { label: "From the gallery" }, ...optionsOf(GALLERY)),
    h("option", { value: -1 }, "Nothing"),
  );
  const detail = h("div", { class: "stack" });
  let input = numberInput();
  const chosen = () => /** @type {typeof CHOICES[0] | undefined} */ (CHOICES[Number(select.value)]);
  let unit = { size: 1, symbol: "" };
  function show() {
    const { amount, help: text = "Measures the present scenario alone." } = chosen() ?? {};
    if (!amount) return void fill(detail, help(text));
    const { label, quantity, value, min, max } = amount;
    unit = quantity ? unitOf(store.state.units, quantity) : { size: 1, symbol: "" };
    input = numberInput({
      value: Math.round(value / unit.size),
      min: Math.ceil(min / unit.size),
      max: Math.floor(max / unit.size),
      step: "any",
      required: true,
    });
    fill(detail, field(quantity ? `${label} (${unit.symbol})` : label, input), help(text));
  }
  select.addEventListener("change", show);
  store.watch(["units"], show);
  show();
  function variation() {
    const [choice, typed] = [chosen(), input.valueAsNumber];
    const [amount, text] = [Number((typed * unit.size).toFixed(4)), `${typed} ${unit.symbol}`];
    return choice && ((/** @type {Scenario} */ from) => choice.apply(from, amount, text));
  }
  return { elements: [field("Compare this scenario with", select), detail], variation };
}

/** @param {App} app */
export function studyPanel(app) {
  const comparison = comparisonFields(app);
  const seeds = numberInput({ value: 20, min: 2, max: STUDY_LIMITS.runs / 2, required: true });
  const seconds = numberInput({ value: 300, min: 1, max: LIMITS.run_s, required: true });
  const start = submitButton("Run study", { primary: true });
  /** @type {AbortController | null} */
  let running = null;
  const cancel = button("Cancel", () => running?.abort());
  const bar = h("progress", { "aria-label": "Study" });
  const status = h("p", { class: "help", role: "status" });
  const results = h("div", { class: "stack study-results" });

  /** @param {AbortController | null} controller */
  function setRunning(controller) {
    const hadFocus = document.activeElement === (controller ? start : cancel);
    running = controller;
    start.hidden = Boolean(controller);
    cancel.hidden = bar.hidden = !controller;
    if (hadFocus) (controller ? cancel : start).focus();
  }

  async function run() {
    const controller = new AbortController();
    /** @type {Map<string | undefined, Site>} */
    const sites = new Map();
    setRunning(controller);
    bar.removeAttribute("value");
    status.textContent = "Starting…";
    try {
      const study = await runStudy(await entriesFor(app, comparison.variation(), sites), {
        seeds: [1, seeds.valueAsNumber],
        seconds: seconds.valueAsNumber,
        signal: controller.signal,
        onProgress({ done, total, share }) {
          bar.value = share;
          const text = `${done} of ${total} runs`;
          if (status.textContent !== text) status.textContent = text;
        },
      });
      fill(results, ...studyResults(study));
      status.textContent = `${study.rows.length} runs done.`;
    } catch (error) {
      status.textContent = controller.signal.aborted ? "Cancelled." : "";
      if (!controller.signal.aborted) app.notices.error("The study could not be run", error);
    } finally {
      for (const site of sites.values()) site.dispose();
      setRunning(null);
    }
  }

  const form = formOf(
    { class: "stack study-form" },
    () => running || run(),
    ...comparison.elements,
    h("div", { class: "row" }, field("Seeds (runs each)", seeds), field("Run length (s)", seconds)),
    help("Both scenarios get the same seeds. Four times as many halve an interval."),
    h("div", { class: "row" }, start, cancel, bar, status),
  );
  setRunning(null);
  return [form, results];
}

import {
  describeEstimate,
  describeWorst,
  linksToRun,
  NOT_A_FORECAST,
  runsCsv,
  STUDY_MEASURES,
  studyReport,
  summariseStudy,
  worstRuns,
} from "headland/study";
import { button, help } from "../ui/controls.js";
import { download, h } from "../ui/dom.js";
import { repeatByCommand } from "./repeat.js";

/** @import {Estimate, ScenarioSummary, Study} from "headland/study" */

const WORST_A_SCENARIO = 2;

/**
 * @param {string} name
 * @param {Estimate} estimate
 * @param {boolean} isDifference
 */
function line(name, estimate, isDifference) {
  const { value, interval, verdict } = describeEstimate(estimate, isDifference);
  return h(
    "tr",
    { "data-verdict": verdict || undefined },
    h("th", { scope: "row" }, name, verdict && h("small", {}, verdict)),
    h("td", {}, value),
    h("td", {}, interval),
  );
}

/**
 * @param {typeof STUDY_MEASURES[number]} measure
 * @param {ScenarioSummary[]} summaries
 */
function table({ key, label, unit }, summaries) {
  if (key === "workers_struck" && summaries.every(({ means }) => means[key].mean === 0)) return [];
  const lines = summaries.flatMap(({ name, means, differences }) => [
    line(name, means[key], false),
    differences && line("Paired difference", differences[key], true),
  ]);
  const caption = h("caption", {}, `${label} `, h("small", {}, unit));
  return h("table", {}, caption, h("tbody", {}, ...lines));
}

/** @param {Study} study */
export function studyResults(study) {
  const { plan } = study;
  const summaries = summariseStudy(study);
  const worst = worstRuns(study, WORST_A_SCENARIO).map((row) => {
    const { worst: href, hasSite } = linksToRun(plan, row);
    const what = describeWorst(row);
    const where = h("small", {}, `${plan.scenarios[row.scenario].name}, seed ${row.seed}`);
    return h("li", {}, hasSite ? h("a", { href }, what) : what, where);
  });
  return [
    help(`Means and 95% intervals over ${summaries[0].runs} seeds, ${plan.seconds}\u00A0s a run.`),
    ...STUDY_MEASURES.flatMap((measure) => table(measure, summaries)),
    ...summaries.flatMap(({ name, notes }) => notes.map((note) => help(`${name}: ${note}`))),
    h("p", { class: "help caution" }, NOT_A_FORECAST),
    worst.length > 0 && h("h3", {}, "Worst runs"),
    worst.length > 0 && h("ol", {}, ...worst),
    h(
      "div",
      { class: "row" },
      button("Save report", () => download("report.html", studyReport(study))),
      button("Save runs.csv", () => download("runs.csv", runsCsv(study))),
    ),
    repeatByCommand(plan),
  ];
}

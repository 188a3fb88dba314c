import "./farm-life.css";
import { changeScenario } from "../app/change-scenario.js";
import { checkbox, field, help, numberInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/**
 * @import {App} from "../app/types.js"
 * @typedef {ReturnType<typeof import("../sim/farm.js").headcount>} Headcount
 * @typedef {{key: "vehicles" | "workers", label: string, members: [keyof Headcount, string][]}} Group
 */

/** @type {Group[]} */
const GROUPS = [
  {
    key: "vehicles",
    label: "Farm vehicles",
    members: [
      ["tractors", "Tractors"],
      ["pickups", "Pickups"],
      ["staff_cars", "Staff cars"],
    ],
  },
  {
    key: "workers",
    label: "Workers",
    members: [
      ["walkers", "Road walkers"],
      ["scouts", "Crop scouts"],
    ],
  },
];
const REFUSAL = "The farm was left as it was";

/**
 * A group's switch and its counts.
 * @param {App} app
 * @param {Group} group
 */
function groupControls(app, { key, label, members }) {
  const { store } = app;
  const setting = () => store.state.scenario[key] ?? true;
  /** @type {ReturnType<typeof setting>} What switching on again brings back. */
  let lastOn = true;
  let traffic = 0;

  const toggle = checkbox([label], true, (on) => {
    // With no count of its own, the highway would empty when the farm's vehicles go.
    const kept = key === "vehicles" && !on && traffic > 0 ? { traffic } : {};
    void changeScenario(app, { ...kept, [key]: on && lastOn }, REFUSAL);
  });
  const inputs = members.map(() => numberInput({ min: 0, required: true }));
  const row = h("div", { class: "row" }, ...members.map(([, name], i) => field(name, inputs[i])));
  row.addEventListener("change", () => {
    if (!inputs.every((input) => input.reportValidity())) return;
    const counts = Object.fromEntries(members.map(([name], i) => [name, inputs[i].valueAsNumber]));
    const before = setting();
    const others = typeof before === "object" ? before : {};
    void changeScenario(app, { [key]: { ...others, ...counts } }, REFUSAL);
  });

  /** @param {Headcount} counts */
  function show(counts) {
    const on = Boolean(setting());
    if (on) lastOn = setting();
    traffic = counts.traffic;
    /** @type {HTMLInputElement} */ (toggle.control).checked = on;
    row.hidden = !on;
    members.forEach(([name], i) => (inputs[i].value = String(counts[name])));
  }
  return { element: h("div", {}, toggle, row), show };
}

/**
 * Who works on the farm, and what the site lacks for them.
 * @param {App} app
 */
export function installFarmLife(app) {
  const { store, panel } = app;
  const groups = GROUPS.map((group) => groupControls(app, group));
  const warnings = h("ul", { id: "farm-warnings", "aria-label": "Warnings" });
  panel.addSection(
    "farm",
    "Farm life",
    warnings,
    ...groups.map(({ element }) => element),
    help("A change restarts the run."),
  );

  store.watch(["opening"], ({ opening, headcount }) => {
    if (!opening && headcount) for (const { show } of groups) show(headcount);
  });
  store.watch(["warnings"], (state) => {
    warnings.hidden = state.warnings.length === 0;
    fill(warnings, ...state.warnings.map((text) => h("li", {}, text)));
  });
}

import { AGENT, AGENT_KINDS, LIMITS } from "headland";
import { changeScenario } from "../app/change-scenario.js";
import { formatNumber, formatQuantity } from "../base/units.js";
import { facts, field, help, iconButton, numberInput } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

const LARGEST_SEED = 2 ** 32 - 1;
const [CAR, TRUCK] = [AGENT_KINDS.indexOf("car"), AGENT_KINDS.indexOf("truck")];

/** @param {Float64Array} frame */
function tally(frame) {
  const sum = { vehicles: 0, trucks: 0, speed_mps: 0, slowest_mps: Infinity };
  for (let row = 0; row < frame.length; row += AGENT.stride) {
    const kind = frame[row + AGENT.kind];
    if (kind !== CAR && kind !== TRUCK) continue;
    sum.vehicles++;
    if (kind === TRUCK) sum.trucks++;
    sum.speed_mps += frame[row + AGENT.speed_mps];
    sum.slowest_mps = Math.min(sum.slowest_mps, frame[row + AGENT.speed_mps]);
  }
  return sum;
}

/** @param {import("../app/types.js").App} app */
function addFigures({ store, panel }) {
  const figures = h("div");
  const section = panel.addSection("traffic", "On the highway now", figures);
  store.watch(["snapshot", "units"], ({ snapshot, site, units }) => {
    section.hidden = !site?.highway;
    if (!snapshot || !site?.highway) return;
    const { vehicles, trucks, speed_mps, slowest_mps } = tally(snapshot.frame);
    const rows = facts([
      ["Road", site.highway.name],
      ["Length", formatQuantity(units, "length", site.highway.length_m, 0)],
      ["Cars", formatNumber(vehicles - trucks)],
      ["Trucks", formatNumber(trucks)],
      ["Mean speed", vehicles > 0 && formatQuantity(units, "speed", speed_mps / vehicles)],
      ["Slowest", vehicles > 0 && formatQuantity(units, "speed", slowest_mps)],
    ]);
    fill(figures, rows);
  });
}

/**
 * The scenario's vehicle count and seed.
 * @param {import("../app/types.js").App} app
 */
export function installTraffic(app) {
  const { store, panel } = app;
  const count = numberInput({ min: 0, max: LIMITS.agents, required: true });
  const seed = numberInput({ min: 0, max: LARGEST_SEED, required: true });
  const note = help("");

  function showScenario() {
    const { site, scenario, snapshot } = store.state;
    count.value = String(snapshot ? tally(snapshot.frame).vehicles : 0);
    count.disabled = !site?.highway;
    seed.value = String(scenario.seed ?? 1);
    note.textContent = site?.highway
      ? "A change restarts the run. The same seed always gives the same traffic."
      : 'This site has no highway. Mark a road "highway": true in site.json to give it traffic.';
  }

  /** @param {import("../app/types.js").Scenario} changes */
  const change = (changes) => changeScenario(app, changes, "The traffic was left as it was");

  for (const [key, input] of Object.entries({ traffic: count, seed })) {
    input.addEventListener("change", () => {
      const replaced = key === "traffic" ? { flow: undefined } : {};
      if (input.reportValidity()) void change({ ...replaced, [key]: input.valueAsNumber });
    });
  }
  const shuffle = iconButton("shuffle", "Pick a seed at random", () =>
    change({ seed: Math.floor(Math.random() * 1e6) }),
  );
  const inputs = h("div", { class: "row" }, field("Vehicles", count), field("Seed", seed), shuffle);
  panel.addSection("traffic", "Scenario", inputs, note);
  store.watch(["opening"], ({ opening }) => opening || showScenario());
  addFigures(app);
}

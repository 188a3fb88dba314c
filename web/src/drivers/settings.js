import { HIGHWAY_DEFAULTS } from "headland";
import { changeScenario } from "../app/change-scenario.js";
import { formatNumber, unitOf } from "../base/units.js";
import { checkbox, choices, help, numberField } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { truckOffer } from "./add-trucks.js";
import { highwayAt } from "./highway-speed.js";

/**
 * @import {Scenario} from "headland"
 * @import {App} from "../app/types.js"
 */

/**
 * @typedef {object} Setting
 * @property {string} label
 * @property {{size: number, symbol: string}} unit
 * @property {[low: number, high: number]} range in the scenario's unit
 * @property {string} empty what no value means
 * @property {string} note
 * @property {number | undefined} value
 * @property {(value: number | undefined) => Scenario} changes
 * @property {boolean} [disabled]
 */

/**
 * @param {import("../base/units.js").UnitSystem} units
 * @param {Scenario} scenario
 * @returns {Setting[]}
 */
function settingsOf(units, { drivers, flow, highway }) {
  const length = unitOf(units, "length");
  const speed = unitOf(units, "speed");
  const [car, truck] = [HIGHWAY_DEFAULTS.car_mps, HIGHWAY_DEFAULTS.truck_mps].map((mps) =>
    formatNumber(mps / speed.size),
  );
  return [
    {
      label: "Highway speed",
      unit: speed,
      range: [1, 60],
      empty: `${car}; trucks ${truck}`,
      note: "What cars and trucks want on average, whatever the posted limit.",
      value: highway?.cars?.[0]?.desired_speed_mps ?? highway?.car?.desired_speed_mps,
      changes: (mps) => ({ highway: highwayAt({ highway }, mps) }),
    },
    {
      label: "Traffic",
      unit: { size: 1, symbol: "vehicles an hour" },
      range: [0, 100000],
      empty: "As on the Traffic tab",
      note: "Both directions together.",
      value: flow?.vehicles_per_hour,
      changes: (rate) =>
        rate === undefined
          ? { flow: undefined }
          : { flow: { ...flow, vehicles_per_hour: rate }, traffic: undefined },
      disabled: Boolean(highway?.cars),
    },
    {
      label: "Trucks",
      unit: { size: 0.01, symbol: "%" },
      range: [0, 1],
      empty: "15",
      note: "Their share of the highway's vehicles.",
      value: flow?.truck_share ?? highway?.truck_share,
      changes: (truck_share) =>
        flow ? { flow: { ...flow, truck_share } } : { highway: { ...highway, truck_share } },
      disabled: Boolean(highway?.cars),
    },
    {
      label: "Reaction time",
      unit: { size: 1, symbol: "s" },
      range: [0, 10],
      empty: "0",
      note: "How long a surprised driver holds speed. Road design allows 2.5 s.",
      value: drivers?.reaction_s,
      changes: (reaction_s) => ({ drivers: { ...drivers, reaction_s } }),
    },
    {
      label: "Sight distance",
      unit: length,
      range: [1, 10000],
      empty: "No limit",
      note: "Drivers notice nothing further ahead, as in fog or at night.",
      value: drivers?.sight_m,
      changes: (sight_m) => ({ drivers: { ...drivers, sight_m } }),
    },
    {
      label: "Corn height",
      unit: length,
      range: [0, 6],
      empty: formatNumber(HIGHWAY_DEFAULTS.corn_height_m / length.size, 1),
      note: "In every field whose crop is corn; 0 after harvest.",
      value: drivers?.corn_height_m,
      changes: (corn_height_m) => ({ drivers: { ...drivers, corn_height_m } }),
    },
  ];
}

/**
 * @param {() => Setting} current
 * @param {(changes: Scenario) => void} change
 */
function settingField(current, change) {
  const number = numberField({}, (typed) => {
    const { unit, changes } = current();
    change(changes(typed && Number((typed * unit.size).toFixed(4))));
  });
  function show() {
    const { label, unit, range, empty, value, disabled = false } = current();
    number.show(`${label}, ${unit.symbol}`, (value ?? NaN) / unit.size, empty, 2);
    const [min, max] = [Math.ceil(range[0] / unit.size), Math.floor(range[1] / unit.size)];
    Object.assign(number.input, { min, max, disabled });
  }
  return { element: h("div", { class: "field" }, number.element, help(current().note)), show };
}

/** @param {App} app */
export function driverSettings(app) {
  const { store } = app;
  const scenario = () => /** @type {Scenario} */ (store.state.scenario);
  const settings = () => settingsOf(store.state.units, scenario());
  /** @param {Scenario} changes */
  const change = (changes) =>
    void changeScenario(app, changes, "The drivers were left as they were").then(show);

  const numbers = settings().map((_, index) => settingField(() => settings()[index], change));
  /** @type {[NonNullable<Scenario["weather"]>, string][]} */
  const roads = [
    ["dry", "Dry"],
    ["wet", "Wet"],
    ["icy", "Icy"],
  ];
  const weather = choices("Road", roads, (value) => change({ weather: value }));
  const hiding = checkbox(["Hills, buildings, woods and corn hide things"], false, (occlusion) =>
    change({ drivers: { ...scenario().drivers, occlusion } }),
  );

  function show() {
    const { drivers, weather: road = "dry" } = scenario();
    for (const number of numbers) number.show();
    weather.select(road);
    const box = /** @type {HTMLInputElement} */ (hiding.firstChild);
    box.checked = drivers?.occlusion ?? drivers?.corn_height_m !== undefined;
  }
  store.watch(["opening", "units"], ({ opening }) => opening || show());
  show();
  return [
    weather.element,
    help("Wet leaves 60% of the grip and ice 13%. Drivers do not slow down for either."),
    ...numbers.flatMap(({ element }, index) =>
      settings()[index].label === "Trucks" ? [element, truckOffer(app)] : element,
    ),
    hiding,
    help("A change restarts the run. Collisions are listed under Incidents on the Drive tab."),
  ];
}

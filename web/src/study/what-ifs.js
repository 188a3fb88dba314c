// What the present scenario can be compared with.
import { highwayAt } from "../drivers/highway-speed.js";
import { SCENARIOS } from "../gallery/scenarios.js";

/**
 * @import {Scenario} from "headland"
 * @typedef {object} WhatIf
 * @property {string} label
 * @property {string} help
 * @property {Amount} [amount]
 * @property {(scenario: Scenario, amount: number, typed: string) => {name: string, scenario: Scenario}} apply
 *   `amount` is in the scenario's unit, and `typed` is the same with the user's.
 */

/**
 * @typedef {object} Amount In the scenario's unit.
 * @property {string} label
 * @property {"length" | "speed"} [quantity] To be shown in the user's units.
 * @property {number} value
 * @property {number} min
 * @property {number} max
 */

/**
 * @param {Scenario} scenario
 * @param {NonNullable<Scenario["drivers"]>} limits
 */
const withDrivers = (scenario, limits) => ({
  ...scenario,
  drivers: { ...scenario.drivers, ...limits },
});

/**
 * @param {Scenario} scenario
 * @param {{speed_mps?: number, gap_s?: number}} change
 */
function withTrips(scenario, change) {
  if (!scenario.trips?.length) throw new Error("This scenario has no scripted trip to change.");
  return { ...scenario, trips: scenario.trips.map((trip) => ({ ...trip, ...change })) };
}

/**
 * @param {NonNullable<Scenario["weather"]>} weather
 * @param {string} label
 * @returns {WhatIf}
 */
const road = (weather, label) => ({
  label,
  help: "The road's grip limits how hard drivers can brake.",
  apply: (scenario) => ({ name: label, scenario: { ...scenario, weather } }),
});

/** @type {WhatIf[]} */
export const WHAT_IFS = [
  {
    label: "Another reaction time",
    help: "How long a surprised driver takes to start braking.",
    amount: { label: "Reaction time (s)", value: 2, min: 0, max: 10 },
    apply: (scenario, reaction_s) => ({
      name: `Reaction ${reaction_s} s`,
      scenario: withDrivers(scenario, { reaction_s }),
    }),
  },
  {
    label: "Another highway speed",
    help: "What cars and trucks want on average. Set the present one on the Safety tab.",
    amount: { label: "Highway speed", quantity: "speed", value: 20.1, min: 1, max: 60 },
    apply: (scenario, mps, typed) => ({
      name: `Highway at ${typed}`,
      scenario: { ...scenario, highway: highwayAt(scenario, mps) },
    }),
  },
  {
    label: "Another sight distance",
    help: "Drivers see nothing further ahead than this.",
    amount: { label: "Sight distance", quantity: "length", value: 60, min: 1, max: 2000 },
    apply: (scenario, sight_m, typed) => ({
      name: `Sight ${typed}`,
      scenario: withDrivers(scenario, { sight_m }),
    }),
  },
  {
    label: "Another corn height",
    help: "Standing corn can hide a tractor from drivers; 0 is a harvested field.",
    amount: { label: "Corn height", quantity: "length", value: 0, min: 0, max: 5 },
    apply: (scenario, corn_height_m, typed) => ({
      name: `Corn ${typed}`,
      scenario: withDrivers(scenario, { occlusion: true, corn_height_m }),
    }),
  },
  {
    label: "Another traffic flow",
    help: "Both directions together, in place of the scenario's own cars.",
    amount: { label: "Flow (vehicles an hour)", value: 2000, min: 0, max: 20_000 },
    apply: (scenario, vehicles_per_hour) => ({
      name: `${vehicles_per_hour} vehicles an hour`,
      scenario: {
        ...scenario,
        traffic: undefined,
        highway: scenario.highway && { ...scenario.highway, cars: undefined },
        flow: { ...scenario.flow, vehicles_per_hour },
      },
    }),
  },
  {
    label: "Another tractor speed",
    help: "The speed of every scripted trip.",
    amount: { label: "Trip speed", quantity: "speed", value: 11, min: 0.5, max: 20 },
    apply: (scenario, speed_mps, typed) => ({
      name: `Tractor at ${typed}`,
      scenario: withTrips(scenario, { speed_mps }),
    }),
  },
  {
    label: "Another accepted gap",
    help: "The least gap in traffic that a scripted trip pulls out into.",
    amount: { label: "Gap (s)", value: 12, min: 0, max: 60 },
    apply: (scenario, gap_s) => ({
      name: `Gap ${gap_s} s`,
      scenario: withTrips(scenario, { gap_s }),
    }),
  },
  road("dry", "Dry road"),
  road("wet", "Wet road"),
  road("icy", "Icy road"),
];

/** @type {WhatIf[]} */
export const GALLERY = Object.values(SCENARIOS).map((scenario) => ({
  label: String(scenario.name),
  help: "Runs on its own site, with its own settings.",
  apply: () => ({ name: String(scenario.name), scenario }),
}));

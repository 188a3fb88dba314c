import { unitOf } from "../base/units.js";
import { checkbox, field, help, numberInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @typedef {NonNullable<import("headland").Scenario["trips"]>[number]} Trip
 * @typedef {object} Setting
 * @property {"speed_mps" | "length_m" | "width_m" | "gap_s" | "start_s"} key
 * @property {string} label
 * @property {"speed" | "length"} [quantity] else seconds
 * @property {[number, number, number]} range the least, the default and the most
 * @property {string} hint
 */

/** @type {Setting[]} */
const SETTINGS = [
  {
    key: "speed_mps",
    label: "Speed",
    quantity: "speed",
    range: [0.5, 6.7, 20],
    hint: "Bends and soft ground slow it.",
  },
  {
    key: "length_m",
    label: "Implement length",
    quantity: "length",
    range: [0, 0, 20],
    hint: "A longer rig takes longer to cross.",
  },
  {
    key: "width_m",
    label: "Implement width",
    quantity: "length",
    range: [0, 0, 12],
    hint: "A wide one takes the next lane too.",
  },
  {
    key: "gap_s",
    label: "Gap it accepts",
    range: [0, 8, 60],
    hint: "It waits for any car it sees that is nearer.",
  },
  { key: "start_s", label: "Starts at", range: [0, 0, 86400], hint: "From the start of the run." },
];

/**
 * @param {Trip} trip
 * @param {Setting} setting
 * @param {import("../base/units.js").UnitSystem} units
 * @param {(trip: Trip) => void} change
 */
function settingRow(trip, { key, label, quantity, range, hint }, units, change) {
  const { size, symbol } = quantity ? unitOf(units, quantity) : { size: 1, symbol: "s" };
  const isImplement = key === "length_m" || key === "width_m";
  const [least, usual, most] = range;
  const value = (isImplement ? trip.implement?.[key] : trip[key]) ?? usual;
  const input = numberInput({
    step: "any",
    required: true,
    min: Math.ceil((10 * least) / size) / 10,
    max: Math.floor((10 * most) / size) / 10,
    value: Number((value / size).toFixed(1)),
  });
  input.addEventListener("change", () => {
    if (!input.reportValidity()) return;
    const changed = { [key]: Number((input.valueAsNumber * size).toFixed(3)) };
    const implement = { ...trip.implement, ...changed };
    change({ ...trip, ...(isImplement ? { implement } : changed) });
  });
  return h("div", { class: "trip-setting" }, field(`${label} (${symbol})`, input), help(hint));
}

/**
 * @param {Trip} trip
 * @param {import("../base/units.js").UnitSystem} units
 * @param {(trip: Trip) => void} change
 */
export const tripSettings = (trip, units, change) => [
  ...SETTINGS.map((setting) => settingRow(trip, setting, units, change)),
  checkbox(["Repeat when it has arrived"], Boolean(trip.repeat), (repeat) =>
    change({ ...trip, repeat }),
  ),
];

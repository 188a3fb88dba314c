import { formatName, formatNumber } from "../base/units.js";

/** @import {Conflict} from "headland" */

/** @type {(kind: string, id: number) => string} */
export const partyName = (kind, id) =>
  kind === "player" ? "Your tractor" : `${formatName(kind)} ${id}`;

/**
 * "Car 3 behind tractor 17".
 * @param {Conflict} conflict
 */
export function titleOf({ type, a, a_kind, b, b_kind }) {
  const relation = { following: "behind", crossing: "crossing", oncoming: "facing" }[type];
  return `${partyName(a_kind, a)} ${relation} ${partyName(b_kind, b).toLowerCase()}`;
}

/**
 * The measures that are defined: short name, long name, and value with its unit.
 * @param {Conflict} conflict
 */
export function measuresOf({ min_ttc_s, max_drac_mps2, pet_s }) {
  const all = /** @type {const} */ ([
    ["TTC", "Least time to collision", min_ttc_s, "s"],
    ["DRAC", "Most braking needed", max_drac_mps2, "m/s²"],
    ["PET", "Post-encroachment time", pet_s, "s"],
  ]);
  return all.flatMap(([short, name, value, unit]) =>
    value === null ? [] : [{ short, name, text: `${formatNumber(value, 1)}\u00A0${unit}` }],
  );
}

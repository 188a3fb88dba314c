// A study's figures in words, for the report, the page and the terminal.

/** @import {Estimate} from "./intervals.js" */

/**
 * Three significant digits, or all the whole ones.
 * @param {number} value
 * @param {boolean} [isSigned]
 */
export const figure = (value, isSigned = false) =>
  value
    .toLocaleString("en-US", {
      ...(Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 }),
      signDisplay: isSigned ? "exceptZero" : "negative",
    })
    .replace("-", "−");

/**
 * @param {Estimate} estimate
 * @param {boolean} [isDifference]
 */
export function describeEstimate({ mean, low, high }, isDifference = false) {
  const value = figure(mean, isDifference);
  if (low === null || high === null) return { value, interval: "no interval", verdict: "" };
  const interval = `${figure(low, isDifference)} to ${figure(high, isDifference)}`;
  const verdict = low > 0 ? "higher" : high < 0 ? "lower" : "no clear difference";
  return { value, interval, verdict: isDifference ? verdict : "" };
}

/**
 * What made a run one of the worst.
 * @param {import("./types.js").StudyRow} row
 */
export function describeWorst({ max_closing_mps, workers_struck, min_ttc_s, min_pet_s, ...row }) {
  if (max_closing_mps !== null) return `Collision, closing at ${max_closing_mps.toFixed(1)} m/s`;
  if (workers_struck > 0) return "Worker struck";
  if (min_pet_s !== null && min_pet_s < (min_ttc_s ?? Infinity)) {
    return `Paths crossed ${min_pet_s.toFixed(2)} s apart`;
  }
  if (min_ttc_s !== null) return `${min_ttc_s.toFixed(2)} s from a collision`;
  return `Braking of ${row.max_drac_mps2?.toFixed(1)} m/s² needed`;
}

// What the timeline marks, gathered in the worker.
import { TICK_S } from "headland";

/**
 * @typedef {object} Mark
 * @property {number} tick
 * @property {string} kind an event's name, or "conflict"
 * @property {string} name
 * @property {number} x_m
 * @property {number} y_m
 */

/** Gravest first. */
const KINDS = ["collision", "worker_struck", "rollover_risk", "conflict"];

/**
 * @param {import("../app/types.js").Simulation} sim
 * @returns {Mark[]} in order of time
 */
export function marksOf(sim) {
  const events = sim
    .events()
    .map(({ tick, event, x_m, y_m }) => ({ tick, kind: event, name: event, x_m, y_m }));
  const conflicts = sim.conflicts().map(({ t_s, type, x_m, y_m }) => {
    const tick = Math.round(t_s / TICK_S);
    return { tick, kind: "conflict", name: `${type} conflict`, x_m, y_m };
  });
  return [...events, ...conflicts].sort((a, b) => a.tick - b.tick);
}

/**
 * Marks too close to tell apart become the gravest of them, with a count of the rest.
 * @param {Mark[]} marks in order of time
 * @param {number} apart_ticks the least between any two that are left
 */
export function thinMarks(marks, apart_ticks) {
  /** @type {(Mark & {others: number})[]} */
  const kept = [];
  for (const mark of marks) {
    const last = kept.at(-1);
    if (!last || mark.tick - last.tick >= apart_ticks) kept.push({ ...mark, others: 0 });
    else {
      const isGraver = KINDS.indexOf(mark.kind) < KINDS.indexOf(last.kind);
      Object.assign(last, isGraver && mark, { others: last.others + 1 });
    }
  }
  return kept;
}

// What the page needs to know of a run's farm, gathered in the worker.

/** @import {Simulation} from "../app/types.js" */

/**
 * How many there are of each, under the scenario's own keys.
 * @param {Simulation} sim
 */
export function headcount(sim) {
  const counts = { traffic: 0, tractors: 0, pickups: 0, staff_cars: 0, walkers: 0, scouts: 0 };
  for (const { id, kind } of sim.agents()) {
    if (kind === "car" || kind === "truck") counts.traffic++;
    else if (kind === "worker") counts[sim.inspect(id).job === "scout" ? "scouts" : "walkers"]++;
    else if (kind !== "player" && sim.inspect(id).job !== "trip") counts[`${kind}s`]++;
  }
  return counts;
}

// Reading farm life out of a run.

/** @import { Core } from "./core.js" */

const JOBS = /** @type {const} */ ([
  "parked",
  "leaving",
  "outbound",
  "working",
  "returning",
  "entering",
  "walker",
  "scout",
  "trip",
]);
const PLACES = /** @type {const} */ (["lot", "service_point", "dead_end", "gateway", "field"]);
const REASONS = /** @type {const} */ (["lot", "way", "agent", "errand", "gap", "start"]);

/**
 * @typedef {object} FarmDetail
 * @property {typeof JOBS[number]} job
 * @property {{kind: typeof PLACES[number], index: number} | null} place Where it is, or is going.
 *   The index is of a spot, a service point, a road node or a field.
 * @property {{reason: typeof REASONS[number], id: number} | null} waiting_for
 * @property {Float64Array} route What is left of a vehicle's way, or a worker's beat: x, y, x, y…
 * @property {number} trips Errands finished, or the times that a scripted trip reached its end.
 * @property {TripDetail} [trip] Only for a scripted trip's tractor.
 */

/**
 * @typedef {object} TripDetail
 * @property {number} index In the scenario's `trips`.
 * @property {number} done_m
 * @property {number} length_m How far it has to drive in all.
 * @property {number} given_up The times that it left the run because it was held too long.
 * @property {number} waited_s At a standstill for gaps, in all.
 */

/**
 * @typedef {object} Box
 * @property {number} x_m Of its centre.
 * @property {number} y_m
 * @property {number} [yaw_deg]
 * @property {number} length_m
 * @property {number} width_m
 */

/**
 * @param {Core} core
 * @param {number} sim
 * @param {number} id
 * @returns {FarmDetail | undefined}
 */
export function readFarmDetail(core, sim, id) {
  const detail = core.call.sim_farm_detail(sim, id);
  if (!detail) return undefined;
  const [job, place, index, reason, other, trips] = core.results(detail, 6);
  const count = core.call.sim_route(sim, id, 0, 0);
  return {
    job: JOBS[job],
    place: place ? { kind: PLACES[place - 1], index } : null,
    waiting_for: reason ? { reason: REASONS[reason - 1], id: other } : null,
    route: core.produce(Float64Array, 2 * count, (out) => core.call.sim_route(sim, id, out, count)),
    trips,
    ...(JOBS[job] === "trip" && { trip: readTrip(core, sim, id) }),
  };
}

/** @type {(core: Core, sim: number, id: number) => TripDetail} */
function readTrip(core, sim, id) {
  const numbers = core.results(core.call.sim_trip_detail(sim, id), 5);
  const [index, done_m, length_m, given_up, waited_s] = numbers;
  return { index, done_m, length_m, given_up, waited_s };
}

/**
 * @param {Core} core
 * @param {number} sim
 */
export function readLot(core, sim) {
  const ids = [];
  for (let id; (id = core.call.sim_lot_queue(sim, ids.length)) >= 0;) ids.push(id);
  return { holder: ids[0] ?? -1, queue: ids.slice(1) };
}

/**
 * @param {Core} core
 * @param {number} sim
 */
export function readFieldWork(core, sim) {
  const works = [];
  for (let at; (at = core.call.sim_field_work(sim, works.length));) {
    const [field, done_m] = core.results(at, 2);
    works.push({ field, done_m });
  }
  return works;
}

// Reading near misses out of a run.
import { AGENT_KINDS } from "./agents.js";

const TYPES = /** @type {const} */ (["following", "crossing", "oncoming"]);
/** Members of the core's hl_conflict. */
const STRIDE = 15;

/**
 * @typedef {object} ConflictSettings
 * @property {number} [ttc_s] A time to collision under this is a conflict; 3 by default.
 * @property {number} [drac_mps2] So is a deceleration to avoid a crash over this; 3.
 * @property {number} [pet_s] So is a post-encroachment time under this; 2.
 * @property {number} [range_m] How far apart two may be and still be measured; 150.
 */

/**
 * One encounter in which a measure passed its threshold. A measure that was never defined is null.
 * @typedef {object} Conflict
 * @property {number} begin_s When it was first past a threshold.
 * @property {number} end_s When it last was.
 * @property {number | null} min_ttc_s
 * @property {number | null} max_drac_mps2
 * @property {number | null} pet_s
 * @property {number} t_s The worst moment, which the rest describe.
 * @property {typeof TYPES[number]} type
 * @property {number} a The id that follows, or arrives second, or is the faster of two oncoming.
 * @property {number} b
 * @property {typeof AGENT_KINDS[number]} a_kind
 * @property {typeof AGENT_KINDS[number]} b_kind
 * @property {number} a_speed_mps
 * @property {number} b_speed_mps
 * @property {number} x_m The point of `b` nearest to `a`, or where their paths crossed.
 * @property {number} y_m
 * @property {number} lat
 * @property {number} lon
 */

/** @param {number} value */
const defined = (value) => (Number.isNaN(value) ? null : value);

/**
 * @param {import("./core.js").Core} core
 * @param {number} sim
 * @param {import("./frame.js").Frame} frame
 * @returns {Conflict[]}
 */
export function readConflicts(core, sim, frame) {
  const [address, count] = core.results(core.call.sim_conflicts(sim), 2);
  const table = core.read(Float64Array, address, count * STRIDE);
  return Array.from({ length: count }, (_, index) => {
    const [begin_s, end_s, ttc, drac, pet, t_s, type, a, b, aKind, bKind, ...rest] = table.subarray(
      index * STRIDE,
      (index + 1) * STRIDE,
    );
    const [a_speed_mps, b_speed_mps, x_m, y_m] = rest;
    return {
      begin_s,
      end_s,
      t_s,
      type: TYPES[type],
      a,
      a_kind: AGENT_KINDS[aKind],
      b,
      b_kind: AGENT_KINDS[bKind],
      min_ttc_s: defined(ttc),
      max_drac_mps2: defined(drac),
      pet_s: defined(pet),
      a_speed_mps,
      b_speed_mps,
      x_m,
      y_m,
      ...frame.toLatLon(x_m, y_m),
    };
  });
}

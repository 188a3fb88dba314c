import { parseJson } from "../formats/text.js";
import { AGENT, agentsOf } from "./agents.js";
import { TICK_S } from "./constants.js";
import { HeadlandError } from "./errors.js";
import { Handle } from "./handle.js";

/** @import { Agent } from "./agents.js" */
/** @import { Scenario } from "./scenario-types.js" */

/**
 * @typedef {object} CarDetail
 * @property {number} direction 1 from the highway's first point to its last, else -1.
 * @property {number} lane 0 is the inner lane.
 * @property {number} distance_m Along its own travel.
 * @property {number} desired_speed_mps
 * @property {number} gap_m To the bumper ahead.
 * @property {number} leader An id, or -1.
 */

/**
 * JSON.stringify would turn NaN and infinity into null, which means "use the default".
 * @param {Scenario} scenario
 * @param {string} file
 */
function scenarioText(scenario, file) {
  return JSON.stringify(scenario, (place, value) => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new HeadlandError("invalid", `must be a finite number, not ${value}`, { file, place });
  });
}

/** One run. The same site and scenario give the same states, however the steps are batched. */
export class Simulation {
  #core;
  #handle;

  /**
   * Use `site.simulate`.
   * @param {import("./core.js").Core} core
   * @param {Handle} siteHandle
   * @param {import("./site.js").Site} site
   * @param {Scenario | string} scenario
   */
  constructor(core, siteHandle, site, scenario, file = "scenario") {
    const text = typeof scenario === "string" ? scenario : scenarioText(scenario, file);
    const bytes = new TextEncoder().encode(text);
    const address = core.lend([bytes], (at) =>
      core.check(core.call.sim_load(siteHandle.address, at, bytes.length), file),
    );
    this.#core = core;
    this.#handle = new Handle("simulation", address, core.call.sim_destroy, siteHandle);
    this.site = site;
    this.scenario = /** @type {Scenario} */ (parseJson(text, file));
    this.warnings = core.lines(core.call.sim_warnings(address));
  }

  get tick() {
    return this.#core.call.sim_tick(this.#handle.address);
  }

  get time_s() {
    return this.tick / (1 / TICK_S);
  }

  /** @param {number} [ticks] Of TICK_S each. */
  step(ticks = 1) {
    if (!Number.isInteger(ticks) || ticks < 0) {
      const reason = `must be a whole number, 0 or more, not ${ticks}`;
      throw new HeadlandError("invalid", reason, { place: "ticks" });
    }
    this.#core.check(this.#core.call.sim_step(this.#handle.address, Math.min(ticks, 2 ** 31)));
  }

  /** Sixteen hex digits that stand for the whole state. */
  hash() {
    return this.#core.hex(this.#core.call.sim_hash(this.#handle.address));
  }

  /** Every agent's numbers, in id order, in a new array; see AGENT. */
  frame() {
    return this.#rows(0, this.#agentCount);
  }

  agents() {
    return agentsOf(this.frame());
  }

  /**
   * One agent, with what only its kind has.
   * @param {number} id
   * @returns {Agent & Partial<CarDetail>}
   */
  inspect(id) {
    if (!Number.isInteger(id) || id < 0 || id >= this.#agentCount) {
      throw new HeadlandError("not_found", `there is no agent ${id} among ${this.#agentCount}`);
    }
    const [agent] = agentsOf(this.#rows(id, 1));
    const detail = this.#core.call.sim_car_detail(this.#handle.address, id);
    if (!detail) return agent;
    const [direction, lane, distance_m, desired_speed_mps, gap_m, leader] = this.#core.results(
      detail,
      6,
    );
    return { ...agent, direction, lane, distance_m, desired_speed_mps, gap_m, leader };
  }

  /** Frees the run's memory without waiting for garbage collection. */
  dispose() {
    this.#handle.dispose();
  }

  get #agentCount() {
    return this.#core.call.sim_agent_count(this.#handle.address);
  }

  /**
   * @param {number} first
   * @param {number} count
   * @returns {Float64Array}
   */
  #rows(first, count) {
    return this.#core.produce(Float64Array, count * AGENT.stride, (out) =>
      this.#core.call.sim_agents(this.#handle.address, first, count, out),
    );
  }
}

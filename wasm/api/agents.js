import { className } from "../base/constants.js";

export const AGENT_KINDS = Object.freeze(
  /** @type {const} */ (["car", "truck", "tractor", "pickup", "staff_car", "worker", "player"]),
);

export const ACTIVITIES = Object.freeze(
  /** @type {const} */ ([
    "cruising",
    "following",
    "braking",
    "stopped",
    "changing_lane",
    "parked",
    "driving",
    "reversing",
    "waiting",
    "tilling",
    "turning",
    "servicing",
    "walking",
    "idle",
    "inspecting",
    "struck",
    "sliding",
    "away",
  ]),
);

/** The members of the core's hl_agent, in order. */
const COLUMNS = /** @type {const} */ ([
  "id",
  "kind",
  "model",
  "paint",
  "x_m",
  "y_m",
  "z_m",
  "yaw_deg",
  "speed_mps",
  "accel_mps2",
  "length_m",
  "width_m",
  "surface",
  "activity",
  "pitch_deg",
  "roll_deg",
  "steer_deg",
  "odometer_m",
  "jumps",
  "layer",
  "since_s",
]);

/** @typedef {Record<typeof COLUMNS[number], number>} AgentNumbers */

/** Where each value lies in an agent's row of a frame. Rows may grow, so step by `stride`. */
export const AGENT = Object.freeze({
  .../** @type {AgentNumbers} */ (Object.fromEntries(COLUMNS.map((name, i) => [name, i]))),
  stride: /** @type {number} */ (COLUMNS.length),
});

/**
 * @typedef {Omit<AgentNumbers, "kind" | "surface" | "activity"> & {
 *   kind: typeof AGENT_KINDS[number], surface: import("../base/constants.js").SurfaceClass,
 *   activity: typeof ACTIVITIES[number]}} Agent
 */

/**
 * A frame's rows as objects.
 * @param {Float64Array} frame
 * @returns {Agent[]}
 */
export function agentsOf(frame) {
  return Array.from({ length: frame.length / AGENT.stride }, (_, index) => {
    const row = /** @type {AgentNumbers} */ ({});
    COLUMNS.forEach((name, column) => (row[name] = frame[index * AGENT.stride + column]));
    return Object.assign(/** @type {Omit<AgentNumbers, "kind" | "surface" | "activity">} */ (row), {
      kind: AGENT_KINDS[row.kind],
      surface: className(row.surface),
      activity: ACTIVITIES[row.activity],
    });
  });
}

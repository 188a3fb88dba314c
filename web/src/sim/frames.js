import { AGENT } from "headland";

/**
 * Writes the agents `share` (0 to 1) of the way from one frame to the next into `out`.
 * @param {Float64Array} from
 * @param {Float64Array} to
 * @param {number} share
 * @param {Float64Array} out as long as `to`
 */
export function blendFrames(from, to, share, out) {
  out.set(to);
  const { id, jumps, x_m, y_m, yaw_deg, steer_deg, odometer_m, stride } = AGENT;
  const left = 1 - share;
  for (let row = 0; row < to.length; row += stride) {
    if (from[row + id] !== to[row + id] || from[row + jumps] !== to[row + jumps]) continue;
    out[row + x_m] -= (to[row + x_m] - from[row + x_m]) * left;
    out[row + y_m] -= (to[row + y_m] - from[row + y_m]) * left;
    out[row + steer_deg] -= (to[row + steer_deg] - from[row + steer_deg]) * left;
    out[row + odometer_m] -= (to[row + odometer_m] - from[row + odometer_m]) * left;
    const turn_deg = to[row + yaw_deg] - from[row + yaw_deg];
    out[row + yaw_deg] -= (turn_deg - 360 * Math.round(turn_deg / 360)) * left;
  }
  return out;
}

/**
 * Where an agent's numbers start in a frame, or -1.
 * @param {Float64Array} frame
 * @param {number | null} id
 */
export function rowOf(frame, id) {
  if (id === null) return -1;
  for (let row = 0; row < frame.length; row += AGENT.stride) {
    if (frame[row + AGENT.id] === id) return row;
  }
  return -1;
}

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
  const linear = [AGENT.x_m, AGENT.y_m, AGENT.steer_deg, AGENT.odometer_m];
  for (let row = 0; row < to.length; row += AGENT.stride) {
    const continuous =
      from[row + AGENT.id] === to[row + AGENT.id] &&
      from[row + AGENT.jumps] === to[row + AGENT.jumps];
    if (!continuous) continue;
    for (const column of linear) {
      out[row + column] -= (to[row + column] - from[row + column]) * (1 - share);
    }
    const turn_deg = to[row + AGENT.yaw_deg] - from[row + AGENT.yaw_deg];
    out[row + AGENT.yaw_deg] -= (turn_deg - 360 * Math.round(turn_deg / 360)) * (1 - share);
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

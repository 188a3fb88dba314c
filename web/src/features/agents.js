import { AgentLayer } from "../map/agent-layer.js";
import { paintAgents, paintSelection } from "../map/paint-agents.js";
import { rowOf } from "../sim/frames.js";

/**
 * Draws the simulation on the map.
 * @param {import("../app/types.js").App} app
 */
export function installAgents({ store, map, playback }) {
  /** @type {AgentLayer | undefined} */
  let layer;
  store.watch(["site"], ({ site }) => {
    layer?.remove();
    if (!site) return;
    layer = new AgentLayer(site, (context, viewport) => {
      const frame = playback.frame();
      paintAgents(context, viewport, frame, site.carModels);
      const row = rowOf(frame, store.state.selected);
      if (row >= 0) paintSelection(context, viewport, frame, row);
    }).addTo(map);
  });
  playback.onPicture(() => layer?.draw());
}

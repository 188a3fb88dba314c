import { TICK_S } from "headland";
import { AgentLayer } from "../map/agent-layer.js";
import { paintAgents, paintFootprints, paintSelection } from "../map/paint-agents.js";
import { rowOf } from "../sim/frames.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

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
      const { implement_m, stains, footprints } = store.state;
      paintAgents(context, viewport, frame, {
        models: site.carModels,
        time_s: playback.clock * TICK_S,
        implement_m,
        stains,
        calm: reducedMotion.matches,
      });
      if (footprints) paintFootprints(context, viewport, frame);
      const row = rowOf(frame, store.state.selected);
      if (row >= 0) paintSelection(context, viewport, frame, row);
    }).addTo(map);
  });
  playback.onPicture(() => layer?.draw());
  store.watch(["implement_m", "stains", "footprints"], () => layer?.draw());
}

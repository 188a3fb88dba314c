import { TICK_S } from "headland";
import { Crowd } from "../crowd/crowd.js";
import { AgentLayer } from "../map/agent-layer.js";
import { paintAgents, paintFootprints, paintSelection } from "../map/paint-agents.js";
import { paintRoute } from "../map/paint-route.js";
import { rowOf } from "../sim/frames.js";
import { reducedMotion } from "../ui/motion.js";

/**
 * Draws the simulation on the map.
 * @param {import("../app/types.js").App} app
 */
export function installAgents({ store, map, playback, notices }) {
  /** @type {AgentLayer | undefined} */
  let layer;
  const crowd = new Crowd(map, (reason) => {
    layer?.draw();
    function run() {
      crowd.retry();
      layer?.draw();
    }
    const [title, action] = ["Crowds are now drawn the slow way", { label: "Try again", run }];
    notices.show({ id: "crowd", tone: "warning", title, details: [reason], action });
  });
  /** @param {import("../crowd/worker.js").Request} request */
  const showCrowd = (request) => layer && crowd.show(request, layer.bounds);
  store.watch(["site"], ({ site }) => {
    layer?.remove();
    layer = undefined;
    crowd.hide();
    crowd.retry();
    if (!site) return;
    layer = new AgentLayer(site, (context, viewport) => {
      const frame = playback.frame();
      const { snapshot, selected, tillage, stains, footprints } = store.state;
      const agent = snapshot?.inspected;
      const route = agent?.id === selected ? agent.route : null;
      if (route) paintRoute(context, viewport, route);
      const scene = {
        models: site.carModels,
        time_s: playback.clock * TICK_S,
        implement_m: tillage[0]?.implement_width_m ?? 0,
        stains,
        calm: reducedMotion.matches,
      };
      const toCrowd = crowd.works ? showCrowd : undefined;
      const { isCrowd, painted } = paintAgents(context, viewport, frame, scene, toCrowd);
      if (!isCrowd) crowd.hide();
      if (footprints) paintFootprints(context, viewport, frame);
      const row = rowOf(frame, selected);
      if (row >= 0) paintSelection(context, viewport, frame, row);
      // The browser would copy even an empty canvas to the screen in every frame.
      const isEmpty = isCrowd && painted === 0 && row < 0 && !footprints;
      if (context.canvas.hidden !== isEmpty) context.canvas.hidden = isEmpty;
    }).addTo(map);
  });
  playback.onPicture(() => layer?.draw());
  store.watch(["tillage", "stains", "footprints"], () => layer?.draw());
}

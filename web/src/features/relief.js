import "./relief.css";
import { reliefLayers } from "../terrain/layers.js";
import { profileTool } from "../terrain/profile.js";

/**
 * Keeps `relief` in step with the site and its edits, and offers the ways to look at it.
 * @param {import("../app/types.js").App} app
 */
export function installRelief(app) {
  const { store, panel } = app;
  // An edit belongs to the site that it was worked out on.
  store.watch(["site"], () => store.set({ editedGround: null }));
  store.watch(["site", "editedGround"], ({ site, editedGround, relief: previous }) => {
    store.set({ relief: site?.relief(editedGround) ?? null });
    previous?.dispose();
  });
  const sections = [
    panel.addSection("terrain", "Show relief", reliefLayers(app)),
    panel.addSection("terrain", "Height profile", ...profileTool(app)),
  ];
  store.watch(["relief"], ({ relief }) => sections.forEach((part) => (part.hidden = !relief)));
}

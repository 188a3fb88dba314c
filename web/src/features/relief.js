import { whenShown } from "../ui/when-shown.js";

/**
 * Keeps `relief` in step with the site and its edits, and offers the ways to look at it.
 * @param {import("../app/types.js").App} app
 */
export function installRelief(app) {
  const { store, panel } = app;
  store.watch(["site", "editedGround"], ({ site, editedGround, relief: previous }) => {
    store.set({ relief: site?.relief(editedGround) ?? null });
    previous?.dispose();
  });
  const layers = async () => [(await import("../terrain/layers.js")).reliefLayers(app)];
  const profile = async () => (await import("../terrain/profile.js")).profileTool(app);
  const sections = [
    panel.addSection("terrain", "Show relief", whenShown(app, layers)),
    panel.addSection("terrain", "Height profile", whenShown(app, profile)),
  ];
  store.watch(["relief"], ({ relief }) => sections.forEach((part) => (part.hidden = !relief)));
}

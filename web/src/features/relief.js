import { fill, h } from "../ui/dom.js";

/**
 * Content that is fetched when its tab is first shown, to keep it out of the first view.
 * @param {import("../app/types.js").App} app
 * @param {() => Promise<HTMLElement[]>} load
 */
function whenShown({ notices }, load) {
  const element = h("div", { class: "stack" });
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    observer.disconnect();
    load().then(
      (content) => fill(element, ...content),
      (error) => notices.error("Part of the page could not be fetched; reload it", error),
    );
  });
  observer.observe(element);
  return element;
}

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

import { byId } from "../ui/dom.js";
import { whenShown } from "../ui/when-shown.js";

/**
 * The Edit tab; the editor itself is fetched when the tab is first shown.
 * @param {import("../app/types.js").App} app
 */
export function installEdit(app) {
  const { store, panel } = app;
  const hasSite = new Promise((resolve) => store.watch(["site"], ({ site }) => site && resolve(0)));
  async function load() {
    const [{ startEditor }] = await Promise.all([import("../edit/editor.js"), hasSite]);
    return startEditor(app, byId("page-edit"));
  }
  panel.addSection("edit", "Draw", whenShown(app, load));
}

import { whenShown } from "../ui/when-shown.js";

/** @import {App} from "../app/types.js" */

/** @param {App} app */
export function installGallery(app) {
  // A published page holds its own site alone, and so not the gallery's.
  if (app.config.site === "published") return;
  const content = whenShown(app, async () => (await import("../gallery/gallery.js")).gallery(app));
  app.panel.addSection("safety", "Gallery", content);
}

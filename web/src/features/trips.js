import { whenShown } from "../ui/when-shown.js";

/** @import {App} from "../app/types.js" */

/** @param {App} app */
export function installGallery(app) {
  const content = whenShown(app, async () => (await import("../gallery/gallery.js")).gallery(app));
  app.panel.addSection("safety", "Gallery", content);
}

/** @param {App} app */
export function installTrips(app) {
  const content = whenShown(app, async () => (await import("../trips/trips.js")).tripControls(app));
  app.panel.addSection("safety", "Scripted trips", content);
}

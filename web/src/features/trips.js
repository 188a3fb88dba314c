import { whenShown } from "../ui/when-shown.js";

/** @import {App} from "../app/types.js" */

/** @param {App} app */
export function installTrips(app) {
  const content = whenShown(app, async () => (await import("../trips/trips.js")).tripControls(app));
  app.panel.addSection("safety", "Scripted trips", content);
}

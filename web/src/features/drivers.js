import { whenShown } from "../ui/when-shown.js";

/**
 * The drivers' limits and the road's state, and what can be seen from a place.
 * @param {import("../app/types.js").App} app
 */
export function installDrivers(app) {
  const settings = async () => (await import("../drivers/settings.js")).driverSettings(app);
  const sight = async () => (await import("../drivers/sight.js")).sightControls(app);
  app.panel.addSection("safety", "Drivers and road", whenShown(app, settings));
  app.panel.addSection("safety", "What a driver can see", whenShown(app, sight));
}

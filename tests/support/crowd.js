import { longRoad } from "../bench/generated-sites.js";
import { lookAt } from "./browser.js";

/** Opens a road with so many vehicles in view that a worker draws them. */
export async function showCrowd(page) {
  await page.evaluate(
    (files) =>
      globalThis.headland.app.opener.open({ files, scenario: { traffic: 1000 }, play: false }),
    longRoad(10_000),
  );
  await lookAt(page, 0, 0, 11);
  await page.locator(".crowd-canvas").waitFor();
}

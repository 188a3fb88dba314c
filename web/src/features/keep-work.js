import { isEmbedded } from "../app/embedded.js";
import { readPreference } from "../app/preferences.js";

/**
 * Keeps imported and edited sites in the browser. The code is fetched once there is work to keep,
 * or some from an earlier visit.
 * @param {import("../app/types.js").App} app
 */
export function installKeepWork(app) {
  // An embedded map shows what its address says, whatever its visitor was working on.
  if (isEmbedded) return;
  let isStarted = false;
  let isFirst = true;
  app.store.watch(["opening", "work"], ({ site, opening, work }) => {
    if (isStarted || !site || (opening && !work)) return;
    const isReturning = isFirst && !work && readPreference("kept") === "1";
    isFirst = false;
    if (!work && !isReturning) return;
    isStarted = true;
    import("../kept/keeper.js")
      .then(({ startKeeping }) => startKeeping(app, isReturning))
      .catch((error) => app.notices.error("Work cannot be kept in this browser", error));
  });
}

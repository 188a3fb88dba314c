// What a study's thread does, in Node or a browser.
import { TICK_S } from "../base/constants.js";
import { HeadlandError } from "../base/errors.js";
import { loadSite } from "../formats/load-site.js";
import { measuresOf } from "./measure.js";

/**
 * @typedef {object} Order
 * @property {import("../api/scenario-types.js").Scenario} scenario With its seed.
 * @property {number} seconds
 * @property {string} digest
 * @property {import("../formats/site-files.js").SiteFiles} [files] Only with a site's first run.
 *
 * @typedef {{share: number} | {measures: import("./types.js").Measures} |
 *   {error: {reason: string, code?: HeadlandError["code"], place?: string}}} Reply
 */

const TICKS_A_STEP = 100;
const PROGRESS_MS = 250;

/** @type {Map<string, import("../api/site.js").Site>} */
const sites = new Map();

/**
 * @param {Order} order
 * @param {(reply: Reply) => void} reply
 */
async function run({ scenario, seconds, digest, files = {} }, reply) {
  const site = sites.get(digest) ?? (await loadSite(files));
  sites.set(digest, site);
  const sim = site.simulate(scenario);
  try {
    const ticks = Math.round(seconds / TICK_S);
    for (let told_ms = performance.now(); sim.tick < ticks;) {
      sim.step(Math.min(TICKS_A_STEP, ticks - sim.tick));
      if (performance.now() - told_ms < PROGRESS_MS) continue;
      told_ms = performance.now();
      reply({ share: sim.tick / ticks });
    }
    reply({ measures: measuresOf(sim) });
  } finally {
    sim.dispose();
  }
}

/**
 * @param {Order} order
 * @param {(reply: Reply) => void} reply
 */
export const answer = (order, reply) =>
  run(order, reply).catch((error) => {
    const { code, reason, place } = error;
    const isKnown = error instanceof HeadlandError;
    reply({ error: isKnown ? { code, reason, place } : { reason: String(error.stack ?? error) } });
  });

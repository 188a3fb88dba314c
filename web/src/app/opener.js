import { loadSite, TICK_S } from "headland";
import { formatClock } from "../base/units.js";
import { showSite } from "../map/site-view.js";
import { locateSite } from "./site-address.js";

/**
 * @import {Link, Scenario, Site} from "./types.js"
 * @typedef {object} Opening
 * @property {Scenario | ((present: Scenario) => Scenario)} scenario its `site` is fetched unless
 *   that is the one showing. A function is called in its turn, so it sees earlier openings
 * @property {Parameters<typeof loadSite>[0]} [files] a site to use in place of `scenario.site`
 * @property {number} [tick] replay to here
 * @property {boolean} [resume] replay to wherever the present run has got
 * @property {boolean} [retouch] a small edit: the map stays put and nothing is announced
 * @property {string | null} [work] the kept site that this is; null for none
 * @property {Link["view"]} [view]
 * @property {string} [file] the scenario's name in messages
 * @property {boolean} [play] default: carry on as before
 *
 * @typedef {Omit<Opening, "scenario"> & {scenario: Scenario}} Settled
 *
 * @typedef {object} Services
 * @property {import("./store.js").Store} store
 * @property {import("leaflet").Map} map
 * @property {import("../sim/engine.js").Engine} engine
 * @property {import("../sim/playback.js").Playback} playback
 * @property {import("../ui/notices.js").Notices} notices
 */

/** More of a run's warnings than this would cover a phone's map. */
const MOST_NEWS = 2;

/** These speak of the site on show. Over a later one, their Undo would throw work away. */
const SITE_NOTICES = ["opened", "imported", "terrain"];

export const newWorkId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * A site from files is the user's work. One from a link becomes so when it is changed.
 * @param {Opening} opening
 * @param {string | null} present
 */
function workOf({ work, files, file, resume }, present) {
  if (!files || file === "link") return null;
  if (work !== undefined) return work;
  return (resume ? present : null) ?? newWorkId();
}

/** The one way to change site or scenario. If either is refused, what was showing stays. */
export class Opener {
  #services;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #replay = new AbortController();
  /** @type {number | undefined} where a replay was going when the next opening cut it short */
  #owedTick;

  /** @param {Services} services */
  constructor(services) {
    this.#services = services;
  }

  /**
   * Openings run one at a time, and a new one cuts short the replay of the last.
   * @param {Opening} opening
   * @returns {Promise<"opened" | "declined" | "stopped">} "stopped" if before `opening.tick`
   */
  open(opening) {
    this.#replay.abort();
    const replay = (this.#replay = new AbortController());
    const result = this.#queue.then(() => this.#run(opening, replay));
    this.#queue = result.catch(() => null);
    return result;
  }

  /**
   * @param {Opening} asked
   * @param {AbortController} replay
   */
  async #run(asked, replay) {
    const { store, notices } = this.#services;
    const owedTick = this.#owedTick;
    this.#owedTick = undefined;
    try {
      const scenario =
        typeof asked.scenario === "function"
          ? asked.scenario(store.state.scenario)
          : asked.scenario;
      const opening = { ...asked, scenario };
      const site = await this.#siteFor(opening);
      if (!site) return "declined";
      store.set({ opening: true });
      const tick = (opening.resume ? (owedTick ?? store.state.snapshot?.tick) : opening.tick) ?? 0;
      await this.#start(site, opening);
      notices.dismiss("progress");
      if (await this.#replayTo(tick, replay)) return "opened";
      if (replay !== this.#replay) this.#owedTick = tick;
      return "stopped";
    } finally {
      notices.dismiss("progress");
      store.set({ opening: false });
    }
  }

  /** @param {Settled} opening */
  async #siteFor({ files, scenario, retouch }) {
    const { store, notices } = this.#services;
    if (!files && scenario.site === store.state.scenario.site) return store.state.site;
    const source = files ?? (await locateSite(String(scenario.site)));
    if (!source) return null;
    if (!retouch) notices.show({ id: "progress", title: "Loading the site…", sticky: true });
    return loadSite(source);
  }

  /**
   * @param {Site} site
   * @param {Settled} opening
   */
  async #start(site, opening) {
    const { scenario, file, view, play, retouch } = opening;
    const { store, map, engine, playback, notices } = this.#services;
    const previous = store.state.site;
    const isNew = site !== previous;
    const started = await engine
      .call("start", { files: isNew ? site.files : undefined, scenario, file })
      .catch((error) => {
        if (isNew) site.dispose();
        throw error;
      });
    const playing = play ?? store.state.playing;
    const { warnings, headcount, tillage } = started;
    const work = isNew ? workOf(opening, store.state.work) : store.state.work;
    const known = (isNew && !retouch) || file ? [] : store.state.warnings;
    const run = { scenario, playing, warnings, headcount, tillage };
    // All at once, or the last run's agents would be drawn with the new site's models.
    playback.jumpTo(started.snapshot, { site, work, ...run, selected: null, following: false });
    if (view && !retouch) map.setView([view.lat, view.lon], view.zoom, { animate: false });
    else if (isNew && !retouch) showSite(map, site);
    if (isNew) previous?.dispose();

    for (const id of ["error", "warnings", "replay", ...(isNew ? SITE_NOTICES : [])]) {
      notices.dismiss(id);
    }
    // The Farm tab lists the run's warnings. They interrupt only someone who set something, and once.
    const hasSettings = Object.keys(scenario).some((key) => key !== "site");
    const isOwnWork = isNew && (opening.resume || opening.work);
    const news = hasSettings && !isOwnWork ? warnings.filter((text) => !known.includes(text)) : [];
    if (news.length > MOST_NEWS) {
      news.splice(1, Infinity, `The Farm tab lists ${news.length - 1} more.`);
    }
    const details = [...(isNew && !retouch ? site.warnings : []), ...news];
    if (details.length) {
      // Whoever is sent a farm came to see it, and the run's warnings stay in the Farm tab.
      const sticky = !opening.files || site.warnings.length > 0;
      notices.show({
        id: "warnings",
        tone: "warning",
        title: "Opened with warnings",
        details,
        sticky,
      });
    }
  }

  /**
   * @param {number} tick
   * @param {AbortController} replay
   * @returns {Promise<boolean>} whether it got there
   */
  async #replayTo(tick, replay) {
    const { engine, playback, notices } = this.#services;
    let reached = 0;
    /** @type {HTMLProgressElement | undefined} */
    let progress;
    while (reached < tick && !replay.signal.aborted) {
      const snapshot = await engine.call("advance", { tick, budget_ms: 100, selected: null });
      playback.jumpTo(snapshot);
      reached = snapshot.tick;
      progress ??= notices.progress(`Replaying to ${formatClock(tick * TICK_S)}`, {
        label: "Cancel",
        run: () => replay.abort(),
      });
      progress.value = reached / tick;
    }
    return reached >= tick;
  }
}

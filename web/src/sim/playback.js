import { LIMITS, TICK_S } from "headland";
import { blendFrames } from "./frames.js";

/** @import {Snapshot} from "./commands.js" */

/** How far ahead of the picture the worker is kept, in real time. */
const LEAD_S = 0.06;
/** A longer wait between pictures (a hidden tab, a stall) is not caught up. */
const LONGEST_FRAME_S = 0.25;
export const LAST_TICK = Math.round(LIMITS.run_s / TICK_S);

/**
 * The page's clock. It asks the worker for ticks just ahead of the picture and blends between
 * them, so a slow machine skips pictures, never ticks. Paused, it schedules nothing.
 */
export class Playback {
  /** The moment on screen, in ticks with a fraction. */
  clock = 0;
  #store;
  #engine;
  #notices;
  /** @type {Snapshot[]} oldest first; the clock lies between the first two */
  #snapshots = [];
  #blended = new Float64Array();
  /** @type {(() => void)[]} */
  #listeners = [];
  #wantedTick = 0;
  #asking = false;
  #scheduled = false;
  #last_ms = 0;
  /** @type {number | null} */
  #inspected = null;

  /**
   * @param {import("../app/store.js").Store} store
   * @param {import("./engine.js").Engine} engine
   * @param {import("../ui/notices.js").Notices} notices
   */
  constructor(store, engine, notices) {
    this.#store = store;
    this.#engine = engine;
    this.#notices = notices;
    store.watch(["playing", "opening", "seeking", "selected"], ({ playing }) => {
      if (!playing) this.#wantedTick = this.#newestTick;
      this.#wake();
    });
  }

  /** True when nothing moves and nothing is awaited. */
  get idle() {
    const { opening, seeking } = this.#store.state;
    return !this.#scheduled && !this.#asking && !opening && !seeking;
  }

  get #newestTick() {
    return this.#snapshots.at(-1)?.tick ?? 0;
  }

  /** @param {() => void} listener called for each picture */
  onPicture(listener) {
    this.#listeners.push(listener);
  }

  /** The agents at `clock`, laid out as `sim.frame()`. The array is reused by the next call. */
  frame() {
    const [from, to] = this.#snapshots;
    if (!to) return from?.frame ?? new Float64Array();
    if (this.#blended.length !== to.frame.length) this.#blended = new Float64Array(to.frame.length);
    const share = (this.clock - from.tick) / (to.tick - from.tick);
    return blendFrames(from.frame, to.frame, share, this.#blended);
  }

  /**
   * Numbers that a snapshot carries, as they stand at `clock`.
   * @param {(snapshot: Snapshot) => number[]} pick
   */
  blend(pick) {
    const [from, to] = this.#snapshots;
    if (!to) return from ? pick(from) : [];
    const share = (this.clock - from.tick) / (to.tick - from.tick);
    const ends = pick(to);
    return pick(from).map((start, at) => start + (ends[at] - start) * share);
  }

  /**
   * Shows a state at once, with no motion towards it.
   * @param {Snapshot} snapshot
   * @param {Partial<import("../app/store.js").State>} [changes] to the store, made with it
   */
  jumpTo(snapshot, changes) {
    this.#snapshots = [snapshot];
    this.clock = this.#wantedTick = snapshot.tick;
    this.#inspected = null;
    this.#store.set({ ...changes, snapshot });
    this.#wake();
  }

  /**
   * Pauses, then moves on by `ticks`.
   * @param {number} ticks
   */
  step(ticks) {
    this.#store.set({ playing: false });
    this.#wantedTick = Math.min(Math.max(this.#wantedTick, this.#newestTick) + ticks, LAST_TICK);
    this.#wake();
  }

  #wake() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    this.#last_ms = performance.now();
    requestAnimationFrame((now_ms) => this.#picture(now_ms));
  }

  /** @param {number} now_ms */
  #picture(now_ms) {
    const { playing, opening, seeking, speed, selected, site } = this.#store.state;
    const elapsed_s = Math.min(Math.max(now_ms - this.#last_ms, 0) / 1000, LONGEST_FRAME_S);
    this.#last_ms = now_ms;
    const gliding = playing || this.#newestTick - this.clock <= 4 * speed;
    const moved = gliding ? (elapsed_s * speed) / TICK_S : Infinity;
    this.clock = Math.min(this.clock + moved, this.#newestTick);
    while (this.#snapshots[1]?.tick <= this.clock) this.#snapshots.shift();

    const live = site !== null && !opening && !seeking;
    if (live && playing) {
      const lead = ((LEAD_S + elapsed_s) * speed) / TICK_S;
      this.#wantedTick = Math.min(Math.ceil(this.clock + lead), LAST_TICK);
      if (this.clock === LAST_TICK) this.#finish();
    }
    const stale = this.#wantedTick > this.#newestTick || selected !== this.#inspected;
    if (live && stale && !this.#asking) void this.#ask();

    this.#scheduled = (live && playing) || this.clock < this.#newestTick;
    if (this.#scheduled) requestAnimationFrame((next_ms) => this.#picture(next_ms));
    for (const listener of this.#listeners) listener();
  }

  #finish() {
    this.#store.set({ playing: false });
    this.#notices.show({ title: `A run ends after ${LIMITS.run_s / 3600} hours.` });
  }

  async #ask() {
    const { selected } = this.#store.state;
    this.#asking = true;
    this.#inspected = selected;
    try {
      const request = { tick: this.#wantedTick, budget_ms: 30, selected };
      const snapshot = await this.#engine.call("advance", request);
      if (snapshot.tick > this.#newestTick) this.#snapshots.push(snapshot);
      this.#store.set({ snapshot });
    } catch (error) {
      this.#wantedTick = this.#newestTick;
      this.#store.set({ playing: false });
      this.#notices.error("The simulation stopped", error);
    }
    this.#asking = false;
    this.#wake();
  }
}

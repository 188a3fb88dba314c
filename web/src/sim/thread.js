import { superviseWorker } from "../base/lifeline.js";

/** How long the worker may be silent. All but `start` work in instalments of under a second. */
const PATIENCE_S = 30;
const START_PATIENCE_S = 180;

/** @typedef {{name: string, resolve(result: unknown): void, reject(error: Error): void}} Caller */

/** One life of the simulation's worker. What it has not answered by its death is never settled. */
export class Thread {
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {Caller[]} in the order of their answers */
  #waiting = [];
  #silent_s = 0;
  #isWatched = false;
  #terminate;
  #died;

  /** @param {(reason: string) => void} died */
  constructor(died) {
    this.#died = died;
    this.#terminate = superviseWorker(
      this.#worker,
      (data) => this.#receive(data),
      (reason) => this.abandon(reason),
    );
  }

  /**
   * @param {string} name
   * @param {unknown} request
   * @returns {Promise<unknown>}
   */
  call(name, request) {
    return new Promise((resolve, reject) => {
      this.#worker.postMessage({ name, request });
      if (this.#waiting.push({ name, resolve, reject }) === 1) this.#silent_s = 0;
      if (!this.#isWatched) this.#watch();
    });
  }

  end() {
    this.#terminate();
    this.#waiting = [];
  }

  /** @param {string} reason */
  abandon(reason) {
    this.end();
    this.#died(reason);
  }

  /** @param {{result: unknown} | {error: string, isFatal: boolean}} reply */
  #receive(reply) {
    this.#silent_s = 0;
    if (!("error" in reply)) this.#waiting.shift()?.resolve(reply.result);
    else if (reply.isFatal) this.abandon(`It failed (${reply.error}).`);
    else this.#waiting.shift()?.reject(new Error(reply.error));
  }

  /** Counts timers and not the clock, which also runs while the computer sleeps. */
  #watch() {
    const [first] = this.#waiting;
    this.#isWatched = first !== undefined;
    if (!first) return;
    const patience_s = first.name === "start" ? START_PATIENCE_S : PATIENCE_S;
    if (this.#silent_s++ < patience_s) setTimeout(() => this.#watch(), 1000);
    else this.abandon(`It gave no answer for ${patience_s} seconds.`);
  }
}

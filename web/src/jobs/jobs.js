import { superviseWorker } from "../base/lifeline.js";
import { MISSING_CODE } from "../base/missing-code.js";

/** @typedef {typeof import("./list.js").JOBS} List */
/**
 * @template {keyof List} Name
 * @typedef {Awaited<ReturnType<List[Name]>>["run"]} Job
 */

/**
 * Long work, away from both the page and the simulation. Each job gets a worker that ends with it:
 * that stops a job inside a C loop, and gives back its WebAssembly memory, which never shrinks.
 */
export class Jobs {
  #notices;
  #nextId = 0;

  /** @param {import("../ui/notices.js").Notices} notices */
  constructor(notices) {
    this.#notices = notices;
  }

  /**
   * Runs a job of list.js. The request is copied; it may hold `File`s.
   * @template {keyof List} Name
   * @param {Name} name
   * @param {Parameters<Job<Name>>[0]} request
   * @param {{title?: string, signal?: AbortSignal, onProgress?: (share: number) => void}} [options]
   *   a title shows a bar with Cancel
   * @returns {Promise<Awaited<ReturnType<Job<Name>>> | null>} null if cancelled
   */
  async run(name, request, { title, signal, onProgress } = {}) {
    if (signal?.aborted) return null;
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    const id = `job-${this.#nextId++}`;
    let end = () => worker.terminate();
    try {
      /** @type {Promise<unknown>} */
      const answer = new Promise((resolve, reject) => {
        const cancel = () => resolve(null);
        const bar = title && this.#notices.progress(title, { label: "Cancel", run: cancel }, id);
        signal?.addEventListener("abort", cancel);
        end = superviseWorker(
          worker,
          (data) => {
            if ("error" in data) reject(Object.assign(new Error(), data.error));
            else if ("result" in data) resolve(data.result);
            else if (bar) bar.value = data.share;
            else onProgress?.(data.share);
          },
          (reason) => reject(new Error(reason === MISSING_CODE ? reason : `${reason} Try again.`)),
        );
        worker.postMessage({ name, request });
      });
      return /** @type {Awaited<ReturnType<Job<Name>>> | null} */ (await answer);
    } finally {
      end();
      this.#notices.dismiss(id);
    }
  }
}

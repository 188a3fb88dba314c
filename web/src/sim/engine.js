/** @typedef {typeof import("./commands.js")} Commands */

/** The page's end of the simulation worker. */
export class Engine {
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, {resolve(result: unknown): void, reject(error: Error): void}>} */
  #waiting = new Map();
  #nextId = 0;
  /** @type {Error | undefined} */
  #failure;

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => {
      const caller = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("error" in data) caller?.reject(new Error(data.error));
      else caller?.resolve(data.result);
    });
    this.#worker.addEventListener("error", () => {
      this.#failure = new Error("The simulation could not run in this browser. Reload the page.");
      for (const { reject } of this.#waiting.values()) reject(this.#failure);
      this.#waiting.clear();
    });
  }

  /**
   * Runs a function of commands.js in the worker.
   * @template {keyof Commands} Name
   * @param {Name} name
   * @param {Parameters<Commands[Name]>} args
   * @returns {Promise<Awaited<ReturnType<Commands[Name]>>>}
   */
  call(name, ...args) {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      this.#waiting.set(id, { resolve, reject });
      this.#worker.postMessage({ id, name, request: args[0] });
    });
  }
}

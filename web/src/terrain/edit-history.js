import { changeScenario } from "../app/change-scenario.js";
import { editsOf } from "./edited-ground.js";

/** @import {Edit} from "headland" */

const REFUSAL = "The ground was left as it was";

/** Changes the scenario's edits one at a time, and takes changes back. */
export class EditHistory {
  #app;
  #changed;
  /** @type {Edit[][]} */
  #earlier = [];
  #queue = Promise.resolve();
  #isChanging = false;

  /**
   * @param {import("../app/types.js").App} app
   * @param {() => void} changed called after every attempt
   */
  constructor(app, changed) {
    this.#app = app;
    this.#changed = changed;
    // Another link or site has a past of its own.
    app.store.watch(["site", "earthworks"], () => {
      if (!this.#isChanging) this.#earlier = [];
    });
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** @param {(edits: Edit[], site: import("../app/types.js").Site) => Edit[]} revise */
  change(revise) {
    return this.#apply(revise, (before) => this.#earlier.push(before));
  }

  undo() {
    return this.#apply(
      (edits) => this.#earlier.at(-1) ?? edits,
      () => this.#earlier.pop(),
    );
  }

  /**
   * @param {Parameters<EditHistory["change"]>[0]} revise
   * @param {(before: Edit[]) => unknown} accepted
   */
  #apply(revise, accepted) {
    const { store, notices } = this.#app;
    const attempt = async () => {
      const { site, scenario } = store.state;
      if (!site) return;
      const before = editsOf(scenario);
      const edits = revise(before, site);
      if (JSON.stringify(edits) === JSON.stringify(before)) return;
      this.#isChanging = true;
      await changeScenario(this.#app, { edits: edits.length ? edits : undefined }, REFUSAL);
      this.#isChanging = false;
      if (JSON.stringify(editsOf(store.state.scenario)) === JSON.stringify(edits)) accepted(before);
    };
    this.#queue = this.#queue
      .then(attempt)
      .catch((error) => void notices.error(REFUSAL, error))
      .then(this.#changed);
    return this.#queue;
  }
}

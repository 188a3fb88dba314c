import { replaceSiteFiles } from "../app/replace-site.js";
import { draftOf, entriesOf, FILES, filesOf } from "./draft.js";

/**
 * @import {Draft, Ref} from "./draft.js"
 * @import {SiteFiles} from "headland"
 * @typedef {{draft: Draft, selected: Ref | null}} Step
 */

const MOST_STEPS = 200;

/**
 * @param {SiteFiles} a
 * @param {SiteFiles} b
 */
const haveSameShapes = (a, b) =>
  Object.values(FILES).every(
    (name) =>
      a[name]?.length === b[name]?.length &&
      (a[name] ?? []).every((byte, at) => byte === b[name][at]),
  );

/**
 * A scenario names the fields to till, and is refused if one is missing, so its list follows them.
 * @param {import("../app/types.js").Scenario} scenario
 * @param {Draft} from
 * @param {Draft} to
 */
function followFields(scenario, from, to) {
  const { tillage } = /** @type {import("headland").Scenario} */ (scenario);
  if (!tillage?.fields) return {};
  const [before, after] = [from, to].map((draft) => entriesOf(draft, "fields").map(({ id }) => id));
  const left = new Set(after.map(String));
  const fields = tillage.fields.flatMap((id) => {
    const at = before.findIndex((other) => String(other) === String(id));
    if (at < 0 || left.has(String(id))) return id;
    return before.length === after.length ? (after[at] ?? []) : [];
  });
  return { tillage: { ...tillage, fields: fields.length ? fields : undefined } };
}

/**
 * The site being edited, its past and what is selected. A change shows at once and the page's site
 * follows; changes made meanwhile go together, and one that is refused is taken back.
 */
export class History {
  #app;
  /** @type {Step[]} */
  #steps = [];
  #at = 0;
  /** Counts the sites that have been edited. */
  #past = 0;
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {{draft: Draft, steps: Step[], at: number} | undefined} As the page's site is. */
  #shown;
  /** @type {{files: SiteFiles, draft: Draft, steps: Step[], at: number} | undefined} */
  #sent;
  /** @type {Promise<unknown>} Settles once every change asked for so far is worked out. */
  #revising = Promise.resolve();

  /** @param {import("../app/types.js").App} app with a site open */
  constructor(app) {
    this.#app = app;
    app.store.watch(["site"], ({ site }) => {
      if (!site) return;
      const sent = this.#sent;
      this.#sent = undefined;
      if (sent && haveSameShapes(sent.files, site.files)) {
        this.#shown = sent;
        queueMicrotask(() => this.#send());
      } else {
        // Another site has a past of its own.
        this.#past++;
        const draft = draftOf(site);
        [this.#steps, this.#at] = [[{ draft, selected: null }], 0];
        this.#shown = { draft, steps: this.#steps, at: 0 };
      }
      this.#tell();
    });
  }

  get draft() {
    return this.#steps[this.#at].draft;
  }

  get selected() {
    return this.#steps[this.#at].selected;
  }

  get canUndo() {
    return this.#at > 0;
  }

  get canRedo() {
    return this.#at < this.#steps.length - 1;
  }

  /** Whether the page's site is the draft. */
  get isShown() {
    return this.#shown?.draft === this.draft && !this.#sent;
  }

  /** @param {() => void} listener called now and after any change */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {Ref | null} ref */
  select(ref) {
    this.#steps[this.#at].selected = ref;
    this.#tell();
  }

  /**
   * @param {Draft} draft
   * @param {Ref | null} [selected]
   */
  commit(draft, selected = this.selected) {
    this.#steps = [...this.#steps.slice(0, this.#at + 1), { draft, selected }].slice(-MOST_STEPS);
    this.#go(this.#steps.length - 1);
  }

  /**
   * Commits a change to a shape that takes a while to work out. Such changes go in the order
   * asked. Each is made again on whatever was committed meanwhile, and refused if `ref` may now
   * mean another shape.
   * @param {Ref} ref
   * @param {(draft: Draft) => Promise<Draft>} change
   * @param {Ref | null} [selected]
   */
  revise({ list }, change, selected) {
    const [past, count] = [this.#past, entriesOf(this.draft, list).length];
    const done = this.#revising.then(async () => {
      while (past === this.#past && count === entriesOf(this.draft, list).length) {
        const { draft } = this;
        const next = await change(draft);
        if (draft === this.draft) return this.commit(next, selected);
      }
      this.#app.notices.error("That change was not made", "The site changed in the meantime.");
    });
    this.#revising = Promise.allSettled([done]);
    return done;
  }

  undo() {
    if (this.canUndo) this.#go(this.#at - 1);
  }

  redo() {
    if (this.canRedo) this.#go(this.#at + 1);
  }

  /** @param {number} at */
  #go(at) {
    this.#at = at;
    this.#send();
    this.#tell();
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }

  #send() {
    const { site } = this.#app.store.state;
    const shown = this.#shown;
    if (!site || !shown || this.#sent || shown.draft === this.draft) return;
    const files = filesOf(site.files, shown.draft, this.draft);
    const sent = (this.#sent = { files, draft: this.draft, steps: this.#steps, at: this.#at });
    const changes = followFields(this.#app.store.state.scenario, shown.draft, this.draft);
    replaceSiteFiles(this.#app, files, { retouch: true, changes }).catch((error) => {
      this.#app.notices.error("The site was left as it was", error);
      if (this.#sent !== sent) return;
      [this.#sent, this.#steps, this.#at] = [undefined, shown.steps, shown.at];
      this.#tell();
    });
  }
}

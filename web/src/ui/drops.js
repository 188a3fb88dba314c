import { h } from "./dom.js";

/**
 * @typedef {object} DropHandler
 * @property {string} [takes] what it opens, as in "a GeoJSON file"
 * @property {number} [rank] the highest is asked first; 0 by default. Sites and scenarios
 *   are 0, and a single heightmap is 1
 * @property {(files: File[]) => boolean | Promise<boolean>} accepts
 * @property {(files: File[]) => Promise<unknown>} open throws to refuse
 */

/**
 * The files under a dropped entry, each named by its path.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) => {
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject);
    });
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} A folder is listed in batches, ending with an empty one. */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

/** @param {DataTransfer} transfer only readable until the drop event returns */
async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files];
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/** Hands dropped or picked files to the first handler that accepts them. */
export class Drops {
  /** @type {DropHandler[]} */
  #handlers = [];
  #notices;

  /** @param {import("./notices.js").Notices} notices */
  constructor(notices) {
    this.#notices = notices;
    const veil = h("div", { class: "drop-veil", hidden: true });
    document.body.append(veil);
    /** @param {DragEvent} event */
    const welcome = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (veil.hidden) veil.textContent = `Drop ${this.takes}`;
      veil.hidden = false;
    };
    document.addEventListener("dragenter", welcome);
    document.addEventListener("dragover", welcome);
    veil.addEventListener("dragleave", () => (veil.hidden = true));
    document.addEventListener("drop", (event) => {
      veil.hidden = true;
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      void this.open(droppedFiles(event.dataTransfer));
    });
  }

  /** Everything that can be opened, as a phrase. */
  get takes() {
    const list = new Intl.ListFormat("en-GB", { type: "disjunction" });
    return list.format(this.#handlers.flatMap(({ takes }) => takes ?? []));
  }

  /** @param {DropHandler[]} handlers */
  add(...handlers) {
    this.#handlers.push(...handlers);
  }

  /**
   * Failures become a notice.
   * @param {File[] | Promise<File[]>} given
   */
  async open(given) {
    try {
      const files = await given;
      const ranked = [...this.#handlers].sort((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
      for (const handler of ranked) {
        if (await handler.accepts(files)) return void (await handler.open(files));
      }
      throw new Error(`${files[0]?.name ?? "An empty folder"}: expected ${this.takes}`);
    } catch (error) {
      this.#notices.error("That could not be opened", error);
    }
  }
}

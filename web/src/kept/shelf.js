// Sites kept in IndexedDB. A site's files lie apart from its label, so that listing reads little,
// and both are written in one transaction, so that a crash leaves the old version or the new.

/**
 * @typedef {object} Label
 * @property {number} format
 * @property {string} id
 * @property {string} name
 * @property {string} digest
 * @property {number} saved_ms
 * @property {import("../app/types.js").Scenario} scenario
 */

/** Of a label and its files. One with a higher number is listed, but never opened or replaced. */
export const FORMAT = 1;
const STORES = ["labels", "files"];

/**
 * @template T
 * @param {(labels: IDBObjectStore, files: IDBObjectStore) => IDBRequest<T>} use
 * @param {IDBTransactionMode} mode
 * @returns {Promise<T>} once it is committed
 */
function transact(use, mode) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("headland", 1);
    opening.onupgradeneeded = () =>
      STORES.forEach((name) => opening.result.createObjectStore(name));
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORES, mode);
      transaction.onabort = () => reject(transaction.error);
      try {
        const request = use(transaction.objectStore("labels"), transaction.objectStore("files"));
        transaction.oncomplete = () => resolve(request.result);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
      opening.result.close();
    };
  });
}

/** @returns {Promise<Label[]>} the newest first */
export async function listKept() {
  const labels = await transact((store) => store.getAll(), "readonly");
  return labels.sort((a, b) => b.saved_ms - a.saved_ms);
}

/**
 * @param {Label} label
 * @returns {Promise<import("headland").SiteFiles>}
 */
export async function readKept({ id, format }) {
  if (format > FORMAT) throw new Error("It was kept by a newer Headland. Reload the page.");
  const files = await transact((_, store) => store.get(id), "readonly");
  if (!files) throw new Error("It has been deleted, perhaps in another tab.");
  return files;
}

/**
 * @param {Label} label
 * @param {import("headland").SiteFiles} files
 * @param {boolean} areNew false if these files were kept before, unless since deleted
 */
export const keep = (label, files, areNew) =>
  transact((labels, store) => {
    const held = store.count(label.id);
    held.onsuccess = () => (areNew || !held.result) && store.put(files, label.id);
    return labels.put(label, label.id);
  }, "readwrite");

/** @param {string} id */
export const forget = (id) =>
  transact((labels, files) => {
    files.delete(id);
    return labels.delete(id);
  }, "readwrite");

import "./kept.css";
import { newWorkId } from "../app/opener.js";
import { placeList } from "../app/place-list.js";
import { writePreference } from "../app/preferences.js";
import { saveSite } from "../app/save-site.js";
import { paced } from "../base/paced.js";
import { help, iconButton } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { playsUnasked } from "../ui/motion.js";
import { forget, FORMAT, keep, listKept, readKept } from "./shelf.js";

/**
 * @import {App, Site} from "../app/types.js"
 * @import {Label} from "./shelf.js"
 */

const TAB_KEY = "headland.work";
const SCENARIO_DELAY_MS = 1000;

/** @param {string | null} [id] What this tab works on; it outlasts a reload or a crash. */
function tabWork(id) {
  try {
    if (id !== undefined) sessionStorage.setItem(TAB_KEY, id ?? "");
    return sessionStorage.getItem(TAB_KEY);
  } catch {
    return null;
  }
}

/**
 * @param {App} app
 * @param {Label} label
 */
async function openKept({ opener, notices }, label) {
  try {
    const files = await readKept(label);
    await opener.open({ files, scenario: label.scenario, work: label.id, play: playsUnasked() });
  } catch (error) {
    notices.error(`${label.name} could not be opened`, error);
  }
}

/**
 * After a reload the tab's own work comes back; a new visit is offered the latest.
 * @param {App} app
 */
async function comeBack(app) {
  const { store, notices } = app;
  const labels = await listKept();
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const own = visit?.type !== "navigate" && labels.find(({ id }) => id === tabWork());
  if (store.state.work || store.state.opening) return;
  // The address holds a small site already, with its moment and view, unless it is out of date.
  if (own && own.digest === store.state.site?.digest && own.format <= FORMAT) {
    store.set({ work: own.id });
  } else if (own) {
    await openKept(app, own);
  } else if (labels.length && window.top === window && !new URL(visit.name).hash) {
    const action = { label: "Open it", run: () => openKept(app, labels[0]) };
    notices.show({ id: "kept", title: `${labels[0].name} is kept here`, sticky: true, action });
  }
}

/**
 * @param {App} app
 * @param {unknown} error
 */
function reportFailure({ notices, store }, error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  async function save() {
    const { site } = store.state;
    if (site) await saveSite(site);
  }
  notices.show({
    id: "not-kept",
    tone: "warning",
    title: isFull ? "This browser's store is full" : "This browser will not keep your work",
    details: [
      "Your latest changes will be lost when the page closes. Save the site as a file" +
        (isFull ? ", or delete kept sites under Site." : "."),
    ],
    action: { label: "Save site", run: save },
  });
}

/**
 * @param {App} app
 * @returns {() => Promise<void>} renews the list
 */
function addList(app) {
  const list = placeList();
  const note = help("Only on this device, and a browser may clear its store. Export what matters.");
  const section = app.panel.addSection("site", "Kept in this browser", list, note);
  section.id = "kept";
  section.hidden = true;

  /** @param {Label} label */
  async function confirmDelete({ id, name }) {
    const body = [h("p", {}, `${name} will no longer be kept in this browser.`)];
    if (!(await ask({ title: "Delete this site?", body, confirm: "Delete" }))) return;
    if (app.store.state.work === id) app.store.set({ work: null });
    await forget(id);
    await renew();
  }
  async function renew() {
    const labels = await listKept();
    const items = labels.map((label) => {
      const when = new Date(label.saved_ms).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const text = h("span", {}, label.name, h("small", {}, when));
      const open = h("button", { type: "button", class: "place", title: "Open" }, text);
      open.addEventListener("click", () => openKept(app, label));
      const remove = iconButton("close", `Delete ${label.name}`, () => confirmDelete(label));
      return h("li", { "data-digest": label.digest }, open, remove);
    });
    fill(list, ...items);
    section.hidden = labels.length === 0;
    writePreference("kept", labels.length ? "1" : "0");
  }
  return renew;
}

/**
 * @param {App} app
 * @param {boolean} isReturning whether the page has just opened, with work kept from before
 */
export async function startKeeping(app, isReturning) {
  const { store, notices } = app;
  const renewList = addList(app);
  if (isReturning) await comeBack(app);

  /** @type {{work: string, digest: string, site: Site, scenario: object} | undefined} Last kept. */
  let kept;
  async function save() {
    const { site, work, scenario } = store.state;
    if (!site || !work) return;
    const labels = await listKept();
    const held = labels.find(({ id }) => id === work);
    if (held && kept?.work === work && held.digest !== kept.digest) {
      // Another tab has changed this copy; each keeps its own from here on.
      store.set({ work: newWorkId() });
      return;
    }
    const { name, digest } = site;
    const label = { format: FORMAT, id: work, name, digest, saved_ms: Date.now(), scenario };
    const isKept = held && kept?.work === work && kept.site === site;
    await keep(label, site.files, !isKept);
    kept = { work, digest, site, scenario };
    tabWork(store.state.work);
    // The same file dropped twice is one site.
    const content = (/** @type {Label} */ of) =>
      JSON.stringify([of.format, of.digest, of.scenario]);
    for (const other of labels) {
      if (other.id !== work && content(other) === content(label)) await forget(other.id);
    }
    notices.dismiss("not-kept");
    await renewList();
  }

  let queue = renewList().catch(() => {});
  const saveSoon = () => (queue = queue.then(save).catch((error) => reportFailure(app, error)));
  app.work.keepNow = async () => {
    await saveSoon();
    const { site, work, scenario } = store.state;
    return kept?.work === work && kept.site === site && kept.scenario === scenario;
  };
  store.watch(["site", "work"], ({ work }) => {
    tabWork(work);
    if (work) notices.dismiss("kept");
    void saveSoon();
  });
  store.watch(["scenario"], paced(SCENARIO_DELAY_MS, saveSoon));
}

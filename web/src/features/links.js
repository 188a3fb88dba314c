import { decodeLink, TICK_S } from "headland";
import { currentLink } from "../app/current-link.js";
import { versionOf } from "../app/site-address.js";
import { paced } from "../base/paced.js";
import { formatClock } from "../base/units.js";
import { field, formOf, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { playsUnasked } from "../ui/motion.js";

/** @import {App, Link} from "../app/types.js" */

const ADDRESS_INTERVAL_MS = 1000;

/** @param {Link} link */
const isFromStart = ({ tick, hash }) => tick === 0 && hash === undefined;

/**
 * @param {App} app
 * @param {Link} link
 */
async function reportReplay({ engine, notices, store }, link) {
  const { status, message } = await engine.call("verify", link);
  const action = { label: "Play", run: () => store.set({ playing: true }) };
  if (isFromStart(link)) {
    if (store.state.playing || playsUnasked()) return;
    const title = "Paused, as your device asks for less motion";
    return void notices.show({ id: "replay", title, sticky: true, action });
  }
  notices.show({
    id: "replay",
    tone: /** @type {const} */ ({ match: "good", mismatch: "warning", unchecked: "quiet" })[status],
    title: `Paused at ${formatClock(link.tick * TICK_S)}`,
    details: [message],
    sticky: true,
    action,
  });
}

/**
 * A link to a moment opens paused there; one without a time starts playing, unless the user
 * asks for reduced motion.
 * @param {App} app
 * @param {string} address
 */
async function openLink(app, address) {
  const link = decodeLink(address);
  if (/^[^#]*[?&]plain\b/.test(address)) app.store.set({ stains: false });
  const { site = app.config.site, ...settings } = link.scenario;
  const files = link.base
    ? await (await import("../app/link-site.js")).editedSite(link.base, link.files, app.config)
    : link.files;
  const outcome = await app.opener.open({
    scenario: files ? settings : { site: versionOf(site, link.digest, app.config), ...settings },
    files,
    tick: link.tick,
    view: link.view,
    file: "link",
    play: isFromStart(link) && playsUnasked(),
  });
  if (outcome === "opened") await reportReplay(app, link);
  if (outcome !== "stopped") return;
  app.notices.show({
    id: "replay",
    title: `Stopped short of the link's ${formatClock(link.tick * TICK_S)}`,
    sticky: true,
    action: { label: "Open again", run: () => visit(app, address) },
  });
}

/**
 * Opens a link. If it is refused before anything is showing, the default site is shown.
 * @param {App} app
 * @param {string} address
 */
async function visit(app, address) {
  const again = { label: "Try again", run: () => visit(app, address) };
  const failure = await openLink(app, address).catch((error) => error);
  if (!app.store.state.site) {
    try {
      await openLink(app, "");
    } catch (error) {
      return app.notices.error("The site could not be opened", error, again);
    }
  }
  if (!failure) return;
  const mayPass = failure.code === "network" || failure.file === "headland.wasm";
  app.notices.error("The link could not be opened", failure, mayPass ? again : undefined);
}

/**
 * Keeps the address bar a link to what is showing.
 * @param {App} app
 */
function keepAddress(app) {
  const { store, map } = app;
  let known = location.href;
  let isFailing = false;

  async function rewrite() {
    if (!store.state.site || store.state.opening) return;
    const { url } = await currentLink(app);
    // An address that the user has just entered is still to be opened.
    if (location.href !== known) return;
    history.replaceState(null, "", url ?? location.pathname + location.search);
    known = location.href;
  }
  const schedule = paced(ADDRESS_INTERVAL_MS, async () => {
    try {
      await rewrite();
      isFailing = false;
    } catch (error) {
      if (!isFailing) app.notices.error("The address no longer follows this run", error);
      isFailing = true;
    }
  });
  store.watch(["snapshot", "scenario", "opening", "stains"], schedule);
  map.on("moveend", schedule);
  addEventListener("hashchange", async ({ newURL }) => {
    await visit(app, newURL);
    known = location.href;
    schedule();
  });
}

/** @param {App} app */
function addLinkForm(app) {
  const input = h("input", { required: true, placeholder: "Paste a Headland link" });
  const go = () => visit(app, input.value);
  const form = formOf({ class: "row" }, go, field("Link", input), submitButton("Go"));
  app.panel.addSection("site", "Open a link", form);
}

/** @param {App} app */
export function installLinks(app) {
  addLinkForm(app);
  keepAddress(app);
  app.store.watch(["playing"], ({ playing }) => playing && app.notices.dismiss("replay"));
  void visit(app, location.href);
}

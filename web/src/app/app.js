import { isMissingCode } from "../base/missing-code.js";
import { Jobs } from "../jobs/jobs.js";
import { createMap } from "../map/create-map.js";
import { Tools } from "../map/tools.js";
import { Engine } from "../sim/engine.js";
import { Playback } from "../sim/playback.js";
import { byId } from "../ui/dom.js";
import { Drops } from "../ui/drops.js";
import { keepFocus } from "../ui/focus.js";
import { Keys } from "../ui/keys.js";
import { Notices } from "../ui/notices.js";
import { Panel } from "../ui/panel.js";
import { Opener } from "./opener.js";
import { reloadKeepingWork } from "./reload.js";
import { Seeker } from "./seeker.js";
import { Store } from "./store.js";

/** @typedef {ReturnType<typeof createApp>} App */

/**
 * The services that every feature is given.
 * @param {import("./config.js").Config} config
 */
export function createApp(config) {
  const store = new Store();
  /** @type {Notices} */
  const notices = new Notices(byId("notices"), () => reloadKeepingWork(app));
  const panel = new Panel(byId("panel"));
  const map = createMap(byId("map"));
  const engine = new Engine(notices);
  keepFocus(byId("map"));
  const playback = new Playback(store, engine, notices);
  const tools = new Tools({ store, map, panel, notices }, byId("dock"));
  const app = {
    config,
    store,
    map,
    engine,
    playback,
    notices,
    panel,
    opener: new Opener({ store, map, engine, playback, notices }),
    tools,
    seeker: new Seeker({ store, engine, playback, notices, tools }),
    jobs: new Jobs(notices),
    keys: new Keys(),
    drops: new Drops(notices),
    /** `keepNow` says whether the site and scenario on show are in the browser's store. */
    work: { keepNow: async () => false },
    /** Places for a feature's elements: two in the top bar, three over the map. */
    slots: {
      title: byId("title"),
      actions: byId("actions"),
      cards: byId("cards"),
      tools: byId("tools"),
      dock: byId("dock"),
    },
  };
  // Any call of the library may fetch code. Other faults are bugs, and stay in the console too.
  addEventListener("unhandledrejection", (event) => {
    if (isMissingCode(event.reason)) event.preventDefault();
    notices.error("That could not be done", event.reason);
  });
  return app;
}

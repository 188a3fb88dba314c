import { amendRun } from "../app/amend-run.js";
import { watchControls } from "../driving/controls.js";
import { followAgent } from "../map/follow.js";
import { button, help } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @import {App} from "../app/types.js" */

const DRIVING_ZOOM = 20;
const PARKED = { brake: 1 };
const KEY_HINT = "W A S D or the arrows. Space brakes, Shift goes slowly, P pauses.";

/**
 * Follows the tractor. A drag frees the map until the returned function is called.
 * @param {App} app
 */
function addCamera(app) {
  const { store, map } = app;
  let free = false;
  map.on("dragstart", () => (free = true));
  followAgent(app, () => {
    const { driving, following, snapshot } = store.state;
    return driving && !free && !following ? (snapshot?.player?.id ?? null) : null;
  });
  return () => (free = false);
}

/**
 * @param {App} app
 * @param {() => void} recentre
 */
async function takeTheWheel(app, recentre) {
  const { store, map, tools, slots } = app;
  if (!store.state.site || store.state.opening) return;
  const hint = matchMedia("(pointer: coarse)").matches ? undefined : KEY_HINT;
  const signal = tools.start({ title: "Driving", hint }, [button("Park", () => tools.end())]);
  signal.addEventListener("abort", () => {
    store.set({ driving: false });
    void amendRun(app, { drive: PARKED });
  });
  /** @param {import("../driving/gamepad.js").Controls} controls */
  function drive(controls) {
    void amendRun(app, { drive: controls });
    if (!controls.throttle) return;
    recentre();
    store.set({ playing: true, following: false });
  }
  watchControls(slots.dock, drive, signal);
  // A clicked button would keep the focus, and with it the space bar.
  /** @param {MouseEvent} event */
  const refocus = ({ detail, target }) =>
    detail > 0 &&
    target instanceof Element &&
    target.closest("button") &&
    map.getContainer().focus();
  addEventListener("click", refocus, { capture: true, signal });

  store.set({ driving: true, playing: true, speed: 1, selected: null, following: false });
  await amendRun(app, { drive: {} });
  recentre();
  if (map.getZoom() < DRIVING_ZOOM) map.setZoom(DRIVING_ZOOM, { animate: false });
}

/** @param {import("../app/types.js").Scenario} scenario */
function withoutDrive({ ...scenario }) {
  // A start that the user chose is kept.
  if (!Object.hasOwn(Object(scenario.player), "x_m")) delete scenario.player;
  delete scenario.commands;
  return scenario;
}

/** @param {App} app */
async function forgetDrive({ opener, notices }) {
  await opener
    .open({ scenario: withoutDrive })
    .catch((error) => notices.error("The run could not restart", error));
}

/**
 * The player's tractor, by keyboard, touch or gamepad.
 * @param {App} app
 */
export function installDrive(app) {
  const { store, tools, panel, slots, keys } = app;
  const recentre = addCamera(app);
  const toggle = () => (store.state.driving ? tools.end() : takeTheWheel(app, recentre));
  const action = button("Drive", toggle, { icon: "wheel" });
  const start = button("Take the wheel", toggle, { icon: "wheel", primary: true });
  const forget = button("Erase drive", () => forgetDrive(app));
  slots.actions.append(action);
  panel.addSection(
    "drive",
    "Your tractor",
    h("div", { class: "row" }, start, forget),
    help(
      "The drive is recorded: Restart and a copied link replay it. Taking the wheel drops the rest of a recording.",
    ),
    help(
      "Gamepad: the left stick steers, the right trigger goes forward, the left reverses and A brakes.",
    ),
  );

  store.watch(["driving"], ({ driving }) => {
    action.ariaPressed = String(driving);
    start.lastElementChild?.replaceChildren(driving ? "Park" : "Take the wheel");
  });
  store.watch(["scenario"], ({ scenario }) => (forget.hidden = !scenario.commands));
  store.watch(["opening"], ({ opening, driving }) => opening && driving && tools.end());
  keys.add(
    { key: "d", does: "Drive the tractor", run: toggle },
    { key: "wasd", shown: "W A S D", does: "Driving: go, steer and reverse; so do the arrows" },
    { key: "brake", shown: "Space", does: "Driving: brake" },
    { key: "shift", shown: "Shift", does: "Driving: go slowly" },
    {
      key: "p",
      does: "Play or pause, also while driving",
      run: () => store.set({ playing: !store.state.playing }),
    },
    { key: "tool", shown: "Esc", does: "Park, or cancel a map tool" },
    { key: "backspace", shown: "⌫", does: "Map tool: take back the last point" },
  );
}

import { BASE_GRIP, PROFILES, TICK_S } from "headland";
import { amendRun } from "../app/amend-run.js";
import { placeItem, placeList } from "../app/place-list.js";
import { formatClock, formatName, formatNumber, formatQuantity } from "../base/units.js";
import { ringOf, rounded, stripAlong } from "../driving/object-shapes.js";
import { objectColour, paintObjects } from "../map/paint-objects.js";
import { addSiteTiles } from "../map/site-tiles.js";
import { button, choices, facts, help, iconButton, swatch } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/**
 * @import {SurfaceObject} from "headland"
 * @import {App} from "../app/types.js"
 * @typedef {{object: SurfaceObject, index: number}} Entry
 */

const KINDS = /** @type {const} */ (["oil", "ice", "sand", "curb"]);
const PATCH_RADIUS_M = 5;
const CURB_WIDTH_M = 0.6;

/** @param {typeof KINDS[number]} kind */
function effects(kind) {
  const { steering, acceleration, speed, forward_friction, lateral_friction } = PROFILES[kind];
  const grips = [forward_friction, lateral_friction].map((share) =>
    formatNumber(BASE_GRIP * share, 2),
  );
  return facts([
    ["Grip ahead, sideways", grips.join(", ")],
    ["Steering", `× ${steering}`],
    ["Acceleration", `× ${acceleration}`],
    ["Top speed", `× ${speed}`],
  ]);
}

/**
 * @param {App} app
 * @param {Entry} entry
 */
function objectItem(app, { object, index }) {
  const { profile, from_s } = object;
  const name = object.name ?? formatName(typeof profile === "string" ? profile : "custom");
  const [x_m = 0, y_m = 0] = object.ring?.flat() ?? [object.x_m, object.y_m];
  const since = h("small", {}, `from ${formatClock(from_s ?? 0)}`);
  const item = placeItem(app, { x_m, y_m }, swatch(objectColour(profile)), name, since);
  item.append(iconButton("close", `Remove ${name}`, () => amendRun(app, { removeObject: index })));
  return item;
}

/**
 * Draws and lists the objects that lie on the ground at this moment.
 * @param {App} app
 * @param {HTMLElement} list
 */
function showObjects(app, list) {
  /** @type {SurfaceObject[]} */
  let shown = [];
  let shownKey = "[]";
  /** @type {unknown} */
  let known;
  let knownIndices = "";
  const repaint = addSiteTiles(app, "objects", () => (context, viewport) => {
    paintObjects(context, viewport, shown);
  });
  app.store.watch(["scenario", "snapshot"], ({ scenario, snapshot }) => {
    const objects = /** @type {SurfaceObject[] | undefined} */ (scenario.objects);
    /** @param {number} time_s */
    const hasCome = (time_s) => Math.round(time_s / TICK_S) <= (snapshot?.tick ?? 0);
    const entries = (objects ?? [])
      .map((object, index) => ({ object, index }))
      .filter(({ object }) => hasCome(object.from_s ?? 0) && !hasCome(object.until_s ?? Infinity));
    const indices = entries.map(({ index }) => index).join();
    if (objects === known && indices === knownIndices) return;
    [known, knownIndices] = [objects, indices];
    // Each driving command brings a fresh copy of the same objects.
    const key = JSON.stringify(entries);
    if (key === shownKey) return;
    [shown, shownKey] = [entries.map(({ object }) => object), key];
    repaint();
    fill(list, ...entries.map((entry) => objectItem(app, entry)));
  });
}

/**
 * Oil, ice, sand and curbs, laid on the run under way.
 * @param {App} app
 */
export function installSurfaceObjects(app) {
  const { store, tools, panel } = app;
  /** @type {typeof KINDS[number]} */
  let kind = KINDS[0];
  /** @param {Omit<SurfaceObject, "profile"> | null} shape */
  const lay = (shape) => shape && amendRun(app, { addObject: { profile: kind, ...shape } });

  async function placePatch() {
    const across = formatQuantity(store.state.units, "length", 2 * PATCH_RADIUS_M, 0);
    const hint = `Choose the middle of a patch ${across} across.`;
    const at = await tools.pickPoint({ title: `Place ${kind}`, hint });
    await lay(at && { x_m: rounded(at.x), y_m: rounded(at.y), radius_m: PATCH_RADIUS_M });
  }
  async function outline() {
    const corners = await tools.pickPolygon({ title: `Outline the ${kind}` });
    await lay(corners && { ring: ringOf(corners) });
  }
  async function drawCurb() {
    const line = await tools.pickLine({ title: "Draw a curb" });
    await lay(line && { ring: stripAlong(line, CURB_WIDTH_M) });
  }

  const areaActions = [button("Add patch", placePatch), button("Draw outline", outline)];
  const curbAction = button("Draw a curb", drawCurb);
  const [actions, details, list] = [h("div", { class: "row" }), h("div"), placeList()];
  /** @param {typeof KINDS[number]} chosen */
  function choose(chosen) {
    if (!store.state.driving) tools.end();
    kind = chosen;
    fill(actions, ...(kind === "curb" ? [curbAction] : areaActions));
    fill(details, effects(kind));
  }
  const kinds = choices(
    "Surface object",
    KINDS.map((name) => [name, formatName(name)]),
    choose,
  );
  kinds.select(kind);
  choose(kind);
  const note = help(
    "These figures are assumptions; all but ice come from a racing game. A curb has no height.",
  );
  panel.addSection("drive", "On the ground", kinds.element, details, note, actions, list);
  showObjects(app, list);
}

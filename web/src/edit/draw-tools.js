import { SURFACE_CLASSES } from "headland";
import { formatName, formatQuantity } from "../base/units.js";
import { button, checkbox, facts, field, help } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { added, shifted, topPriority } from "./changes.js";
import { nextRef } from "./draft.js";
import { toMillimetre } from "./find.js";
import { withRoadSurface } from "./road-surface.js";

/**
 * @import {Corner, Entry, List} from "./draft.js"
 * @import {Editor} from "./editor.js"
 */

const CORNERS = "Mark its corners, then the first again.";
const ALONG = "Mark points along it, then the last again.";

/**
 * @param {Editor} editor
 * @param {string} title
 * @param {string} hint
 * @returns {Promise<Corner | null>}
 */
export async function pickCorner({ app }, title, hint) {
  const point = await app.tools.pickPoint({ title, hint });
  return point && [toMillimetre(point.x), toMillimetre(point.y)];
}

/**
 * Two places, and the step from the first to the second.
 * @param {Editor} editor
 * @param {string} title
 * @param {[string, string]} hints
 */
export async function pickStep(editor, title, hints) {
  const from = await pickCorner(editor, title, hints[0]);
  const to = from && (await pickCorner(editor, title, hints[1]));
  if (!from || !to) return null;
  /** @type {Corner} */
  const by = [toMillimetre(to[0] - from[0]), toMillimetre(to[1] - from[1])];
  return { from, by };
}

/**
 * @param {Editor} editor
 * @param {List} list
 * @param {Entry} keys
 * @param {Corner[] | null} path
 */
function add({ history }, list, keys, path) {
  const { draft } = history;
  if (path) history.commit(added(draft, list, keys, [path]), nextRef(draft, list));
}

/** @param {Editor} editor */
export function drawTools(editor) {
  const { history, canvas } = editor;
  const options = SURFACE_CLASSES.map((name) =>
    h("option", { value: name, selected: name === "gravel" }, formatName(name)),
  );
  const ground = h("select", {}, ...options);
  /** @param {string} title */
  const outline = (title) => canvas.draw("Polygon", { title, hint: CORNERS });

  async function surface() {
    const ring = await outline(`Draw a surface of ${formatName(ground.value).toLowerCase()}`);
    add(editor, "polygons", { class: ground.value, priority: topPriority(history.draft) }, ring);
  }
  async function road() {
    const points = await canvas.draw("Line", { title: "Draw a road", hint: ALONG });
    if (!points) return;
    const ref = nextRef(history.draft, "roads");
    const draft = added(history.draft, "roads", { width_m: 4 }, [points]);
    history.commit(await withRoadSurface(draft, ref, ground.value), ref);
  }
  return [
    h(
      "div",
      { class: "edit-grid" },
      button("Surface", surface),
      button("Road", road),
      button("Field", async () => add(editor, "fields", {}, await outline("Draw a field"))),
      button("Building", async () => {
        add(editor, "buildings", { height_m: 6 }, await outline("Draw a building"));
      }),
    ),
    field("New surfaces and roads are", ground),
    checkbox(["Snap to corners and edges"], canvas.snaps, (snaps) => {
      canvas.snaps = snaps;
      history.select(history.selected);
    }),
  ];
}

/** @param {Editor} editor */
export function placeTools(editor) {
  const { canvas } = editor;
  /**
   * @param {"lot" | "player"} list
   * @param {string} title
   * @param {[string, string]} hints
   */
  async function pose(list, title, hints) {
    const step = await pickStep(editor, title, hints);
    if (!step) return;
    const yaw_deg = Math.round((Math.atan2(step.by[1], step.by[0]) * 180) / Math.PI + 360) % 360;
    add(editor, list, { yaw_deg }, [step.from]);
  }
  async function servicePoint() {
    const corner = await pickCorner(editor, "Add a service point", "Mark where pickups stop.");
    add(editor, "service_points", {}, corner && [corner]);
  }
  async function beat() {
    const hint = `${ALONG} A worker walks it to and fro.`;
    add(editor, "beats", {}, await canvas.draw("Line", { title: "Draw a beat", hint }));
  }
  const lot = () =>
    pose("lot", "Place the car park", ["Mark its entry, by a road.", "Mark the way it runs."]);
  const player = () =>
    pose("player", "Place your tractor", ["Mark where it starts.", "Mark the way it faces."]);
  return [
    h(
      "div",
      { class: "edit-grid" },
      button("Car park", lot),
      button("Service point", servicePoint),
      button("Beat", beat),
      button("Your tractor", player),
    ),
  ];
}

/** @param {Editor} editor */
export function shiftTool(editor) {
  const { app, history } = editor;
  let withTerrain = false;
  const terrain = checkbox(["Move the terrain too"], false, (checked) => (withTerrain = checked));
  app.store.watch(["site"], ({ site }) => (terrain.hidden = !site?.terrain));
  async function shift() {
    const step = await pickStep(editor, "Shift the whole site", [
      "Mark a corner of something drawn.",
      "Mark where the imagery shows it.",
    ]);
    const frame = app.store.state.site?.frame;
    if (step && frame) history.commit(shifted(history.draft, frame, step.by, withTerrain));
  }
  return [
    help("Mark a point of the drawing, then the same point in the imagery."),
    terrain,
    button("Shift the whole site", shift),
  ];
}

/**
 * Along a path, and inside it once closed.
 * @param {Corner[]} corners
 */
export function sizeOf(corners) {
  let [length_m, twice_m2] = [0, 0];
  corners.forEach(([x, y], at) => {
    const [nextX, nextY] = corners[(at + 1) % corners.length];
    if (at + 1 < corners.length) length_m += Math.hypot(nextX - x, nextY - y);
    twice_m2 += x * nextY - nextX * y;
  });
  return { length_m, area_m2: Math.abs(twice_m2) / 2 };
}

/**
 * @param {import("../base/units.js").UnitSystem} units
 * @param {number} area_m2
 */
export const formatArea = (units, area_m2) =>
  area_m2 < 4000
    ? formatQuantity(units, "plot", area_m2, 0)
    : formatQuantity(units, "area", area_m2, 2);

/** @param {Editor} editor */
export function measureTool({ app, canvas }) {
  const result = h("div", { id: "measured", role: "status" });
  /** @param {Corner[]} corners */
  function show(corners) {
    const { units } = app.store.state;
    const { length_m, area_m2 } = sizeOf(corners);
    const length = formatQuantity(units, "length", length_m);
    const area = corners.length > 2 && formatArea(units, area_m2);
    fill(
      result,
      facts([
        ["Length", length],
        ["Area enclosed", area],
      ]),
    );
    app.tools.retitle(area ? `${length}, enclosing ${area}` : length);
  }
  const measure = () => canvas.draw("Line", { title: "Measure", hint: ALONG }, show);
  return [button("Measure", measure), result];
}

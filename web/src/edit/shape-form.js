// The selected shape's settings.
import { SURFACE_CLASSES } from "headland";
import { formatName, formatQuantity, unitOf } from "../base/units.js";
import { button, dropdown, facts, field, help, numberInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { amended, moved, reshaped } from "./changes.js";
import { cornerTools } from "./corners.js";
import { classOf, entryAt, KINDS, pathsOf, replaced, titleOf } from "./draft.js";
import { formatArea, sizeOf } from "./measure.js";
import { pickCorner, pickStep } from "./pick.js";
import { roadSurfaceClass, withRoadSurface } from "./road-surface.js";

/**
 * @import {Corner, Draft, List, Ref} from "./draft.js"
 * @import {Editor} from "./editor.js"
 * @typedef {object} Setting
 * @property {string} key
 * @property {string} label
 * @property {"text" | "whole" | "number" | "length"} [type]
 * @property {readonly string[]} [among]
 * @property {number | string} [usual] what a missing key means
 */

const CROPS = ["corn", "soybeans", "wheat", "sorghum", "alfalfa", "pasture", "none"];
/** Longer outlines are not offered as text. */
const MOST_TYPED_CORNERS = 500;

/** @type {Setting} */
const NAME = { key: "name", label: "Name" };
/** @type {Setting} */
const HEIGHT = { key: "height_m", label: "Height", type: "length" };
/** @type {Setting} */
const YAW = { key: "yaw_deg", label: "Heading (° clockwise from east)", type: "number", usual: 0 };

/** @type {Record<List, Setting[]>} */
const SETTINGS = {
  polygons: [
    { key: "id", label: "Name" },
    { key: "class", label: "Class", among: SURFACE_CLASSES },
    { key: "priority", label: "Priority (the highest shows)", type: "whole", usual: 0 },
  ],
  fields: [
    { key: "id", label: "Name" },
    { key: "crop", label: "Crop" },
  ],
  roads: [
    NAME,
    { key: "width_m", label: "Width", type: "length", usual: 4 },
    { key: "layer", label: "Level (1 for a bridge)", type: "whole", usual: 0 },
  ],
  buildings: [NAME, HEIGHT],
  woods: [NAME, HEIGHT],
  water: [NAME],
  yards: [NAME],
  service_points: [NAME],
  beats: [{ key: "kind", label: "Walked by", among: ["walker", "scout"], usual: "walker" }],
  lot: [YAW],
  player: [YAW],
};

/**
 * @param {readonly string[]} names
 * @param {string} chosen
 */
const select = (names, chosen) =>
  dropdown(
    names.map((name) => [name, formatName(name)]),
    chosen,
  );

/**
 * Commits a change to a shape; a road's surface follows its line and width.
 * @param {Editor} editor
 * @param {Ref} ref
 * @param {(draft: Draft) => Draft} change
 */
async function commitShape({ history }, ref, change) {
  if (ref.list !== "roads") return history.commit(change(history.draft), ref);
  /** @param {Draft} before */
  async function withSurface(before) {
    const ground = await roadSurfaceClass(before, ref);
    return ground ? withRoadSurface(change(before), ref, ground, before) : change(before);
  }
  await history.revise(ref, withSurface, ref);
}

/**
 * @param {Editor} editor
 * @param {Ref} ref
 * @param {import("./draft.js").Paths} paths
 */
export const commitOutline = (editor, ref, paths) =>
  commitShape(editor, ref, (draft) => reshaped(draft, ref, [paths]));

/**
 * @param {Editor} editor
 * @param {Ref} ref
 */
export async function deleteShape({ history }, ref) {
  /** @param {Draft} draft */
  const bare = (draft) => (ref.list === "roads" ? withRoadSurface(draft, ref, null) : draft);
  await history.revise(ref, async (draft) => replaced(await bare(draft), ref), null);
}

/**
 * @param {Editor} editor
 * @param {Ref} ref
 * @param {Setting} setting
 */
function settingField(editor, ref, { key, label, type = "text", among, usual }) {
  const { history, app } = editor;
  const entry = entryAt(history.draft, ref);
  const value = key === "class" ? classOf(history.draft, entry) : (entry[key] ?? usual);
  const unit = type === "length" ? unitOf(app.store.state.units, "length") : undefined;
  const size = unit?.size ?? 1;
  const textInput = () => h("input", { value, list: key === "crop" && "edit-crops" });
  const amountInput = () =>
    numberInput({
      step: type === "whole" ? 1 : "any",
      min: unit && 0.01,
      value: typeof value === "number" && Number((value / size).toFixed(2)),
    });
  const input = among ? select(among, value) : type === "text" ? textInput() : amountInput();
  input.name = key;
  input.addEventListener("change", () => {
    if (!input.reportValidity()) return;
    const text = input.value.trim();
    const given = type === "text" ? text : Number((Number(text) * size).toFixed(4));
    void commitShape(editor, ref, (draft) =>
      amended(draft, ref, { [key]: text ? given : undefined }),
    );
  });
  return field(unit ? `${label} (${unit.symbol})` : label, input);
}

/**
 * @param {Editor} editor
 * @param {Ref} ref
 */
function roadSurfaceField({ history }, ref) {
  const input = select(["as_it_is", ...SURFACE_CLASSES], "");
  void roadSurfaceClass(history.draft, ref).then((ground) => (input.value = ground ?? "as_it_is"));
  input.name = "ground";
  input.addEventListener("change", async () => {
    const ground = input.selectedIndex ? input.value : null;
    await history.revise(ref, (draft) => withRoadSurface(draft, ref, ground));
  });
  return field("Ground under it", input);
}

/**
 * The outline as text, for a surveyed corner.
 * @param {Editor} editor
 * @param {Ref} ref
 */
function cornerField(editor, ref) {
  const { history } = editor;
  const [outer, ...holes] = pathsOf(ref.list, entryAt(history.draft, ref));
  if (outer.length > MOST_TYPED_CORNERS) return null;
  const text = outer.map((corner) => corner.map((at) => Number(at.toPrecision(15))).join(" "));
  const input = h(
    "textarea",
    { name: "corners", rows: Math.min(outer.length, 6) },
    text.join("\n"),
  );
  input.addEventListener("change", () => {
    const lines = input.value.split("\n").filter((line) => line.trim());
    const corners = lines.map((line) =>
      line
        .trim()
        .split(/,?\s+|[,;]/)
        .map(Number),
    );
    const bad = corners.findIndex(
      (corner) => corner.length !== 2 || !corner.every(Number.isFinite),
    );
    const fault = bad < 0 ? "" : `“${lines[bad]}” is not two numbers, as in 12.5 -40.`;
    input.setCustomValidity(lines.length ? fault : "Give at least one point.");
    if (!input.reportValidity()) return;
    const paths = [/** @type {Corner[]} */ (corners), ...holes];
    void commitOutline(editor, ref, paths);
  });
  const summary = h("summary", {}, "Coordinates");
  return h("details", { class: "corners" }, summary, field("Metres east and south", input));
}

/**
 * @param {Editor} editor
 * @param {Ref} ref
 */
function actions(editor, ref) {
  const { history, canvas } = editor;
  async function cut() {
    const hint = "Draw round the part to take out.";
    const pieces = await canvas.cut(ref, { title: "Cut a hole", hint });
    if (pieces) history.commit(reshaped(history.draft, ref, pieces), pieces.length ? ref : null);
  }
  async function move() {
    const step = await pickStep(editor, "Move", ["Mark a point of it.", "Mark where that goes."]);
    if (step) await commitShape(editor, ref, (draft) => moved(draft, ref, step.by));
  }
  async function setEntrance() {
    const entrance = await pickCorner(editor, "Set the entrance", "Mark it on the field's edge.");
    if (entrance) history.commit(amended(history.draft, ref, { entrance }));
  }
  return h(
    "div",
    { class: "edit-grid" },
    button("Move", move),
    KINDS[ref.list].shape === "polygon" && button("Cut a hole", cut),
    ref.list === "fields" && button("Set entrance", setEntrance),
    button("Delete", () => deleteShape(editor, ref)),
  );
}

/**
 * @param {Editor} editor
 * @param {Ref} ref
 */
export function shapeForm(editor, ref) {
  const { draft } = editor.history;
  const { units } = editor.app.store.state;
  const { shape } = KINDS[ref.list];
  const [outer, ...holes] = pathsOf(ref.list, entryAt(draft, ref)).map(sizeOf);
  const area_m2 = holes.reduce((left, hole) => left - hole.area_m2, outer.area_m2);
  return [
    h("h3", {}, titleOf(draft, ref)),
    shape !== "point" &&
      facts([
        ["Area", shape === "polygon" && formatArea(units, area_m2)],
        ["Length", shape === "line" && formatQuantity(units, "length", outer.length_m)],
      ]),
    ...SETTINGS[ref.list].map((setting) => settingField(editor, ref, setting)),
    ref.list === "roads" && roadSurfaceField(editor, ref),
    h("datalist", { id: "edit-crops" }, ...CROPS.map((value) => h("option", { value }))),
    actions(editor, ref),
    shape !== "point" && cornerTools(editor, ref, (paths) => commitOutline(editor, ref, paths)),
    cornerField(editor, ref),
    shape !== "point" &&
      help(
        "Handles on the map can be dragged too, and a right click removes one. A long outline shows those near the pointer.",
      ),
  ];
}

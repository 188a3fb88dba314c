import "./editor.css";
import { button, help } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { belongsToFocus } from "../ui/keys.js";
import { Canvas } from "./canvas.js";
import { checkList } from "./check-list.js";
import { entryAt, titleOf } from "./draft.js";
import { drawTools, placeTools, shiftTool } from "./draw-tools.js";
import { shapesAt } from "./find.js";
import { History } from "./history.js";
import { measureTool } from "./measure.js";
import { showPlaced } from "./placed.js";
import { commitOutline, deleteShape, shapeForm } from "./shape-form.js";

/**
 * @import {Ref} from "./draft.js"
 * @typedef {object} Editor
 * @property {import("../app/types.js").App} app
 * @property {History} history
 * @property {Canvas} canvas
 * @property {() => boolean} isOpen whether its tab is the chosen one
 */

const REACH_PX = 8;
const MOST_OFFERED = 6;

/** @type {(a: Ref, b: Ref | null) => boolean} */
const isSame = (a, b) => a.list === b?.list && a.index === b.index;

/**
 * Redraws a form round the box that has the focus, unless that box's setting has changed. A change
 * to one setting arrives while the next is being typed.
 * @param {HTMLElement} form
 * @param {import("../ui/dom.js").Child[]} children
 */
function refill(form, children) {
  const fresh = [...h("div", {}, ...children).children];
  const typing = form.querySelector(":scope > label:has(input:focus)");
  const at = fresh.findIndex((child) => child.isEqualNode(typing));
  if (!typing || at < 0) return void fill(form, ...fresh);
  for (const child of [...form.children]) if (child !== typing) child.remove();
  typing.before(...fresh.slice(0, at));
  typing.after(...fresh.slice(at + 1));
}

/**
 * Picking shapes on the map, and the picked one's handles and form.
 * @param {Editor} editor
 */
function selection(editor) {
  const { app, history, canvas, isOpen } = editor;
  const form = h("div", { id: "selected-shape", class: "stack" });
  /** @type {{refs: Ref[], draft?: import("./draft.js").Draft}} */
  let underClick = { refs: [] };
  let drawnFor = /** @type {unknown[]} */ ([]);

  /** @param {import("leaflet").LatLng} place */
  function pick(place) {
    if (!isOpen() || app.tools.active) return;
    const { draft, selected } = history;
    const refs = shapesAt(draft, canvas.cornerOf(place), canvas.metresIn(REACH_PX, place));
    const isAgain = JSON.stringify(refs) === JSON.stringify(underClick.refs);
    underClick = { refs, draft };
    const next = isAgain ? refs.findIndex((ref) => isSame(ref, selected)) + 1 : 0;
    history.select(refs[next % refs.length] ?? null);
  }
  app.map.on("click", ({ latlng }) => pick(latlng));

  /** @param {Ref} selected */
  function others(selected) {
    const { refs, draft } = underClick;
    if (draft !== history.draft || !refs.some((ref) => isSame(ref, selected))) return [];
    const buttons = refs
      .filter((ref) => !isSame(ref, selected))
      .slice(0, MOST_OFFERED)
      .map((ref) => button(titleOf(draft, ref), () => history.select(ref)));
    return buttons.length ? [help("Also here:"), h("div", { class: "row also" }, ...buttons)] : [];
  }

  function showForm() {
    const { draft, selected } = history;
    const now = [selected, selected && draft, app.store.state.units];
    if (now.every((value, at) => value === drawnFor[at])) return;
    const isOther = !selected || !isSame(selected, /** @type {Ref | null} */ (drawnFor[0]));
    drawnFor = now;
    if (!selected)
      return void fill(form, help("Click a shape on the map, or press Enter on it, to change it."));
    const isUnfolded = form.querySelector("details")?.open ?? false;
    if (isOther) fill(form);
    refill(form, [...shapeForm(editor, selected), ...others(selected)]);
    form.querySelector("details")?.toggleAttribute("open", isUnfolded);
    if (isOther) form.scrollIntoView({ block: "nearest" });
  }

  let handlesFor = /** @type {unknown[]} */ ([]);
  function showHandles() {
    const { draft, selected } = history;
    if (app.tools.active) return void (handlesFor = []);
    const entry = isOpen() && selected && entryAt(draft, selected);
    const now = [entry, canvas.snaps, JSON.stringify(app.store.state.site?.origin)];
    if (canvas.hasHandles && now.every((value, at) => value === handlesFor[at])) return;
    handlesFor = now;
    if (!entry || !selected) return canvas.clear();
    canvas.reshape(selected, (paths) => commitOutline(editor, selected, paths));
  }

  // After the event that caused the change, so that Tab has moved the focus on.
  history.watch(() => setTimeout(() => [showHandles(), showForm()]));
  app.store.watch(["units"], showForm);
  return [form];
}

/** @param {Editor} editor */
function undoButtons({ app, history }) {
  /** @param {"undo" | "redo"} way */
  function go(way) {
    app.tools.end();
    history[way]();
  }
  const undo = button("Undo", () => go("undo"), { icon: "undo" });
  const redo = button("Redo", () => go("redo"), { icon: "redo" });
  history.watch(() => {
    undo.disabled = !history.canUndo;
    redo.disabled = !history.canRedo;
  });
  return h("div", { class: "edit-grid" }, undo, redo);
}

/** @param {Editor} editor */
function addKeys(editor) {
  const { app, history, isOpen } = editor;
  document.addEventListener("keydown", (event) => {
    if (!isOpen() || app.tools.active || belongsToFocus(event)) return;
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    const { selected } = history;
    if (isCommand && key === "z" && !event.shiftKey) history.undo();
    else if (isCommand && (key === "z" || key === "y")) history.redo();
    else if (key === "delete" && selected) void deleteShape(editor, selected);
    else if (key === "escape") history.select(null);
    else return;
    event.preventDefault();
  });
  app.keys.add(
    { key: "ctrl+z", shown: "Ctrl Z", does: "Undo an edit; with Shift, redo it" },
    { key: "delete", shown: "Del", does: "Delete the selected shape" },
  );
}

/**
 * Fills the Edit tab.
 * @param {import("../app/types.js").App} app with a site open
 * @param {HTMLElement} page the tab's
 * @returns {HTMLElement[]} the content of its first section
 */
export function startEditor(app, page) {
  const history = new History(app);
  const editor = { app, history, canvas: new Canvas(app, history), isOpen: () => !page.hidden };
  new MutationObserver(() => history.select(history.selected)).observe(page, {
    attributeFilter: ["hidden"],
  });
  const { panel } = app;
  panel.addSection("edit", "Selected", ...selection(editor));
  panel.addSection("edit", "Place", ...placeTools(editor));
  panel.addSection("edit", "Measure", ...measureTool(editor));
  panel.addSection("edit", "Line up with the imagery", ...shiftTool(editor));
  panel.addSection("edit", "Site check", ...checkList(editor));
  showPlaced(editor);
  addKeys(editor);
  return [undoButtons(editor), ...drawTools(editor)];
}

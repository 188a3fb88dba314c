import "./fields.css";
import { placeList } from "../app/place-list.js";
import { formatName, formatNumber, formatQuantity } from "../base/units.js";
import { exportAs } from "../export/export-as.js";
import { boxOf } from "../map/shapes.js";
import { boundsOf } from "../map/site-view.js";
import { button, facts, help } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { fieldTimer } from "./field-time.js";

/**
 * @import {Field} from "headland"
 * @import {App, Site} from "../app/types.js"
 */

const MOST_LISTED = 500;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/**
 * @param {App} app
 * @param {Site} site
 * @param {Field} field
 */
function lookAt({ store, map }, site, { rings: [outline] }) {
  store.set({ following: false });
  map.fitBounds(boundsOf(site, boxOf(outline), 40), { animate: false, maxZoom: 19 });
}

/**
 * Each field with its crop and area, and the time that the chosen one takes.
 * @param {App} app
 */
export function fieldList(app) {
  const { store } = app;
  const [list, total, note] = [placeList(), h("div"), help("")];
  list.classList.add("field-list");
  const timer = fieldTimer(app);
  /** @type {{field: Field, area_m2: number}[]} */
  let rows = [];

  /** @param {number} area_m2 */
  const area = (area_m2) => formatQuantity(store.state.units, "area", area_m2, 2);

  /** @param {typeof rows[number]} row */
  function item({ field, area_m2 }) {
    const choose = h(
      "button",
      { type: "button", class: "place", "aria-current": String(field === timer.chosen()) },
      h("span", {}, field.id),
      field.crop && h("small", {}, field.crop === "none" ? "Empty" : formatName(field.crop)),
      h("span", { class: "amount" }, area(area_m2)),
    );
    choose.addEventListener("click", () => {
      for (const other of list.querySelectorAll("button"))
        other.ariaCurrent = String(other === choose);
      if (measured) lookAt(app, measured, field);
      timer.choose(field);
    });
    return h("li", {}, choose);
  }

  /** @type {Site | null} */
  let measured = null;
  /** @param {Site} site */
  function measure(site) {
    measured = site;
    timer.choose(undefined);
    rows = site
      .areaByField()
      .flatMap(({ field, areas_m2 }) =>
        field ? { field, area_m2: Object.values(areas_m2).reduce((sum, part) => sum + part) } : [],
      )
      .sort((a, b) => byName(a.field.id, b.field.id));
  }
  function show() {
    const { site } = store.state;
    // Out of sight, it does not hold up each edit by measuring again.
    if (!site?.fields.length || !saver.offsetWidth) return;
    if (site !== measured) measure(site);
    draw();
  }
  function draw() {
    fill(list, ...rows.slice(0, MOST_LISTED).map((row) => item(row)));
    const all_m2 = rows.reduce((sum, { area_m2 }) => sum + area_m2, 0);
    total.hidden = rows.length < 2;
    fill(total, facts([[`All ${formatNumber(rows.length)} fields`, area(all_m2)]]));
    note.textContent = [
      rows.length > MOST_LISTED && `The first ${MOST_LISTED} are listed; the table has them all.`,
      "Choose a field for the time that it takes.",
      rows.length > 1 && "Where two overlap, the later one in the file has the ground.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  const saver = button("Save for a spreadsheet", () => exportAs(app, "fields"));
  store.watch(["site"], show);
  store.watch(["units"], () => rows.length && draw());
  new ResizeObserver(() => measured === store.state.site || requestAnimationFrame(show)).observe(
    saver,
  );
  return [list, total, timer.element, saver, note];
}

import "./surfaces.css";
import { SURFACE_CLASSES } from "headland";
import { formatName, formatQuantity } from "../base/units.js";
import { surfacePainter } from "../map/paint-surfaces.js";
import { CLASS_COLOURS, cropColour } from "../map/palette.js";
import { addSiteTiles } from "../map/site-tiles.js";
import { checkbox, field, help, swatch } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";

/** @import {App} from "../app/types.js" */

const MOST_CROPS_LISTED = 8;

/** @param {App} app */
function opacitySlider({ map }) {
  const slider = h("input", { type: "range", min: 0, max: 100, step: 5, value: 45 });
  const apply = () => map.getPane("surfaces")?.style.setProperty("opacity", `${slider.value}%`);
  slider.addEventListener("input", apply);
  apply();
  return field("Opacity", slider);
}

/** @param {App} app */
function addCropKey({ store, panel }) {
  const list = h("div");
  const section = panel.addSection("ground", "Crops on the drawn ground", list);
  store.watch(["site", "tilesShown"], ({ site, tilesShown }) => {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { crop } of site?.fields ?? []) {
      const name = String(crop ?? "unknown");
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    section.hidden = tilesShown || counts.size === 0;
    const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_CROPS_LISTED);
    const rows = commonest.map(([crop, count]) =>
      h(
        "div",
        { class: "crop" },
        swatch(cropColour(crop)),
        crop === "none" ? "Empty" : formatName(crop),
        h("span", { class: "amount" }, `${count} ${count === 1 ? "field" : "fields"}`),
      ),
    );
    fill(list, ...rows);
  });
}

/**
 * The surface polygons and their legend.
 * @param {App} app
 */
export function installSurfaces(app) {
  /** @type {Set<string>} */
  const hidden = new Set();
  const repaint = addSiteTiles(app, "surfaces", (site) => surfacePainter(site, hidden));

  const amounts = SURFACE_CLASSES.map(() => h("span", { class: "amount" }));
  const rows = SURFACE_CLASSES.map((name, at) =>
    checkbox([swatch(CLASS_COLOURS[name]), formatName(name), amounts[at]], true, (checked) => {
      if (checked) hidden.delete(name);
      else hidden.add(name);
      repaint();
    }),
  );
  app.store.watch(["site", "units"], ({ site, units }) => {
    if (!site) return;
    const areas = site.areaByClass();
    SURFACE_CLASSES.forEach((name, at) => {
      amounts[at].textContent = formatQuantity(units, "area", areas[name], 2);
    });
  });
  app.panel.addSection(
    "ground",
    "Surface classes",
    h("div", { class: "legend" }, ...rows),
    opacitySlider(app),
    help(
      "Ground that no polygon covers counts as field, even outside your boundaries, and is left clear.",
    ),
  );
  addCropKey(app);
}

import "./export.css";
import { exportAs } from "../export/export-as.js";
import { busyButton, help } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @type {[import("headland").ExportFormat | "picture" | "embed", string][]} */
const CHOICES = [
  ["zip", "Site zip"],
  ["geojson", "GeoJSON"],
  ["kml", "KML"],
  ["areas", "Area table"],
  ["classes", "Class GeoTIFF"],
  ["raster", "surfaces.u8"],
  ["picture", "Map picture"],
  ["embed", "Embed code"],
];

/** @param {import("../app/types.js").App} app */
export function installExport(app) {
  const buttons = CHOICES.map(([choice, label]) => busyButton(label, () => exportAs(app, choice)));
  const rows = buttons.flatMap((first, at) =>
    at % 2 ? [] : h("div", { class: "row export-row" }, first, buttons[at + 1]),
  );
  app.panel.addSection(
    "site",
    "Export",
    ...rows,
    help(
      "The zip holds the whole site; pads and the run’s settings go with Copy link. GeoJSON and KML leave out the heights and the photograph too.",
    ),
  );
}

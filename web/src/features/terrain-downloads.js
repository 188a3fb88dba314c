import { siteButton } from "../app/site-button.js";
import { help } from "../ui/controls.js";
import { download, h } from "../ui/dom.js";

/** @import {App} from "../app/types.js" */

const FORMATS = /** @type {const} */ ([
  { format: "geotiff", label: "GeoTIFF", file: "terrain.tif" },
  { format: "png16", label: "PNG", file: "terrain.png" },
  { format: "raw16", label: "RAW", file: "terrain.raw" },
]);

/**
 * The terrain, with its edits, as a file for another program.
 * @param {App} app
 */
export function installTerrainDownloads(app) {
  const { store, panel, jobs, notices } = app;
  const buttons = FORMATS.map(({ format, label, file }) =>
    siteButton(app, label, "The terrain could not be written", async ({ document, files }) => {
      const heights = store.state.relief?.heights().heights;
      if (!heights) return;
      const request = { site: { document, files }, heights, format };
      const written = await jobs.run("writeTerrain", request, { title: `Writing ${file}` });
      if (!written) return;
      download(file, /** @type {Uint8Array<ArrayBuffer>} */ (written.bytes));
      // The notes hold the scale that a RAW file cannot, so they stay until dismissed.
      notices.show({ id: "saved", title: `Saved ${file}`, details: written.notes, sticky: true });
    }),
  );
  const section = panel.addSection(
    "terrain",
    "Download the terrain",
    h("div", { class: "row" }, ...buttons),
    help("With your edits. GeoTIFF keeps its place on Earth; RAW is made 2ⁿ+1 square for Unity."),
  );
  store.watch(["relief"], ({ relief }) => (section.hidden = !relief));
}

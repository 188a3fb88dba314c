import { formatNumber, formatQuantity } from "../base/units.js";
import { heightmapIn } from "../terrain/heightmap-files.js";
import { button, facts, help } from "../ui/controls.js";
import { download, fileInput, fill, h } from "../ui/dom.js";

/** @import {App, Site} from "../app/types.js" */

const FORMATS = /** @type {const} */ ([
  { format: "geotiff", label: "GeoTIFF", file: "terrain.tif" },
  { format: "png16", label: "PNG", file: "terrain.png" },
  { format: "raw16", label: "RAW", file: "terrain.raw" },
]);

const loaders = () => import("../terrain/load-terrain.js");

/**
 * A button that works on the open site, once at a time.
 * @param {App} app
 * @param {string} label
 * @param {string} refusal
 * @param {(site: Site) => Promise<unknown>} work
 */
function siteButton({ store, notices }, label, refusal, work) {
  const element = button(label, async () => {
    const { site } = store.state;
    if (!site || element.ariaBusy) return;
    element.ariaBusy = "true";
    await work(site).catch((error) => notices.error(refusal, error));
    element.ariaBusy = null;
  });
  return element;
}

/**
 * @param {App} app
 * @param {File[]} files
 */
async function openHeightmap(app, files) {
  const heightmap = await heightmapIn(files);
  if (!heightmap) throw new Error("Choose one RAW, PNG, GeoTIFF, ASCII grid or .hgt file.");
  await (await loaders()).loadHeightmap(app, heightmap);
}

/** @param {App} app */
function heightmapChooser(app) {
  const input = fileInput((files) =>
    openHeightmap(app, files).catch((error) =>
      app.notices.error("That could not be opened", error),
    ),
  );
  return [button("Choose a heightmap", () => input.click()), input];
}

/**
 * Where the heights come from: a file, elevation tiles or a sample.
 * @param {App} app
 */
export function installTerrainSources(app) {
  const { store, panel, drops } = app;
  drops.add({
    takes: "a heightmap",
    rank: 1,
    accepts: async (files) => (await heightmapIn(files)) !== null,
    open: (files) => openHeightmap(app, files),
  });

  const kept = "The terrain was left as it was";
  const summary = h("div", { id: "terrain-summary" });
  panel.addSection(
    "terrain",
    "Heights",
    summary,
    h(
      "div",
      { class: "stack" },
      ...heightmapChooser(app),
      siteButton(app, "Load elevation here", kept, async (site) =>
        (await loaders()).loadElevation(app, site),
      ),
      siteButton(app, "Try sample hills", kept, async (site) =>
        (await loaders()).loadSampleHills(app, site),
      ),
    ),
    help("Each replaces the site's heights. Elevation tiles are too coarse to show most ditches."),
  );
  // Its Undo would throw away whatever came after.
  store.watch(["site", "scenario"], () => app.notices.dismiss("terrain"));
  store.watch(["site", "units"], ({ site, units }) => {
    if (!site?.terrain) return void fill(summary, help("This site has no heights, so it is flat."));
    const { cols, rows, cell_m, note } = site.terrain;
    const figures = facts([
      ["Samples", `${formatNumber(cols)} × ${formatNumber(rows)}`],
      ["Cell", formatQuantity(units, "length", cell_m, 2)],
    ]);
    fill(summary, figures, note && help(note));
  });
}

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

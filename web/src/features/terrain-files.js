import { siteButton } from "../app/site-button.js";
import { formatNumber, formatQuantity } from "../base/units.js";
import { heightmapIn } from "../terrain/heightmap-files.js";
import { button, facts, help } from "../ui/controls.js";
import { fileInput, fill, h } from "../ui/dom.js";

/** @import {App} from "../app/types.js" */

const loaders = () => import("../terrain/load-terrain.js");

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
  store.watch(["scenario"], () => app.notices.dismiss("terrain"));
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

import { readSiteFiles } from "../formats/site-files.js";
import { decodeHeights } from "../formats/terrain-file.js";
import { parseJson } from "../formats/text.js";
import { loadCore } from "./core.js";
import { requirePositive } from "./errors.js";
import { Handle } from "./handle.js";
import { Site } from "./site.js";

/**
 * @param {import("../formats/site-files.js").SiteSource} source A path, a URL or files in memory.
 * @param {{cell_m?: number}} [options] The lookup grid's cell trades memory for speed; it never
 *   changes an answer.
 * @returns {Promise<Site>}
 */
export async function loadSite(source, { cell_m = 2 } = {}) {
  requirePositive("cell_m", cell_m);
  const [core, files] = await Promise.all([loadCore(), readSiteFiles(source)]);
  const texts = ["site.json", "surface_polygons.json", "npc_cars.json"].map((name) => files[name]);
  const address = core.lend(texts, (...addresses) => {
    const spans = addresses.flatMap((at, i) => [at, texts[i]?.length ?? 0]);
    return core.check(core.call.site_load(...spans, cell_m));
  });
  const handle = new Handle("site", address, core.call.site_destroy);
  try {
    const document = /** @type {import("./site-types.js").SiteDocument} */ (
      parseJson(files["site.json"], "site.json")
    );
    if (document.terrain) {
      const heights = await decodeHeights(document.terrain, files);
      const attached = core.call.site_attach_heights(address, core.write(heights), heights.length);
      core.check(attached, document.terrain.file);
    }
    if (document.orthophoto) {
      const { decodePhoto } = await import("../formats/photo/stored.js");
      const rgba = await decodePhoto(document.orthophoto, files);
      core.check(core.call.site_attach_photo(address, core.write(rgba), rgba.length / 4));
    }
    return new Site(core, handle, files, document);
  } catch (error) {
    handle.dispose();
    throw error;
  }
}

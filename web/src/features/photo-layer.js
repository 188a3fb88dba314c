import { photoPainter } from "../map/paint-photo.js";
import { SiteTiles } from "../map/site-tiles.js";
import { creditOf } from "../map/tile-sources.js";

/**
 * The site's own photograph, as its imagery.
 * @param {import("../app/types.js").App} app
 */
export function installPhotoLayer({ store, map }) {
  /** @type {SiteTiles | undefined} */
  let layer;
  store.watch(["site", "photoShown"], ({ site, photoShown }) => {
    layer?.remove();
    layer = undefined;
    if (!site?.orthophoto || !photoShown) return;
    layer = new SiteTiles(site, "photo", photoPainter(site));
    layer.options.attribution = creditOf({ url: "", attribution: site.orthophoto.credit });
    layer.addTo(map);
  });
}

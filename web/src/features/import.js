/** @import {App} from "../app/types.js" */

const MAY_HOLD_VECTORS = /\.(?:(?:geo)?json|km[lz]|shp|shx|dbf|osm|xml|zip|gz)$/i;

/**
 * @param {App} app
 * @param {File[]} files
 */
export const previewImport = async (app, files) =>
  (await import("../import/import-dialog.js")).previewImport(app, files);

/**
 * Field boundaries and other outlines, with any heights, photograph and tracks dropped beside them.
 * @param {App} app
 */
export function installImport(app) {
  app.drops.add({
    takes: "field boundaries (GeoJSON, KML, shapefile, ISOXML, OSM)",
    rank: 7,
    accepts: async (files) =>
      files.some(({ name }) => MAY_HOLD_VECTORS.test(name)) &&
      (await import("../import/vector-files.js")).holdsVectors(files),
    open: (files) => previewImport(app, files),
  });
}

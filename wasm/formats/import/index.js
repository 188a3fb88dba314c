import { sortOutPhotos } from "../photo/index.js";

export { describeImport } from "./report.js";

/**
 * Makes a site from GeoJSON files: polygons become fields or surfaces, and lines become roads.
 * Elevation files, with them or alone, become its terrain. The readers load on first use.
 * @param {{name: string, bytes: Uint8Array}[]} inputs
 * @param {import("./types.js").ImportOptions} [options]
 * @returns {Promise<{files: import("../site-files.js").SiteFiles, report: import("./types.js").ImportReport}>}
 *   `files` goes to loadSite
 */
export async function importFiles(inputs, options = {}) {
  const importer = await import("./import-files.js");
  const sorted = await sortOutPhotos(inputs, options.heights);
  if (sorted.photos.length === 0) return importer.importFiles(inputs, options);
  const { importPhotos } = await import("../photo/site-photo.js");
  const { others } = sorted;
  const isAllVectors = !others.some(importer.isElevation);
  const heights = isAllVectors ? { ...options.heights, crs: undefined } : options.heights;
  const rest =
    others.length > 0 ? await importer.importFiles(others, { ...options, heights }) : undefined;
  return importPhotos(sorted, rest, options);
}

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
  return importer.importFiles(inputs, options);
}

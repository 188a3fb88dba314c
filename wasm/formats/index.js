export { CONFLICTS_CSV_HEADER, conflictsCsv } from "./csv/conflicts.js";
export { parseDegrees } from "./csv/numbers.js";
export {
  EVENTS_CSV_HEADER,
  eventsCsv,
  TRACKS_CSV_HEADER,
  tracksCsvRows,
} from "./csv/run-tables.js";
export { exportSite } from "./export/index.js";
export {
  centreOf,
  fetchTerrarium,
  placeTerrain,
  readHeights,
  surveyOf,
  TERRARIUM_URL,
  withTerrain,
  writeHeights,
} from "./heights/index.js";
export {
  describeImport,
  fetchOverpass,
  importFiles,
  OVERPASS_URL,
  readSources,
  widenLine,
} from "./import/index.js";
export { writeJson } from "../base/json.js";
export { decodeLink, encodeLink, LINK_LENGTH_LIMIT, linkState, verifyReplay } from "./link.js";
export { loadSite } from "./load-site.js";
export { paintedSample, sortOutPhotos, withOrthophoto } from "./photo/index.js";
export * from "./farmstead/index.js";
export * from "./mosaic/index.js";
export { TRACK_FORMATS, writeTracks } from "./run-tracks/index.js";
export { editsTo, withEdits } from "./site-edits.js";
export { readSiteFiles } from "./site-files.js";
export { parseJson } from "../base/json.js";
export { readTracks } from "./tracks/index.js";

/** @typedef {import("./export/index.js").ExportFormat} ExportFormat */
/** @typedef {import("./heights/types.js").HeightGrid} HeightGrid */
/** @typedef {import("./heights/types.js").ReadSettings} HeightSettings */
/** @typedef {import("./import/index.js").OverpassSettings} OverpassSettings */
/** @typedef {import("./import/types.js").ImportOptions} ImportOptions */
/** @typedef {import("./import/types.js").ImportReport} ImportReport */
/** @typedef {import("./import/types.js").Mapping} ImportMapping */
/** @typedef {import("./import/types.js").VectorSource} VectorSource */
/** @typedef {import("./link.js").Link} Link */
/** @typedef {import("./run-tracks/index.js").TrackFormat} TrackFormat */
/** @typedef {import("./site-files.js").SiteFiles} SiteFiles */
/** @typedef {import("./site-files.js").SiteSource} SiteSource */
/** @typedef {import("./mosaic/types.js").Layout} MosaicLayout */
/** @typedef {import("./mosaic/types.js").Mosaic} Mosaic */
/** @typedef {import("./mosaic/types.js").Seam} Seam */
/** @typedef {import("./mosaic/types.js").StitchSettings} StitchSettings */
/** @typedef {import("./mosaic/types.js").Tile} Tile */
/** @typedef {import("./tracks/index.js").Track} Track */

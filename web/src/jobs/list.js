/**
 * The long jobs, each fetched when first run. A job's module exports `run(request, progress)`.
 */
export const JOBS = {
  fetchElevation: () => import("./fetch-elevation.js"),
  startFarm: () => import("./start-farm.js"),
  placeHeights: () => import("./place-heights.js"),
  sampleHills: () => import("./sample-hills.js"),
  writeTerrain: () => import("./write-terrain.js"),
  exportSite: () => import("./export-site.js"),
  timeField: () => import("./time-field.js"),
  addPhoto: () => import("./add-photo.js"),
  learnPalette: () => import("./learn-palette.js"),
  paintedSample: () => import("./painted-sample.js"),
  previewImport: () => import("./preview-import.js"),
  importSite: () => import("./import-site.js"),
  readTracks: () => import("./read-tracks.js"),
  trackGround: () => import("./track-ground.js"),
  traceConflict: () => import("./trace-conflict.js"),
  traceHighway: () => import("./trace-highway.js"),
  writeRunTracks: () => import("./write-run-tracks.js"),
  stitch: () => import("./stitch.js"),
  saveMosaic: () => import("./save-mosaic.js"),
  placeMosaic: () => import("./place-mosaic.js"),
};

/** @typedef {(share: number) => void} Progress Says how much is done, from 0 to 1. */

/**
 * The long jobs, each fetched when first run. A job's module exports `run(request, progress)`.
 */
export const JOBS = {
  hillshade: () => import("./hillshade.js"),
};

/** @typedef {(share: number) => void} Progress Says how much is done, from 0 to 1. */

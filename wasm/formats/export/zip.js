import { zipSync } from "fflate";

/** One fixed date, so that the same site always makes the same zip. */
const DATE = new Date(2000, 0, 1);

/** @param {import("../../api/site.js").Site} site */
export const write = ({ files }) => ({ bytes: zipSync(files, { mtime: DATE }), notes: [] });

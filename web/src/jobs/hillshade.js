import { loadSite } from "headland";

/** @param {{files: import("headland").SiteFiles}} request */
export async function run({ files }) {
  return (await loadSite(files)).hillshade();
}

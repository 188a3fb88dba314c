import { exportSite, loadSite } from "headland";

/** @param {{files: import("headland").SiteFiles, format: import("headland").ExportFormat}} request */
export async function run({ files, format }) {
  return exportSite(await loadSite(files), format);
}

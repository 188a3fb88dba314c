import { exportSite } from "headland";
import { download } from "../ui/dom.js";

export const SITE_ZIP = "site.zip";

/** @param {import("./types.js").Site} site */
export async function saveSite(site) {
  download(SITE_ZIP, new Uint8Array((await exportSite(site, "zip")).bytes));
}

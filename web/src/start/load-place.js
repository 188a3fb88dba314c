import { describeImport, fetchOverpass } from "headland";
import { undoer } from "../app/undoer.js";
import { reasonOf } from "../base/missing-code.js";
import { elevationRequest, loadElevation } from "../terrain/load-terrain.js";
import { playsUnasked } from "../ui/motion.js";

/** @import {App} from "../app/types.js" */

/**
 * @param {App} app
 * @param {number[]} bbox
 * @returns {Promise<Awaited<ReturnType<typeof fetchOverpass>> | null>} null if cancelled
 */
async function download({ config, notices }, bbox) {
  const request = new AbortController();
  const cancel = { label: "Cancel", run: () => request.abort() };
  notices.progress("Fetching roads, fields and buildings", cancel, "start");
  try {
    return await fetchOverpass(bbox, { url: config.overpass_url, signal: request.signal });
  } catch (error) {
    if (request.signal.aborted) return null;
    throw error;
  } finally {
    notices.dismiss("start");
  }
}

/**
 * The farm is worth having without its heights.
 * @param {App} app
 * @param {import("headland").SiteFiles} files
 * @param {Parameters<typeof elevationRequest>[1]["area"]} area
 */
async function withHeights(app, files, area) {
  try {
    const { request, title } = elevationRequest(app, { site: files, area });
    return { files: (await app.jobs.run("fetchElevation", request, { title }))?.files ?? files };
  } catch (error) {
    return { files, problem: reasonOf(error) };
  }
}

/**
 * Opens a square of the world as a site. Until it is whole, the open site stays.
 * @param {App} app
 * @param {{origin: import("headland").LatLon, bbox: number[], side_m: number}} square
 */
export async function loadPlace(app, { origin, bbox, side_m }) {
  const { jobs, notices, opener, panel, store } = app;
  notices.dismiss("error");
  const input = await download(app, bbox);
  if (!input) return;
  const name = `Farm at ${origin.lat.toFixed(3)}, ${origin.lon.toFixed(3)}`;
  const request = { input, options: { origin, bbox, name, farmstead: true } };
  const made = await jobs.run("startFarm", request, { title: "Making the farm" });
  if (!made) return;
  const extent = [-1, -1, 1, 1].map((sign) => (sign * side_m) / 2);
  const { files, problem } = await withHeights(app, made.files, { origin, extent });
  const undo = undoer(app);
  await opener.open({ files, scenario: {}, play: playsUnasked() });
  panel.fold();
  // A square cut from a real map always has a stray track or a landlocked field.
  notices.dismiss("warnings");
  const [title] = describeImport(made.report);
  const details = made.report.proposed;
  const announce = () =>
    notices.show({ id: "opened", tone: "good", title, details, action: undo, sticky: true });
  announce();
  if (!problem) return;
  async function retry() {
    try {
      // The heights only complete the farm, so the offer to undo it stands.
      if (store.state.site && (await loadElevation(app, store.state.site))) announce();
    } catch (error) {
      notices.error("No heights arrived", error);
    }
  }
  notices.show({
    id: "terrain",
    tone: "warning",
    title: "The ground is flat, as its heights did not arrive",
    details: [`${problem}.`],
    action: { label: "Try again", run: retry },
  });
}

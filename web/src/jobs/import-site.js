import { describeImport, importFiles, makeHighway, proposeFarmstead } from "headland";
import { readFiles } from "../base/read-files.js";

/**
 * @param {object} request
 * @param {File[]} request.dropped
 * @param {import("headland").ImportOptions} request.options
 * @param {boolean} request.highway whether to put traffic on the main road
 * @param {boolean} request.farmstead whether to propose a lot and service points
 * @param {boolean} request.till whether the proposal may mark fields to till
 */
export async function run({ dropped, options, highway, farmstead, till }) {
  const made = await importFiles(await readFiles(dropped), options);
  const lines = describeImport(made.report);
  const proposals = [];
  let { files } = made;
  /** @param {import("headland").SiteFiles} source */
  const propose = (source) => proposeFarmstead(source, { till });
  for (const step of [highway && makeHighway, farmstead && propose]) {
    if (!step) continue;
    try {
      const proposal = await step(files);
      files = proposal.files;
      proposals.push(...proposal.notes);
    } catch (error) {
      const { code, message } = /** @type {Error & {code?: string}} */ (error);
      if (code !== "not_found") throw error;
      lines.push(`Note: ${message}.`);
    }
  }
  return { files, lines, proposals, hasSkipped: made.report.skipped.length > 0 };
}

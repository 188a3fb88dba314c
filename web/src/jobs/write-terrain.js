import { surveyOf, writeHeights } from "headland";

/**
 * @param {{site: Parameters<typeof surveyOf>[0], heights: Float32Array,
 *   format: Parameters<typeof writeHeights>[1]}} request `heights` has the edits in it
 */
export async function run({ site, heights, format }) {
  return writeHeights({ ...(await surveyOf(site)), heights }, format);
}

/** @import {Earthworks, Edit} from "headland" */

/** @param {import("../app/types.js").Scenario} scenario */
export const editsOf = (scenario) => /** @type {Edit[] | undefined} */ (scenario.edits) ?? [];

/**
 * The changed heights that lie within the survey.
 * @param {Earthworks} works
 * @param {{cols: number, rows: number}} terrain
 */
function patchOf(works, terrain) {
  const { window } = works;
  const [col, row] = [Math.max(window.col, 0), Math.max(window.row, 0)];
  const cols = Math.min(window.col + window.cols, terrain.cols) - col;
  const rows = Math.min(window.row + window.rows, terrain.rows) - row;
  if (cols <= 0 || rows <= 0) return null;
  return { col, row, cols, rows, heights: works.grid({ col, row, cols, rows }).heights };
}

/**
 * Keeps `earthworks` and `editedGround` in step with the scenario's edits.
 * @param {import("../app/types.js").Store} store
 */
export function publishEditedGround(store) {
  /** @type {{site: unknown, text: string}} */
  let known = { site: null, text: "" };
  store.watch(["site", "scenario"], ({ site, scenario, earthworks: previous }) => {
    const edits = editsOf(scenario);
    // Each driving command brings a fresh copy of the same edits.
    const text = JSON.stringify(edits);
    if (site === known.site && text === known.text) return;
    known = { site, text };
    const earthworks = site && edits.length ? site.earthworks(edits) : null;
    const editedGround = earthworks && site?.terrain ? patchOf(earthworks, site.terrain) : null;
    store.set({ earthworks, editedGround });
    previous?.dispose();
  });
}

import { viewOf } from "../map/site-view.js";

/**
 * A way back to what is showing now, as a notice's action.
 * @param {import("./types.js").App} app
 */
export function undoer({ store, map, opener, notices }) {
  const { site, work, scenario } = store.state;
  const opening = { files: site?.files, work, scenario, view: viewOf(map), resume: true };
  const run = () =>
    opener.open(opening).catch((error) => notices.error("That could not be undone", error));
  return { label: "Undo", run };
}

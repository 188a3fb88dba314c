/**
 * A way back to what is showing now.
 * @param {import("./types.js").App} app
 */
export function undoer({ store, map, opener, notices }) {
  const { site, scenario } = store.state;
  const { lat, lng } = map.getCenter();
  const view = { lat, lon: lng, zoom: map.getZoom() };
  return () =>
    opener
      .open({ files: site?.files, scenario, view, resume: true })
      .catch((error) => notices.error("That could not be undone", error));
}

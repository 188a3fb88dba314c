/**
 * Swaps the open site's files, as for new terrain or imagery. The scenario, the view and the
 * moment of the run are kept. A refusal is thrown and leaves the site as it was.
 * @param {import("./types.js").App} app
 * @param {import("headland").SiteFiles} files all of the new site's files
 * @param {{fit?: boolean, retouch?: boolean}} [options] `fit` moves the map to show the whole site;
 *   `retouch` is as for `opener.open`
 */
export function replaceSiteFiles(
  { store, map, opener },
  files,
  { fit = false, retouch = false } = {},
) {
  const scenario = { ...store.state.scenario };
  delete scenario.site;
  const { lat, lng } = map.getCenter();
  const view = fit ? undefined : { lat, lon: lng, zoom: map.getZoom() };
  return opener.open({ files, scenario, view, resume: true, retouch });
}

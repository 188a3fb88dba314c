/**
 * Swaps the open site's files, as for new terrain or imagery. The scenario, the view and the
 * moment of the run are kept. A refusal is thrown and leaves the site as it was.
 * @param {import("./types.js").App} app
 * @param {import("headland").SiteFiles} files all of the new site's files
 * @param {{fit?: boolean, retouch?: boolean, changes?: import("./types.js").Scenario}} [options]
 *   `fit` moves the map to show the whole site; `retouch` is as for `opener.open`; `changes` are
 *   those that the scenario needs to fit the new site
 */
export function replaceSiteFiles(
  { store, map, opener },
  files,
  { fit = false, retouch = false, changes } = {},
) {
  const scenario = { ...store.state.scenario, ...changes };
  delete scenario.site;
  const { lat, lng } = map.getCenter();
  const view = fit ? undefined : { lat, lon: lng, zoom: map.getZoom() };
  return opener.open({ files, scenario, view, resume: true, retouch });
}

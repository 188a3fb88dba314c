import { encodeLink, LINK_LENGTH_LIMIT } from "headland";

/**
 * The link to this moment and view. A site that came from files or the editor is carried in it.
 * @param {import("./types.js").App} app
 * @param {{fromStart?: boolean}} [options] `fromStart` leaves out the moment, so that it plays
 * @returns {Promise<{url: string | null, state: import("./types.js").Link}>} no url if too long
 */
export async function currentLink({ engine, store, map, config }, { fromStart = false } = {}) {
  const state = await engine.call("linkState");
  const carried = state.scenario.site === undefined ? store.state.site : null;
  const cargo = carried ? await (await import("./link-site.js")).cargoOf(carried, config) : {};
  if (!cargo) return { url: null, state };

  const { lat, lng } = map.getCenter().wrap();
  const view = { lat: Number(lat.toFixed(7)), lon: Number(lng.toFixed(7)), zoom: map.getZoom() };
  const url = new URL(location.href);
  url.hash = encodeLink({
    ...state,
    ...(fromStart && { tick: 0, hash: undefined }),
    view,
    ...cargo,
  });
  return { url: url.href.length <= LINK_LENGTH_LIMIT ? url.href : null, state };
}

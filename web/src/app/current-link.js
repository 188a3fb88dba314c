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
  // Outside the fragment, which holds only what the replay depends on and the view.
  if (!store.state.stains) url.searchParams.set("plain", "1");
  else if (url.searchParams.has("plain")) url.searchParams.delete("plain");
  url.hash = encodeLink({
    ...state,
    ...(fromStart && { tick: 0, hash: undefined }),
    view,
    ...cargo,
  });
  return { url: url.href.length <= LINK_LENGTH_LIMIT ? url.href : null, state };
}

/** What to add when a link is handed over, if nobody else could open it. */
export const reachWarnings = () =>
  /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(location.hostname)
    ? [`Only this computer can open ${location.hostname}. For others, put the page on a web host.`]
    : [];

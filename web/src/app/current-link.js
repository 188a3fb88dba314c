import { encodeLink, LINK_LENGTH_LIMIT } from "headland";

/** Deflate shrinks by at most about 1,000 to 1, and real sites by far less; skip the attempt. */
const HOPELESS_BYTES = 2_000_000;

/** @type {WeakSet<import("./types.js").Site>} Known not to fit, so not compressed again. */
const tooLarge = new WeakSet();

/**
 * The link to this moment and view. A site that came from files is carried in it.
 * @param {import("./types.js").App} app
 * @returns {Promise<{url: string | null, state: import("./types.js").Link}>} no url if too long
 */
export async function currentLink({ engine, store, map }) {
  const state = await engine.call("linkState");
  const carried = state.scenario.site === undefined ? store.state.site : null;
  const bytes = Object.values(carried?.files ?? {}).reduce((sum, file) => sum + file.length, 0);
  if (carried && (bytes > HOPELESS_BYTES || tooLarge.has(carried))) return { url: null, state };

  const { lat, lng } = map.getCenter().wrap();
  const view = { lat: Number(lat.toFixed(7)), lon: Number(lng.toFixed(7)), zoom: map.getZoom() };
  const url = new URL(location.href);
  url.hash = encodeLink({ ...state, view, files: carried?.files });
  if (url.href.length <= LINK_LENGTH_LIMIT) return { url: url.href, state };
  if (carried && encodeLink({ scenario: {}, files: carried.files }).length > LINK_LENGTH_LIMIT) {
    tooLarge.add(carried);
  }
  return { url: null, state };
}

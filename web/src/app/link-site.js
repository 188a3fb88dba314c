// How a site that has no address travels in a link: whole, or as edits to a bundled site.
import { editsTo, encodeLink, LINK_LENGTH_LIMIT, loadSite, withEdits } from "headland";
import { isBundledName, locateSite, versionOf } from "./site-address.js";

/**
 * @import {Config} from "./config.js"
 * @import {Link, Site} from "./types.js"
 * @typedef {Pick<Link, "files" | "base">} Cargo
 */

/** Deflate shrinks by at most about 1,000 to 1, and real sites by far less; skip the attempt. */
const HOPELESS_BYTES = 2_000_000;

/** @type {Map<string, Pick<Site, "digest" | "files">>} */
const bundledSites = new Map();
/** @type {WeakMap<Site, Cargo | null>} */
const cargoes = new WeakMap();

/** @param {string} name */
async function bundledSite(name) {
  const known = bundledSites.get(name);
  if (known) return known;
  const site = await loadSite(/** @type {URL} */ (await locateSite(name)));
  site.dispose();
  bundledSites.set(name, site);
  return site;
}

/** @param {Cargo} cargo */
function lengthOf(cargo) {
  const files = Object.values(cargo.files ?? {});
  const bytes = files.reduce(
    (sum, file) => sum + file.length,
    JSON.stringify(cargo.base ?? 0).length,
  );
  return bytes > HOPELESS_BYTES ? Infinity : encodeLink({ scenario: {}, ...cargo }).length;
}

/**
 * What a link must hold in order to bring this site along; null if that is too much.
 * @param {Site} site
 * @param {Config} config
 */
export async function cargoOf(site, config) {
  if (cargoes.has(site)) return cargoes.get(site) ?? null;
  /** @type {Cargo | null} */
  let cargo = { files: site.files };
  // A site that all but fills the link would leave no room for the run.
  if (lengthOf(cargo) > LINK_LENGTH_LIMIT / 2) {
    const name = isBundledName(config.site) ? config.site : "acre";
    const bundled = await bundledSite(name).catch(() => null);
    const edits = bundled && editsTo(name, bundled, site.files);
    if (edits && lengthOf(edits) < lengthOf(cargo)) cargo = edits;
    if (lengthOf(cargo) > LINK_LENGTH_LIMIT) cargo = null;
    // Without the bundled site, as when offline, the answer may be another next time.
    if (!bundled && !cargo) return null;
  }
  cargoes.set(site, cargo);
  return cargo;
}

/**
 * The files of the edited site in a link.
 * @param {NonNullable<Link["base"]>} base
 * @param {Link["files"]} files
 * @param {Config} config
 */
export async function editedSite(base, files, config) {
  return withEdits(await bundledSite(versionOf(base.site, base.digest, config)), { base, files });
}

export { decodeLink, encodeLink, LINK_LENGTH_LIMIT, linkState, verifyReplay } from "./link.js";
export { readSiteFiles } from "./site-files.js";
export { parseJson } from "./text.js";

/** @typedef {import("./link.js").Link} Link */
/** @typedef {import("./site-files.js").SiteFiles} SiteFiles */
/** @typedef {import("./site-files.js").SiteSource} SiteSource */

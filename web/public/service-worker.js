// Answers for the server while it is out of reach, from what src/offline has stored. It stores
// nothing itself and knows no release, so pages of any age can share it.

/**
 * @typedef {Event & {request: Request, respondWith(reply: Promise<Response>): void}} FetchEvent
 * @typedef {{skipWaiting(): void, clients: {claim(): Promise<void>}}} Scope
 */

const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));
const HOME = new URL("./", location.href).href;

/** @param {string} url */
const stored = (url) => caches.match(url, { ignoreVary: true }).catch(() => undefined);

/**
 * An asset's name changes with its content, so a stored one is never stale.
 * @param {Request} request
 */
const storedFirst = async (request) => (await stored(request.url)) ?? fetch(request);

/**
 * The page, its settings and its sites keep their names, so the server has the last word.
 * @param {Request} request
 * @param {string} url under which it would be stored
 */
async function serverFirst(request, url) {
  const cache = request.cache === "default" ? "no-cache" : request.cache;
  const response = await fetch(request, { cache }).catch(() => Response.error());
  const isDown = response.type === "error" || response.status >= 500;
  return (isDown && (await stored(url))) || response;
}

addEventListener("install", () => scope.skipWaiting());
addEventListener("activate", () => scope.clients.claim());
addEventListener("fetch", (plain) => {
  const event = /** @type {FetchEvent} */ (plain);
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  const url = origin + pathname;
  if (origin !== location.origin || request.method !== "GET") return;
  if (request.mode === "navigate") {
    if (url.replace(/index\.html$/, "") === HOME) event.respondWith(serverFirst(request, HOME));
  } else if (url.startsWith(`${HOME}assets/`)) {
    event.respondWith(storedFirst(request));
  } else if (request.destination === "" || url === `${HOME}icon.svg`) {
    event.respondWith(serverFirst(request, url + search));
  }
});

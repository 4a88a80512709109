// Caches one whole build for offline play. A build's files have a folder of their own, so old and new never mix.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FILES = "@FILES@/";
/** @type {Record<string, string>} The SHA-256 of each of this build's files, by its name. */
const DIGESTS = JSON.parse('@DIGESTS@');
/** The files that are cached at installation. A font is cached only once it has been needed. */
const NEEDED = Object.keys(DIGESTS).filter((name) => /\.(js|wasm)$/.test(name));
/** The prefix of this copy's cache names. It includes the scope, because several copies may share a site. */
const FAMILY = `latchkey ${worker.registration.scope} `;
const CACHE = FAMILY + FILES;
/** How long to wait for a fresh page on a slow connection before the cached page is used. */
const PATIENCE_MS = 3_000;

/**
 * Checks a file against its digest before it is cached, because a Wi-Fi login page answers for every address.
 * @type {(name: string, response: Response) => Promise<boolean>}
 */
async function isGenuine(name, response) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === DIGESTS[name];
}

/** @type {(cache: Cache, name: string) => Promise<void>} */
async function keep(cache, name) {
  const kept = await cache.match(FILES + name);
  if (kept && (await isGenuine(name, kept))) return;
  const response = await fetch(FILES + name);
  if (!(await isGenuine(name, response))) throw new Error(`${name} is not this build's`);
  await cache.put(FILES + name, response);
}

/** Caches the whole build or fails. The page is cached last, and only if it belongs to this build. */
async function install() {
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(FILES)) throw new Error("the site is being updated");
  const cache = await caches.open(CACHE);
  await Promise.all([cache.add("logo.svg"), ...NEEDED.map((name) => keep(cache, name))]);
  await cache.put("./", page);
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Returns the newest page if it arrives in time, since a link may need a newer game, and else the cached one. */
async function page(/** @type {Request} */ request) {
  const kept = await caches.match("./", { cacheName: CACHE });
  if (!kept) return fetch(request);
  try {
    const fresh = await fetch(request.url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
    return !fresh.redirected && (await fresh.clone().text()).includes('<body data-files="game-') ? fresh : kept;
  } catch {
    return kept;
  }
}

async function file(/** @type {Request} */ request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request);
  if (kept) return kept;
  const response = await fetch(request);
  if (!(await isGenuine(request.url.slice(request.url.lastIndexOf("/") + 1), response))) return Response.error();
  await cache.put(request, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(worker.registration.scope.length).split(/[?#]/)[0];
  if (event.request.mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(page(event.request));
  else if (path.startsWith(FILES) || path === "logo.svg") event.respondWith(file(event.request));
});

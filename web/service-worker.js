// Keeps one whole build for offline play. A build's files have a folder of their own, so old and new never mix.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FILES = "@FILES@/";
const NEEDED = ["host.js", "screens.js", "latchkey.js", "latchkey_bg.wasm"].map((name) => FILES + name);
/** Several copies of the game may share a site. */
const FAMILY = `latchkey ${worker.registration.scope} `;
const CACHE = FAMILY + FILES;
/** How long a slow line may keep the page waiting, where there is a kept one. */
const PATIENCE_MS = 3_000;

/** All or nothing. The page is kept last, and only if it is this build's. */
async function install() {
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(FILES)) throw new Error("the site is being updated");
  const cache = await caches.open(CACHE);
  await cache.addAll([...NEEDED, "logo.svg"]);
  await cache.put("./", page);
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The newest page if the line allows, since a link may be from a newer game. */
async function page(/** @type {Request} */ request) {
  const kept = await caches.match("./", { cacheName: CACHE });
  if (!kept) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  return fresh.then((response) => (response.ok && !response.redirected ? response : kept)).catch(() => kept);
}

/** A font is kept once it has been needed. */
async function file(/** @type {Request} */ request) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request);
  const response = kept ?? (await fetch(request));
  if (!kept && response.ok && request.url.includes(FILES)) await cache.put(request, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(worker.registration.scope.length).split(/[?#]/)[0];
  if (event.request.mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(page(event.request));
  else if (path.startsWith(FILES) || path === "logo.svg") event.respondWith(file(event.request));
});

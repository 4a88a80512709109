// Stores the game for offline play, and tells the player if that fails. The other end is service-worker.js.

/**
 * The worker is started only once the game runs, so that it does not compete with the first download.
 * @param {URL} files the folder of this build
 * @param {Blob} program the game as it has just been downloaded, which spares the worker from fetching it again
 * @param {(notice: string) => void} tell
 */
export async function keepForOffline(files, program, tell) {
  // There is no worker without HTTPS, and an embed or a private window may refuse storage.
  const scope = new URL("./", location.href).href;
  const cache = await window.caches?.open(`latchkey ${scope} ${files.href.slice(scope.length)}`).catch(() => null);
  if (!cache || !navigator.serviceWorker) return;
  const address = new URL("latchkey_bg.wasm", files);
  if (!(await cache.match(address))) await cache.put(address, new Response(program)).catch(console.warn);

  if (await install()) return;
  tell("The game could not be kept for offline play. It will try again when you are back online.");
  addEventListener("online", install);
}

/** @returns {Promise<boolean>} whether some build is now stored for offline play */
async function install() {
  const registration = await navigator.serviceWorker.register("service-worker.js").catch(console.warn);
  const worker = registration?.installing;
  if (worker) await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  return worker?.state === "installed" || Boolean(registration?.active ?? navigator.serviceWorker.controller);
}

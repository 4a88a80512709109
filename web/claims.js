// Tells other tabs which drafts this one is working on. The other end is src/store/browser.rs.
// A claim is a Web Lock, which the browser releases however the tab ends. Web Locks need HTTPS.

/** @type {Map<string, () => void>} The function that releases each of this tab's claims. */
const own = new Map();
/** @type {Set<string | undefined>} */
let others = new Set();

/** Reads other tabs' claims once, before the game starts. The game cannot await them, and needs them only then. */
export async function readClaims() {
  const locks = await navigator.locks?.query().catch(() => null);
  others = new Set(locks?.held?.map((lock) => lock.name));
}

/** @param {string} name */
export function claim(name) {
  const released = new Promise((release) => own.set(name, () => release(undefined)));
  navigator.locks?.request(name, () => released).catch(console.warn);
}

/** @param {string} name */
export function release(name) {
  own.get(name)?.();
  own.delete(name);
}

/** @param {string} name */
export const isClaimed = (name) => own.has(name) || others.has(name);

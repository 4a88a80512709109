// Tells the player when the game has crashed, and makes the next start resume the run.

const RESUME = "latchkey resume";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {URL} files the folder of this build
 * @param {(message: string) => void} fail
 * @param {() => boolean} isPlaying
 * @returns {() => void} what to call if the game ends by itself
 */
export function watchForCrashes(canvas, files, fail, isPlaying) {
  let hasStopped = false;
  // The game also ends when the page is left or reloaded, which is no crash.
  let isLeaving = false;
  addEventListener("pagehide", () => (isLeaving = true));
  addEventListener("pageshow", () => (isLeaving = false));

  /** @param {string} cause */
  function stop(cause) {
    // One failure causes others, so only the first is reported.
    if (hasStopped || isLeaving) return;
    hasStopped = true;
    fail(`${cause} Try again to go on where you were.`);
    try {
      if (isPlaying()) sessionStorage.setItem(RESUME, "yes");
    } catch (error) {
      console.warn(error);
    }
  }

  const crash = () => stop("A fault has stopped the game.");
  /** Whether an error came from the game. An error in a browser extension is no reason to cover the game. */
  const isOurs = (/** @type {unknown} */ error) =>
    error instanceof WebAssembly.RuntimeError || (error instanceof Error && Boolean(error.stack?.includes(files.href)));

  addEventListener("error", (event) => (isOurs(event.error) || event.filename?.startsWith(files.href)) && crash());
  addEventListener("unhandledrejection", (event) => isOurs(event.reason) && crash());
  canvas.addEventListener("webglcontextlost", () => stop("The browser took the graphics away."));
  return crash;
}

/** Returns true only once for each crash, so that a run which crashes the game cannot lock the player out. */
export function isStartAfterCrash() {
  try {
    const answer = sessionStorage.getItem(RESUME) !== null;
    sessionStorage.removeItem(RESUME);
    return answer;
  } catch {
    return false;
  }
}

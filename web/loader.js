// Loads the game, and says what is wrong where it cannot. It is built into index.html, so that it is always there to say so.

const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const statusLine = /** @type {HTMLElement} */ (document.querySelector("#status"));
const retry = /** @type {HTMLButtonElement} */ (document.querySelector("button"));
/** The folder of this very build. */
const files = new URL(document.body.dataset.files ?? "", location.href);

const SILENCE_MS = 10_000;
let silence = 0;
let hasFailed = false;

/** @param {string} message */
function fail(message) {
  clearTimeout(silence);
  hasFailed = true;
  cover.hidden = retry.hidden = false;
  progress.hidden = true;
  statusLine.textContent = message;
}

/** The download goes on if the line comes back. */
function noteProgress() {
  if (hasFailed) return;
  retry.hidden = true;
  statusLine.textContent = `Loading… ${Math.floor(100 * progress.position)}%`;
  clearTimeout(silence);
  silence = setTimeout(() => {
    retry.hidden = false;
    statusLine.textContent = "The download has stalled. Check your connection.";
  }, SILENCE_MS);
}

/**
 * The bar counts unpacked bytes, so it is right however the host compresses the file.
 * @returns {Promise<WebAssembly.Module | Error>} an error if all of it came, and is no program for this browser
 */
async function downloadAndCompile() {
  const response = await fetch(new URL("latchkey_bg.wasm", files));
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  const counter = new TransformStream({
    /** @param {Uint8Array} chunk */
    transform(chunk, controller) {
      progress.value += chunk.length;
      noteProgress();
      controller.enqueue(chunk);
    },
  });
  const counted = new Response(response.body.pipeThrough(counter), { headers: { "content-type": "application/wasm" } });
  const compiled = await WebAssembly.compileStreaming(counted).catch((/** @type {Error} */ error) => error);
  if (progress.value < progress.max) throw new Error("the file is not whole");
  return compiled;
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return fail("Latchkey needs WebGL2, which this browser lacks or has turned off.");
  }
  noteProgress();
  const scripts = ["host.js", "latchkey.js"].map((name) => import(new URL(name, files).href));
  const parts = await Promise.all([downloadAndCompile(), ...scripts]).catch(console.warn);
  if (!parts) return fail("The game could not be downloaded. Check your connection.");
  const [compiled, host, game] = parts;
  if (compiled instanceof Error) throw compiled;
  clearTimeout(silence);
  retry.hidden = true;
  statusLine.textContent = "Starting…";
  host.connect(files, fail, () => {
    cover.hidden = true;
    // Only now, so that it does not share the line with the first download. It needs HTTPS.
    navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
  });
  await game.default({ module_or_path: compiled });
}

retry.addEventListener("click", () => location.reload());
start().catch((error) => {
  console.warn(error);
  fail("The game could not be started. This browser may be too old for it.");
});

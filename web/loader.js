// Downloads and starts the game, and says what is wrong if it cannot.
// This script is built into index.html, so that it can report a failure even when no other file loads.

const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const statusLine = /** @type {HTMLElement} */ (document.querySelector("#status"));
const retry = /** @type {HTMLButtonElement} */ (document.querySelector("#cover button"));
/** The URL of the folder that holds this build's files. */
const files = new URL(document.body.dataset.files ?? "", location.href);

const SILENCE_MS = 10_000;
let silence = 0;
let hasFailed = false;
/** @type {Uint8Array<ArrayBuffer>[]} The game as it is downloaded, to be kept for offline play. */
const chunks = [];

/** @param {string} message */
function fail(message) {
  clearTimeout(silence);
  hasFailed = true;
  cover.hidden = retry.hidden = false;
  progress.hidden = true;
  statusLine.textContent = message;
  retry.focus();
}

/** Shows the download's progress, and restarts the timer that reports a stall. A stalled download may still resume. */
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
 * Downloads and compiles the game. The bar counts unpacked bytes, so it is right however the host compresses the file.
 * @returns {Promise<WebAssembly.Module | Error>} an error if the whole file came but this browser cannot compile it
 */
async function downloadAndCompile() {
  const response = await fetch(new URL("latchkey_bg.wasm", files));
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  const counter = new TransformStream({
    /** @param {Uint8Array<ArrayBuffer>} chunk */
    transform(chunk, controller) {
      progress.value += chunk.length;
      noteProgress();
      chunks.push(chunk);
      controller.enqueue(chunk);
    },
  });
  const counted = new Response(response.body.pipeThrough(counter), { headers: { "content-type": "application/wasm" } });
  const compiled = await WebAssembly.compileStreaming(counted).catch((/** @type {Error} */ error) => error);
  if (progress.value < progress.max) throw new Error("the file is not whole");
  return compiled;
}

/** @returns {Promise<[typeof import("./host.js"), { default: (options: object) => Promise<unknown> }]>} */
async function importScripts() {
  const host = await import(new URL("host.js", files).href);
  host.startSoundOnFirstPress();
  return [host, await import(new URL("latchkey.js", files).href)];
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return fail("Latchkey needs WebGL2, which this browser lacks or has turned off.");
  }
  noteProgress();
  const parts = await Promise.all([downloadAndCompile(), importScripts()]).catch(console.warn);
  if (!parts) return fail("The game could not be downloaded. Check your connection.");
  const [compiled, [host, game]] = parts;
  if (compiled instanceof Error) throw compiled;
  clearTimeout(silence);
  retry.hidden = true;
  statusLine.textContent = "Starting…";
  await host.connect(files, new Blob(chunks.splice(0)), fail, () => (cover.hidden = !hasFailed));
  await game.default({ module_or_path: compiled });
}

retry.addEventListener("click", () => location.reload());
start().catch((error) => {
  console.warn(error);
  fail("The game could not be started. This browser may be too old for it.");
});

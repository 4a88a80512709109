// Loads the game into the page, and says what is wrong where it cannot run.

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const statusLine = /** @type {HTMLElement} */ (document.querySelector("#status"));

const GAME_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Tab", " ", "Backspace"];

/** @param {string} message */
function fail(message) {
  cover.hidden = false;
  progress.hidden = true;
  statusLine.textContent = message;
}

/**
 * The bar counts unpacked bytes, so it is right however the host compresses the file.
 * @returns {Promise<ArrayBuffer>}
 */
async function download() {
  const response = await fetch("latchkey_bg.wasm");
  if (!response.ok || !response.body) {
    throw new Error(`the host answered ${response.status}`);
  }
  const counter = new TransformStream({
    /** @param {Uint8Array} chunk */
    transform(chunk, controller) {
      progress.value += chunk.length;
      statusLine.textContent = `Loading… ${Math.floor(100 * progress.position)}%`;
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/** Browsers keep a page silent until the player has pressed something. */
function startSoundOnFirstPress() {
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      for (const gesture of ["keydown", "pointerdown"]) {
        addEventListener(gesture, () => this.state === "suspended" && this.resume(), true);
      }
    }
  };
}

/** @param {KeyboardEvent} event */
function keepGameKeys(event) {
  if (GAME_KEYS.includes(event.key) && !event.ctrlKey && !event.altKey && !event.metaKey) {
    event.preventDefault();
  }
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return fail("Latchkey needs WebGL2, which this browser lacks or has turned off.");
  }
  startSoundOnFirstPress();
  addEventListener("keydown", keepGameKeys, true);
  // The game reads the address once, so a link opened in the same tab starts it again.
  addEventListener("hashchange", () => location.reload());
  canvas.addEventListener("webglcontextlost", () => fail("The browser took the graphics away. Reload to go on."));
  const [game, bytes] = await Promise.all([import("./latchkey.js"), download()]);
  statusLine.textContent = "Starting…";
  await game.default({ module_or_path: bytes });
  cover.hidden = true;
  canvas.focus();
}

start().catch((/** @type {Error} */ error) => fail(`The game could not be loaded: ${error.message}`));

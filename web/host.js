// What the page does for the game. The other end is src/game/platform/web.rs.

import { followScreens } from "./screens.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
const chooser = /** @type {HTMLInputElement} */ (document.querySelector("input"));

const GAME_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Tab", " ", "Backspace", "Home", "F1", "F3", "F7", "F8"];
/** With Ctrl, these stay the browser's in the editor too: a paste must become an event. */
const SHARED_CHORDS = ["v", "0"];
const LARGEST_FILE = 32 << 20;
/** How long a paste by key takes to follow its key press, at most. */
const PASTE_MS = 60;

/** @type {(kind: string, text: string, bytes: Uint8Array) => void} */
let receive = () => {};
let isEditing = false;
/** @type {string | undefined} */
let pastedByKey;

/** @type {(kind: string, text?: string, bytes?: Uint8Array) => void} */
const send = (kind, text = "", bytes = new Uint8Array()) => receive(kind, text, bytes);

/** Browsers keep a page silent until the player has pressed something. */
function startSoundOnFirstPress() {
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
        addEventListener(gesture, () => this.state === "suspended" && this.resume(), true);
      }
    }
  };
}

/** @param {KeyboardEvent} event */
function keepGameKeys(event) {
  const isChord = event.ctrlKey || event.metaKey;
  const isEditorKey = isChord ? !SHARED_CHORDS.includes(event.key) : /^(F[1-9]|.|Page.*)$/.test(event.key);
  if (!event.altKey && ((!isChord && GAME_KEYS.includes(event.key)) || (isEditing && isEditorKey))) {
    event.preventDefault();
  }
  pastedByKey = undefined;
}

/** The game refuses a file that is too large by its size, so the rest of one is not read. */
async function sendFile(/** @type {File | undefined} */ file) {
  if (file) send("file", file.name, new Uint8Array(await file.slice(0, LARGEST_FILE + 1).arrayBuffer()));
}

/** A dialog would stop the frame that asks for it. */
const later = (/** @type {() => unknown} */ work, delay = 0) => void setTimeout(work, delay);

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    send("copied");
  } catch {
    send("copied", "the browser did not allow it");
    later(() => prompt("Copy it from here:", text));
  }
}

async function paste() {
  const text = pastedByKey ?? (await navigator.clipboard?.readText().catch(() => null)) ?? prompt("Paste it here:");
  pastedByKey = undefined;
  if (text !== null) send("pasted", text);
}

function chooseFile() {
  // Or choosing the same file again would be no change.
  chooser.value = "";
  chooser.click();
}

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  later(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(label: string, text: string) => void} */
function askForText(label, text) {
  const answer = prompt(label, text);
  if (answer !== null) send("text", answer);
}

function keepGesturesFromBrowser() {
  const keep = (/** @type {Event} */ event) => event.preventDefault();
  // Not passive, or the page around an embed would scroll. Safari zooms on a gesture whatever the style says.
  for (const name of ["wheel", "touchmove", "gesturestart", "contextmenu", "dragover"]) {
    canvas.addEventListener(name, keep, { passive: false });
  }
}

/**
 * @param {URL} files the folder of this build
 * @param {(message: string) => void} fail
 * @param {() => void} onReady
 */
export function connect(files, fail, onReady) {
  startSoundOnFirstPress();
  keepGesturesFromBrowser();
  addEventListener("keydown", keepGameKeys, true);
  addEventListener("paste", (event) => (pastedByKey = event.clipboardData?.getData("text/plain")));
  chooser.addEventListener("change", () => sendFile(chooser.files?.[0]));
  canvas.addEventListener("drop", (event) => {
    event.preventDefault();
    sendFile(event.dataTransfer?.files[0]);
  });
  canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
  canvas.addEventListener("webglcontextlost", () => fail("The browser took the graphics away. Your run is saved."));
  addEventListener("pagehide", () => send("hidden"));
  document.addEventListener("visibilitychange", () => document.hidden && send("hidden"));
  const showScreens = followScreens(send);

  const latchkeyHost = {
    listen(/** @type {typeof receive} */ listener) {
      receive = listener;
      if (location.hash) send("address", location.hash);
    },
    ready() {
      onReady();
      canvas.focus({ preventScroll: true });
      // Asks that storage be spared when room is short. Firefox would put the question to the player.
      if (!navigator.userAgent.includes("Firefox")) navigator.storage?.persist?.().catch(() => {});
    },
    /** @type {(depth: number, address: string, hasEditor: boolean) => void} */
    show(depth, address, hasEditor) {
      isEditing = hasEditor;
      showScreens(depth, address);
    },
    /** The text shows as boxes while there is no line. */
    async fetchFont(/** @type {string} */ name) {
      const response = await fetch(new URL(name, files)).catch(() => null);
      if (response?.ok) send("font", "", new Uint8Array(await response.arrayBuffer()));
    },
    copy,
    paste: () => later(paste, PASTE_MS),
    chooseFile,
    download,
    /** @type {typeof askForText} */
    askForText: (label, text) => later(() => askForText(label, text)),
    site: () => location.href,
    isMac: () => /Mac|iPad/.test(navigator.userAgent),
    expectsTouch: () => matchMedia("(pointer: coarse)").matches,
  };
  Object.assign(window, { latchkeyHost });
}

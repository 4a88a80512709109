// Builds `latchkeyHost`, the object through which the game uses the page. The other end is src/game/platform/web.rs.

import { claim, isClaimed, readClaims, release } from "./claims.js";
import { isStartAfterCrash, watchForCrashes } from "./crashes.js";
import { download, takeFiles } from "./files.js";
import { keepInputFromBrowser } from "./keys.js";
import { keepForOffline } from "./offline.js";
import { published } from "./published.js";
import { followScreens } from "./screens.js";
import { ask, copy, paste } from "./text.js";
import { takeTyping } from "./typing.js";

export { startSoundOnFirstPress } from "./sound.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));

/** @type {(kind: string, text: string, bytes: Uint8Array) => void} */
let receive = () => {};
/** Makes the game write any unsaved data, and returns whether everything is saved now. */
let saveWhatIsLeft = () => true;
let isPlaying = false;

/** @type {(kind: string, text?: string, bytes?: Uint8Array) => void} */
const send = (kind, text = "", bytes = new Uint8Array()) => receive(kind, text, bytes);

function saveOnLeaving() {
  addEventListener("beforeunload", (event) => saveWhatIsLeft() || event.preventDefault());
  addEventListener("pagehide", () => saveWhatIsLeft());
  document.addEventListener("visibilitychange", () => document.hidden && saveWhatIsLeft());
}

/** Tells the game whether it was started by a link, after a crash, or as an installed app. */
function sendStart() {
  const isResuming = isStartAfterCrash();
  if (location.hash) send("address", location.hash);
  else if (isResuming) send("resume");
  // Only Apple's browsers have this field, and only there does an installed game start with empty storage.
  else if ("standalone" in navigator && navigator.standalone) send("installed");
}

/**
 * @param {URL} files the folder of this build
 * @param {Blob} program the game as it was downloaded
 * @param {(message: string) => void} fail
 * @param {() => void} onReady
 */
export async function connect(files, program, fail, onReady) {
  const [showScreens, keepKeys] = [followScreens(send), keepInputFromBrowser(canvas)];
  canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
  saveOnLeaving();
  await readClaims();

  const latchkeyHost = {
    /** @type {(listener: typeof receive, saver: typeof saveWhatIsLeft) => void} */
    listen(listener, saver) {
      [receive, saveWhatIsLeft] = [listener, saver];
      sendStart();
    },
    ready() {
      onReady();
      canvas.focus({ preventScroll: true });
      // A published pack is not kept for offline play, since hosts such as itch.io move each upload to a new address.
      if (!published) keepForOffline(files, program, (notice) => send("notice", notice)).catch(console.warn);
      // This asks the browser not to evict the saves when room is short. Firefox is skipped, as it would prompt.
      if (!navigator.userAgent.includes("Firefox")) navigator.storage?.persist?.().catch(() => {});
    },
    stopped: watchForCrashes(canvas, files, fail, () => isPlaying),
    /** @type {(depth: number, address: string, isEditing: boolean, hasRun: boolean, boundKeys: string[]) => void} */
    show(depth, address, isEditing, hasRun, boundKeys) {
      isPlaying = hasRun;
      keepKeys(boundKeys, isEditing);
      showScreens(depth, address);
    },
    /** Fetches a font for the game. Without a connection, the text that needs this font shows as boxes. */
    async fetchFont(/** @type {string} */ name) {
      const response = await fetch(new URL(name, files)).catch(() => null);
      const bytes = response?.ok && (await response.arrayBuffer().catch(() => null));
      if (bytes) send("font", "", new Uint8Array(bytes));
    },
    /** @param {string} text */
    copy: (text) => copy(text).then((isCopied) => send("copied", isCopied ? "" : "the browser did not allow it")),
    paste: () => paste().then((text) => text === null || send("pasted", text)),
    /** @type {(label: string, text: string) => void} */
    askForText: (label, text) => void ask(label, text).then((answer) => answer === null || send("text", answer)),
    placeTyping: takeTyping(canvas, send),
    chooseFile: takeFiles(canvas, send),
    download,
    claim,
    release,
    isClaimed,
    home: () => published?.home ?? "latchkey",
    publishedPack: () => published?.text,
    site: () => location.href,
    isMac: () => /Mac|iPad/.test(navigator.userAgent),
    expectsTouch: () => matchMedia("(pointer: coarse)").matches,
  };
  Object.assign(window, { latchkeyHost });
}

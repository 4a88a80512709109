// Passes the files that the player chooses or drops to the game, and downloads the files that the game writes.

const chooser = /** @type {HTMLInputElement} */ (document.querySelector("#chooser"));

/** These are the game's own limits for a backup and for any other file. */
const [LARGEST_BACKUP, LARGEST_FILE] = [512 << 20, 32 << 20];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(kind: string, text?: string, bytes?: Uint8Array) => void} send
 * @returns {(kind: string) => void} what opens the browser's chooser, for a "file" or a "backup"
 */
export function takeFiles(canvas, send) {
  let wanted = "file";

  /** @type {(kind: string, file: File | undefined) => Promise<void>} */
  async function sendFile(kind, file) {
    if (!file) return;
    if (file.size > LARGEST_BACKUP) {
      const limits = `${LARGEST_FILE >> 20} MiB for levels and ${LARGEST_BACKUP >> 20} MiB for a backup`;
      return send("notice", `${file.name} is too large. The limits are ${limits}.`);
    }
    // A backup begins with its version. Any other file is read to one byte past its limit, so the game refuses it.
    const mayBeBackup = (await file.slice(0, 256).text()).includes("version");
    const bytes = await file.slice(0, mayBeBackup ? LARGEST_BACKUP : LARGEST_FILE + 1).arrayBuffer();
    send(kind, file.name, new Uint8Array(bytes));
  }

  /** @type {(kind: string, file: File | undefined) => Promise<void>} */
  const read = (kind, file) => sendFile(kind, file).catch(() => send("notice", `${file?.name} could not be read.`));

  chooser.addEventListener("change", () => read(wanted, chooser.files?.[0]));
  canvas.addEventListener("drop", (event) => {
    event.preventDefault();
    read("file", event.dataTransfer?.files[0]);
  });

  return (kind) => {
    wanted = kind;
    // The value is cleared, because choosing the same file again would otherwise fire no change event.
    chooser.value = "";
    chooser.click();
  };
}

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

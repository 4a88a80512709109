// Gives the game the clipboard and a dialog for text. The browser's own prompt would cut a long text short.

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
const label = /** @type {HTMLElement} */ (dialog.querySelector("span"));
const area = /** @type {HTMLTextAreaElement} */ (dialog.querySelector("textarea"));

/** How long to wait for the paste event that follows a press of the paste key. */
const PASTE_MS = 60;
/** @type {string | undefined} */
let pastedByKey;

addEventListener("keydown", () => (pastedByKey = undefined), true);
addEventListener("paste", (event) => (pastedByKey = dialog.open ? undefined : event.clipboardData?.getData("text/plain")));
area.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  dialog.close("done");
});

/**
 * @param {string} question
 * @returns {Promise<string | null>} the text, or null if the player cancels
 */
export function ask(question, text = "") {
  [label.textContent, area.value, dialog.returnValue] = [question, text, ""];
  if (!dialog.open) dialog.showModal();
  area.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "done" ? area.value : null);
  });
}

/**
 * Copies text to the clipboard. If the browser refuses, the text is shown to be copied by hand.
 * @param {string} text
 * @returns {Promise<boolean>} whether it is on the clipboard
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    ask("Copy it from here:", text);
    return false;
  }
}

/** @returns {Promise<string | null>} */
export async function paste() {
  await new Promise((resolve) => setTimeout(resolve, PASTE_MS));
  const text = pastedByKey ?? (await navigator.clipboard?.readText().catch(() => null)) ?? (await ask("Paste it here:"));
  pastedByKey = undefined;
  return text;
}

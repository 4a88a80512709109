// Lets the player type with an input method. That needs a real text field, so a hidden one has the focus meanwhile.
// All that is typed there reaches the canvas as key events, which keeps text and keys in their order.

const field = /** @type {HTMLInputElement} */ (document.querySelector("#typing"));
/** The `keyCode` that browsers report for a key that an input method has taken. */
const TAKEN_BY_INPUT_METHOD = 229;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(kind: string, text?: string) => void} send
 * @returns {(isTyping: boolean, x: number, y: number) => void} what to call when typing begins, moves or ends
 */
export function takeTyping(canvas, send) {
  let isTyping = false;

  /** @param {KeyboardEvent} event */
  function passOn(event) {
    if (event.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD || event.key === "Dead") return;
    const copy = new KeyboardEvent(event.type, event);
    const isChord = event.ctrlKey || event.metaKey;
    if (!(isChord && event.code === "KeyV")) event.preventDefault();
    canvas.dispatchEvent(copy);
  }

  /** @param {string} text */
  function commit(text) {
    field.value = "";
    send("composing", "");
    for (const key of text) {
      for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, { key }));
    }
  }

  field.addEventListener("keydown", passOn);
  field.addEventListener("keyup", passOn);
  // The field ignores a paste, because the game asks for the pasted text itself.
  field.addEventListener("paste", (event) => event.preventDefault());
  field.addEventListener("compositionupdate", (event) => send("composing", event.data));
  field.addEventListener("compositionend", (event) => commit(event.data));
  // A picker of emoji inserts its text without composing it.
  field.addEventListener("input", (event) => event instanceof InputEvent && !event.isComposing && commit(field.value));
  canvas.addEventListener("focus", () => isTyping && field.focus({ preventScroll: true }));

  return (wantsText, x, y) => {
    // On a touch screen the field would bring up a keyboard unasked. There, a tap on the text opens a dialog.
    isTyping = wantsText && !matchMedia("(pointer: coarse)").matches;
    Object.assign(field.style, { left: `${x}px`, top: `${y}px` });
    const [from, to] = isTyping ? [canvas, field] : [field, canvas];
    if (document.activeElement === from) to.focus({ preventScroll: true });
  };
}

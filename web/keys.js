// Keeps the browser from acting on the keys and gestures that are meant for the game.

/** These keys work in the game's menus however its keys are remapped. */
const MENU_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Tab", "Space", "Backspace", "Home"];
/** The browser always handles these chords: a paste must become an event, and the page's zoom must be resettable. */
const BROWSER_CHORDS = ["Ctrl+v", "Ctrl+0"];

/**
 * Names a press as the game names the keys that it binds. The other end is src/game/input/press.rs.
 * @param {KeyboardEvent} event
 */
function chordOf(event) {
  const isCharacter = [...event.key].length === 1;
  const latin = /[^ -~]/.test(event.key) && event.code.startsWith("Key") ? event.code.slice(3) : event.key;
  const name = event.key === " " ? "Space" : isCharacter ? latin.toLowerCase() : event.key;
  return event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${name}` : name;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {(boundKeys: string[], isEditing: boolean) => void} what to call whenever the game's keys change
 */
export function keepInputFromBrowser(canvas) {
  let [kept, isEditing] = [new Set(MENU_KEYS), false];

  canvas.addEventListener("keydown", (event) => {
    const chord = chordOf(event);
    const isChord = chord.startsWith("Ctrl+");
    // In the editor every character is a tile, which Firefox would otherwise search the page for.
    const isOurs = kept.has(chord) || (!isChord && kept.has(event.code)) || (isEditing && (isChord || chord.length === 1));
    if (isOurs && !event.altKey && !BROWSER_CHORDS.includes(chord)) event.preventDefault();
  });
  // These listeners are not passive, or the page around an embed would scroll.
  // Safari zooms on a gesture whatever the style says.
  for (const name of ["wheel", "touchmove", "gesturestart", "contextmenu", "dragover"]) {
    canvas.addEventListener(name, (event) => event.preventDefault(), { passive: false });
  }

  return (boundKeys, hasEditor) => {
    [kept, isEditing] = [new Set([...MENU_KEYS, ...boundKeys]), hasEditor];
  };
}

// Starts the game's sound at the first press, because browsers keep a page silent until then.

/** Call this before the game's script is imported, because that script captures `AudioContext` as it loads. */
export function startSoundOnFirstPress() {
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      // Safari has a further state, "interrupted", after a call or a locked screen.
      const resume = () => this.state !== "running" && this.resume().catch(console.warn);
      for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend", "click"]) {
        addEventListener(gesture, resume, true);
      }
    }
  };
}

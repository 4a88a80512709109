// Browsers keep a page silent until the player has pressed something.

/** The game's script takes hold of `AudioContext` as it is imported, so this must be called before that. */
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

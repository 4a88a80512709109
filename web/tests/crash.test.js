// A game that stops must say so, and the next start must go back to the run.

import { test } from "node:test";

import { arrows, open, picture, press, saved, says, serve, started } from "./browser.js";

const FAILURES = {
  "a lost graphics context": [
    "took the graphics away",
    () => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
  ],
  "a crash in a frame": [
    "A fault has stopped the game",
    () => {
      WebGL2RenderingContext.prototype.bindFramebuffer = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    },
  ],
};

for (const [name, [words, cause]] of Object.entries(FAILURES)) {
  test(`${name} is told, and another try resumes the run`, async (context) => {
    const page = await open(context, (await serve(context)).url, { mayCrash: true });
    await started(page);
    await press(page, "Enter", ...arrows("RRRRD"));
    await saved(page, "runs/", /moves: "RRRRD"/);
    // The page would be shown no details of an error that came from `evaluate`, so the cause is a script of its own.
    await page.addScriptTag({ content: `(${cause})()` });
    await page.mouse.move(10, 10);
    await says(page, words);
    await picture(page, name.replaceAll(" ", "-"));
    await Promise.all([page.waitForNavigation(), page.click("button")]);
    await started(page);
    await press(page, ...arrows("DR"));
    await saved(page, "runs/", /moves: "RRRRDDR"/);
  });
}

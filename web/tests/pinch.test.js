// Pinching must leave memory where it was.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { COLOURS, PHONE, open, picture, see, serve } from "./browser.js";

/** Counts the bytes of the textures that exist, and of the game's own memory. */
function countMemory() {
  const [gl, textures] = [WebGL2RenderingContext.prototype, new Map()];
  const { bindTexture, texStorage2D, texStorage3D, deleteTexture } = gl;
  const { instantiate } = WebAssembly;
  let [bound, heap] = [];
  const noting = (call, note) =>
    function (...rest) {
      note(...rest);
      return call.apply(this, rest);
    };
  gl.bindTexture = noting(bindTexture, (_, texture) => (bound = texture));
  gl.texStorage2D = noting(texStorage2D, (_target, _levels, _format, width, height) => textures.set(bound, 4 * width * height));
  gl.texStorage3D = noting(texStorage3D, (_target, _levels, _format, x, y, z) => textures.set(bound, 4 * x * y * z));
  gl.deleteTexture = noting(deleteTexture, (texture) => textures.delete(texture));
  WebAssembly.instantiate = (...rest) => instantiate(...rest).then((made) => ((heap = made.exports.memory), made));
  const inMiB = (bytes) => Math.round(bytes / 2 ** 20);
  window.memory = () => ({ textures: inMiB([...textures.values()].reduce((a, b) => a + b)), heap: inMiB(heap.buffer.byteLength) });
}

async function pinch(page, gaps) {
  const frame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  const fingers = [await page.touchscreen.touchStart(180 - gaps[0], 250), await page.touchscreen.touchStart(180 + gaps[0], 250)];
  for (const gap of gaps.slice(1)) {
    await Promise.all(fingers.map((finger, nth) => finger.move(180 + (nth ? gap : -gap), 250)));
    await frame();
  }
  for (const finger of fingers) await finger.end();
  for (let count = 0; count < 6; count++) await frame();
}

test("pinching from the smallest zoom to the largest and back, ten times, leaves memory where it was", async (context) => {
  const page = await open(context, `${(await serve(context)).url}#endless/hard/7`, { ...PHONE, ratio: 2, prepare: countMemory });
  await see(page, "pinch-before", COLOURS.pavement, 3_000);
  const gaps = Array.from({ length: 12 }, (_, step) => 10 * 1.29 ** step);
  const measure = () => sleep(500).then(() => page.evaluate(() => window.memory()));
  const figures = [await measure()];
  for (let round = 1; round <= 10; round++) {
    await pinch(page, gaps);
    if (round === 1) await picture(page, "pinch-largest");
    await pinch(page, gaps.toReversed());
    figures.push(await measure());
  }
  await see(page, "pinch-after", COLOURS.pavement, 3_000);
  const [before, first, last] = [figures[0], figures[1], figures[10]];
  context.diagnostic(`MiB before, after one and after ten: ${JSON.stringify([before, first, last])}`);
  // The game keeps up to 16 MiB of sheets that are out of use. Its own memory can only grow, so the first round sets the mark.
  assert.ok(last.textures <= before.textures + 16 && last.heap <= first.heap + 4, JSON.stringify(figures));
});

// Prints the time to the first playable frame, with gzip and at 10 Mbit/s: the median of five loads with no cache.

import { gzipSync } from "node:zlib";

import { open, serve } from "./browser.js";

/** The first frames draw before anything is laid out, so the third is taken. */
function noteThirdFrame() {
  let [frames, hasDrawn] = [0, false];
  const draw = WebGL2RenderingContext.prototype.drawArraysInstanced;
  WebGL2RenderingContext.prototype.drawArraysInstanced = function (...rest) {
    hasDrawn = true;
    return draw.apply(this, rest);
  };
  const count = () => {
    [frames, hasDrawn] = [frames + hasDrawn, false];
    if (frames < 3) requestAnimationFrame(count);
    else window.playableAt = performance.now();
  };
  count();
}

const [packed, seconds] = [new Map(), []];
// The first load only packs the files.
for (let load = 0; load <= 5; load++) {
  const endings = [];
  const context = { after: (ending) => endings.unshift(ending) };
  const host = await serve(context);
  host.answer = (name, body, response) => {
    packed.set(name, packed.get(name) ?? gzipSync(body ?? "", { level: 9 }));
    response.setHeader("content-encoding", "gzip").end(packed.get(name));
  };
  const page = await open(context, "about:blank", { prepare: noteThirdFrame });
  await page.emulateNetworkConditions({ download: 10e6 / 8, upload: 10e6 / 8, latency: 20 });
  await page.goto(host.url);
  seconds.push((await (await page.waitForFunction(() => window.playableAt)).jsonValue()) / 1000);
  for (const ending of endings) await ending();
}
console.log(`${seconds.slice(1).sort((a, b) => a - b)[2].toFixed(1)} s`);

// Sound must start at the first press or tap.
// Evaluating anything in a page counts as a gesture, and would hide a failure. So the page reports on its console.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, open, press, serve, until } from "./browser.js";

function reportSound() {
  const [start, told] = [AudioBufferSourceNode.prototype.start, new Set()];
  const tell = (news) => told.has(news) || (told.add(news), console.log(news));
  AudioBufferSourceNode.prototype.start = function (...rest) {
    const isLoud = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.005);
    tell(`${this.context.state} ${isLoud ? "with sound" : "in silence"}`);
    return start.apply(this, rest);
  };
  setInterval(() => document.querySelector("#cover[hidden]") && tell("started"), 50);
}

const GESTURES = {
  press: [{}, (page) => press(page, "ArrowRight")],
  tap: [PHONE, (page) => page.touchscreen.tap(180, 30)],
};

for (const [name, [device, act]] of Object.entries(GESTURES)) {
  test(`sound starts at the first ${name}`, async (context) => {
    const page = await open(context, `${(await serve(context)).url}#endless/easy/1`, { prepare: reportSound, ...device });
    await until("the game has started", () => page.logged.includes("started") && page.logged.includes("suspended in silence"));
    assert.ok(!page.logged.some((line) => line.startsWith("running")), "the browser holds sound back until then");
    await act(page);
    await until("the sound is running", () => page.logged.some((line) => line.startsWith("running")));
    await until("a step is heard", () => press(page, "ArrowDown", "ArrowUp").then(() => page.logged.includes("running with sound")));
  });
}

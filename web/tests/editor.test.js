// The editor in two tabs, with an input method, and without a clipboard.

import assert from "node:assert/strict";
import { test } from "node:test";

import { arrows, open, picture, press, saved, serve, started, until } from "./browser.js";

async function openEditor(context, options) {
  const { url } = await serve(context);
  const page = await open(context, url, options);
  await started(page);
  await press(page, ...arrows("DDDD"), "Enter");
  return page;
}

const depth = (page) => page.evaluate(() => history.state?.depth);

test("a draft is offered to a second tab only once the first has gone", async (context) => {
  const first = await openEditor(context);
  await press(first, "$");
  await saved(first, "drafts/", /\$/);
  const second = await first.browser().newPage();
  await second.goto(first.url());
  await started(second);
  // On the title screen this key starts the first level. In the offer it would open the editor.
  await press(second, "Enter", "ArrowRight");
  await saved(second, "runs/", /moves: "R"/);

  await first.close();
  await second.goto("about:blank");
  await second.goto(first.url());
  await started(second);
  await until("the offer", async () => (await depth(second)) === 1);
  await press(second, "Enter", "Control+s");
  await saved(second, "levels/new-level.ron", /\$/);
});

test("text from an input method arrives in its order, and outlasts a reload in the open form", async (context) => {
  const page = await openEditor(context);
  await press(page, "Control+d");
  await page.waitForFunction(() => document.activeElement.id === "typing");
  const session = await page.createCDPSession();
  await press(page, "a");
  await session.send("Input.imeSetComposition", { text: "여", selectionStart: 1, selectionEnd: 1 });
  await picture(page, "composing");
  await session.send("Input.insertText", { text: "열쇠" });
  await press(page, "Space", "b", "c", "Backspace");
  await session.send("Input.insertText", { text: "🔑" });
  await saved(page, "drafts/", /a열쇠 b🔑\\"/);
  await page.reload();
  await started(page);
  await press(page, "Enter", "Control+d");
  await page.waitForFunction(() => document.activeElement.id === "typing");
  await press(page, "Enter");
  await page.waitForFunction(() => document.activeElement.id === "game");
  await press(page, "Control+s");
  await saved(page, "levels/", /name: "a열쇠 b🔑"/);
});

test("where the clipboard is refused, a long level goes in and its link comes out whole", async (context) => {
  const prepare = () => (navigator.clipboard.writeText = navigator.clipboard.readText = () => Promise.reject(new Error("no")));
  const page = await openEditor(context, { prepare });
  const tile = (index) => "abcdefghijklmnopqrstuvwxyz"[(index ** 3 % 10_007) % 26];
  const rows = Array.from({ length: 70 }, (_, y) => Array.from({ length: 70 }, (_, x) => tile(70 * y + x)).join(""));
  await press(page, "Control+a");
  await page.evaluate(() => window.latchkeyHost.paste() && undefined);
  await page.waitForSelector("dialog[open]");
  await page.keyboard.sendCharacter(rows.join("\n"));
  await press(page, "Enter");
  await saved(page, "drafts/", new RegExp(rows[69]));
  await press(page, "F7");
  await page.waitForSelector("dialog[open]");
  await picture(page, "long-link");
  const link = await page.$eval("textarea", (area) => area.value);
  assert.ok(link.length > 2_000, link);
  await press(page, "Escape");
  await page.evaluate((link) => (location.href = link), link);
  await saved(page, "levels/received/", new RegExp(rows[69]));
});

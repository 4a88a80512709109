// Playing with a keyboard, and what is kept.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { COLOURS, arrows, noteWhatIsSent, open, picture, press, saved, see, sent, serve, started, until } from "./browser.js";

const FIRST_LEVEL_AT_PAR = "RRRRDDRRLLLLRRDDUUUU";
const RESULT_PANEL = { x: 904, width: 360, height: 640 };
const FIRST_STARS = { x: 50, y: 380, width: 110, height: 130 };
const CORNER = { x: 1180, height: 20 };

async function finishFirstLevel(page) {
  await see(page, "title", COLOURS.pavement, 20_000);
  await press(page, "Enter", ...arrows(FIRST_LEVEL_AT_PAR), "Enter");
}

async function choose(context, page, keys, name, text) {
  const folder = await mkdtemp(join(tmpdir(), "latchkey-"));
  context.after(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, name), text);
  const [chooser] = await Promise.all([page.waitForFileChooser(), press(page, ...keys)]);
  await chooser.accept([join(folder, name)]);
}

test("a finished level keeps its stars over a reload, and a backup takes them to another browser", async (context) => {
  const { url } = await serve(context);
  const page = await open(context, url, { prepare: noteWhatIsSent });
  await finishFirstLevel(page);
  await see(page, "result", COLOURS.gold, 3_500, RESULT_PANEL);
  await page.reload();
  await started(page);
  await press(page, "ArrowDown", "Enter");
  await see(page, "levels", COLOURS.gold, 200, FIRST_STARS);
  await press(page, "Escape", ...arrows("UU"), "Enter", ...arrows("UUU"), "Enter");
  const [backup, other] = [await sent(page), await open(context, url)];
  await started(other);
  await choose(context, other, ["ArrowUp", "Enter", ...arrows("UU"), "Enter"], "backup.ron", backup);
  await saved(other, "records/", new RegExp(FIRST_LEVEL_AT_PAR));
  await picture(other, "imported");
});

test("a seed opens from its address, keeps the game's keys, fits the window, and Back closes one screen", async (context) => {
  const { url } = await serve(context);
  const page = await open(context, `${url}#endless/hard/7.`);
  await see(page, "endless", COLOURS.pavement, 20_000);
  await page.evaluate(() => addEventListener("keydown", (event) => (window.kept ??= []).push(event.defaultPrevented)));
  await press(page, "Tab", "Space", "ArrowDown", "F9", "Meta+z", "Control+y", "Control+j");
  // Of a chord, the modifier comes first.
  assert.deepEqual(await page.evaluate(() => window.kept), [true, true, true, false, false, true, false, true, false, false]);
  await saved(page, "continue.ron", /name: "Fenwick Museum"/);
  await page.setViewport({ width: 900, height: 640 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 900);

  const arrive = (place) => page.waitForFunction((place) => history.state.depth + location.hash === place, {}, place);
  for (const [act, place] of [
    [() => press(page, "Escape"), "2#endless/hard/7"],
    [() => press(page, "Escape"), "1#endless/hard/7"],
    [() => press(page, "Escape"), "2#endless/hard/7"],
    [() => page.evaluate(() => history.back()), "1#endless/hard/7"],
    [() => page.evaluate(() => (location.hash = "#level/1eNoz")), "2#level/1eNoz"],
    [() => picture(page, "bad-link").then(() => page.evaluate(() => (location.hash = "#daily/2026-12-29"))), "1#daily/2026-12-29"],
    [() => saved(page, "dailies.ron", /2026-12-29/).then(() => page.evaluate(() => history.back())), "0"],
  ]) {
    await act();
    await arrive(place);
  }
});

test("the editor opens a file, keeps a draft over a reload, downloads it and fetches the fonts it needs", async (context) => {
  const host = await serve(context);
  const page = await open(context, host.url, { prepare: noteWhatIsSent });
  await started(page);
  await press(page, ...arrows("DDDD"), "Enter");
  assert.deepEqual(host.asked.filter((name) => /\.[ot]tf$/.test(name)), []);
  const text = '// Mine\n(name: "Дом 열쇠 钥匙 🔑", tip: "מפתח مفتاح", map: ["..."])';
  await choose(context, page, ["Control+o", "Enter"], "My Vault.ron", text);
  await saved(page, "levels/my-vault.ron");
  await until("the name's fonts", () => host.asked.filter((name) => /\.[ot]tf$/.test(name)).length >= 4);
  await press(page, "$");
  await saved(page, "drafts/", /\$\.\./);
  await page.reload();
  await started(page);
  await press(page, "Enter", "Escape", "ArrowUp", "Enter");
  assert.equal(await sent(page), text.replace("...", "$.."));
  await press(page, "Control+s", "F5");
  await saved(page, "levels/my-vault.ron", /\$\.\./);
  await until("the draft is gone", () => page.evaluate(() => !Object.keys(localStorage).some((name) => name.includes("drafts"))));
  await until("the tip's fonts", () => host.asked.some((name) => name.includes("Arabic")));
  await picture(page, "fonts");
});

test("the browser asks before a page is left with something not saved, and that is saved at the last", async (context) => {
  const page = await open(context, (await serve(context)).url);
  await started(page);
  await page.evaluate(() => {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => undefined.full;
    // There is room again only at the very last.
    addEventListener("pagehide", () => (Storage.prototype.setItem = setItem), true);
  });
  await finishFirstLevel(page);
  await see(page, "held-back", COLOURS.gold, 3_500, RESULT_PANEL);
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  await saved(page, "records/", new RegExp(FIRST_LEVEL_AT_PAR));
  await started(page);
  await press(page, "Enter");
  await page.reload();
  assert.deepEqual(asked, ["beforeunload"]);
});

const REFUSALS = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  blocked: () => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
};

for (const [name, prepare] of Object.entries(REFUSALS)) {
  test(`${name} storage says that nothing is saved, and play goes on`, async (context) => {
    const page = await open(context, (await serve(context)).url, { prepare });
    await finishFirstLevel(page);
    await see(page, `storage-${name}`, COLOURS.loss, 500, CORNER);
    await see(page, `storage-${name}-result`, COLOURS.gold, 3_500, RESULT_PANEL);
  });
}

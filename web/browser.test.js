// The built site in a real browser, served on loopback. Run it with scripts/test-web.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const ARROWS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
const FIRST_LEVEL_AT_PAR = "RRRRDDRRLLLLRRDDUUUU";

// A colour of the art, and the part of the window in which to count it.
const WALLS = ["#8fa0d8", { x: 0, y: 0, width: 1280, height: 720 }];
const RESULT_STARS = ["#ffd166", { x: 904, y: 0, width: 360, height: 670 }];
const FIRST_CARD_STARS = ["#ffd166", { x: 340, y: 280, width: 110, height: 40 }];
const NOTICE_FRAME = ["#939dc6", { x: 300, y: 625, width: 680, height: 12 }];

let server, browser;

before(async () => {
  server = createServer(async (request, response) => {
    const name = basename(request.url) || "index.html";
    const body = await readFile(join(process.env.SITE, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
});

after(async () => {
  await browser.close();
  server.close();
});

async function open(context, address = "", prepare = () => {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const errors = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.addInitScript(prepare);
  await page.goto(`http://127.0.0.1:${server.address().port}/${address}`);
  return page;
}

async function pixels(page, [colour, clip]) {
  const count = async ([png, colour]) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
    const wanted = colour.match(/\w\w/g).map((hex) => parseInt(hex, 16));
    return data.filter((_, at) => at % 4 === 0 && wanted.every((want, nth) => Math.abs(data[at + nth] - want) <= 2)).length;
  };
  return page.evaluate(count, [(await page.screenshot({ clip })).toString("base64"), colour]);
}

/** Waits for at least so many pixels, and keeps a picture either way. */
async function see(page, name, what, least) {
  const deadline = Date.now() + 45_000;
  while ((await pixels(page, what)) < least && Date.now() < deadline) {
    await page.waitForTimeout(300);
  }
  const found = await pixels(page, what);
  await page.screenshot({ path: join(process.env.PICTURES, `${name}.png`) });
  assert.ok(found >= least, `${name}: ${found} pixels of ${what[0]}`);
}

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

async function finishFirstLevel(page) {
  await see(page, "title", WALLS, 20_000);
  await press(page, "Enter", ...[...FIRST_LEVEL_AT_PAR].map((move) => ARROWS[move]), "Enter");
}

test("a level finished by key presses keeps its stars over a reload", async (context) => {
  const page = await open(context);
  await finishFirstLevel(page);
  await see(page, "result", RESULT_STARS, 3_500);
  await page.reload();
  await see(page, "title-again", WALLS, 20_000);
  await press(page, "ArrowDown", "Enter");
  await see(page, "levels", FIRST_CARD_STARS, 200);
});

test("an endless level opens from its address, keeps the game's keys and fits the window", async (context) => {
  const page = await open(context, "#endless/hard/7");
  await see(page, "endless", WALLS, 20_000);
  await page.evaluate(() => addEventListener("keydown", (event) => (window.kept ??= []).push(event.defaultPrevented)));
  await press(page, "Tab", "Space", "ArrowDown", "F2");
  assert.deepEqual(await page.evaluate(() => window.kept), [true, true, true, false]);
  const saved = await page.waitForFunction(() => localStorage.getItem("latchkey/continue.ron"));
  assert.match(await saved.jsonValue(), /name: "Fenwick Museum"/);
  assert.match(page.url(), /#endless\/hard\/7$/);
  await page.setViewportSize({ width: 900, height: 640 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 900);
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

for (const [name, refuse] of Object.entries(REFUSALS)) {
  test(`${name} storage gives a notice, and play goes on`, async (context) => {
    const page = await open(context, "", refuse);
    await finishFirstLevel(page);
    await see(page, `storage-${name}`, NOTICE_FRAME, 600);
    await see(page, `storage-${name}-result`, RESULT_STARS, 3_500);
  });
}

test("without WebGL2 the page says so", async (context) => {
  const page = await open(context, "", () => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.getByText("needs WebGL2").waitFor();
  await page.screenshot({ path: join(process.env.PICTURES, "no-webgl2.png") });
});

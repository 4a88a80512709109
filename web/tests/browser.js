// The built site in a real browser, served on loopback. Run the tests with scripts/test-web.

import assert from "node:assert/strict";
import { mkdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const ARROWS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
const PATIENCE_MS = 60_000;

export const COLOURS = { pavement: "#38426e", rim: "#6f87cf", gold: "#ffd166", loss: "#ff7b7b", notice: "#273459" };
export const PHONE = { width: 360, height: 640, hasTouch: true };

/** `host.answer` may be replaced, to spoil or change what is sent. */
export async function serve(context, site = process.env.SITE) {
  const host = { asked: [], answer: (_name, body, response) => response.end(body) };
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://site").pathname.replace(/^\/play\//, "") || "index.html";
    const body = await readFile(join(site, name.replace("-next", ""))).catch(() => null);
    host.asked.push(name);
    response.statusCode = body ? 200 : 404;
    response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream");
    host.answer(name, body, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  host.url = `http://127.0.0.1:${server.address().port}/play/`;
  host.close = () => server.close().closeAllConnections();
  context.after(host.close);
  return host;
}

/** A page in a browser with a fresh profile. An emulated pixel ratio would draw the canvas at the wrong size. */
export async function open(context, url, { browser = "chrome", ratio = 1, prepare, mayCrash = false, ...viewport } = {}) {
  const chrome = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  // Headless, it would otherwise let a page make sound unasked.
  chrome.push("--autoplay-policy=document-user-activation-required");
  chrome.push(`--force-device-scale-factor=${ratio}`, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []));
  const running = await puppeteer.launch({
    browser,
    executablePath: browser === "chrome" ? process.env.CHROMIUM : process.env.FIREFOX,
    args: browser === "chrome" ? chrome : [],
    // Headless, Firefox has no WebGL.
    headless: browser === "chrome",
    extraPrefsFirefox: { "webgl.force-enabled": true, "dom.w3c_touch_events.enabled": viewport.hasTouch ? 1 : 0 },
    defaultViewport: null,
  });
  const [page, errors] = [await running.newPage(), []];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => mayCrash || errors.push(error.message));
  page.logged = [];
  page.on("console", (message) => page.logged.push(message.text()));
  context.after(async () => {
    await running.close();
    assert.deepEqual(errors, []);
  });
  const { width = 1280, height = 720, hasTouch = false } = viewport;
  await page.setViewport({ width, height, deviceScaleFactor: ratio, ...(browser === "chrome" && { hasTouch }) });
  if (prepare) await page.evaluateOnNewDocument(prepare);
  await page.goto(url, { waitUntil: "domcontentloaded" });
  return page;
}

export const started = (page) => page.waitForSelector("#cover[hidden]");

export const says = (page, words) =>
  page.waitForFunction((words) => document.querySelector("#status").textContent.includes(words), {}, words);

export async function until(what, check) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(200)) {
    const found = await check();
    if (found) return found;
  }
  assert.fail(`never: ${what}`);
}

/** How many CSS pixels of a part of the window have a colour, and where the first is. */
export async function find(page, colour, clip = {}) {
  const search = async (png, colour, { x = 0, y = 0, width = innerWidth - x, height = innerHeight - y }) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
    const [canvas, ratio] = [new OffscreenCanvas(width, height).getContext("2d"), picture.width / innerWidth];
    canvas.imageSmoothingEnabled = false;
    canvas.drawImage(picture, x * ratio, y * ratio, width * ratio, height * ratio, 0, 0, width, height);
    const [{ data }, wanted] = [canvas.getImageData(0, 0, width, height), colour.match(/\w\w/g).map((hex) => parseInt(hex, 16))];
    const hits = [...Array(width * height).keys()].filter((at) => wanted.every((want, nth) => Math.abs(data[4 * at + nth] - want) <= 2));
    return { count: hits.length, x: x + (hits[0] % width), y: y + Math.floor(hits[0] / width) };
  };
  return page.evaluate(search, await page.screenshot({ encoding: "base64" }), colour, clip);
}

export async function picture(page, name) {
  await mkdir(process.env.PICTURES, { recursive: true });
  await page.screenshot({ path: join(process.env.PICTURES, `${name}.png`) });
}

/** Waits for at least so many pixels, and keeps a picture either way. */
export async function see(page, name, colour, least, clip) {
  await started(page);
  await until(`${name}: ${least} of ${colour}`, async () => (await find(page, colour, clip)).count >= least).finally(() =>
    picture(page, name),
  );
}

/** Keys or chords, such as `Control+s`. */
export async function press(page, ...chords) {
  for (const keys of chords.map((chord) => chord.split("+"))) {
    for (const key of keys) await page.keyboard.down(key);
    for (const key of keys.reverse()) await page.keyboard.up(key);
  }
}

export const arrows = (moves) => [...moves].map((move) => ARROWS[move]);

/** The text of the first saved file whose name begins so, once it matches. */
export function saved(page, start, pattern = /./) {
  const read = (start) => Object.entries(localStorage).filter(([name]) => name.startsWith(`latchkey/${start}`));
  return until(`${start} ${pattern}`, async () => (await page.evaluate(read, start)).find(([, text]) => pattern.test(text))?.[1]);
}

/** For `prepare`: notes what the game copies and downloads, in `window.sent`, and lets it through. */
export function noteWhatIsSent() {
  const [write, createUrl] = [navigator.clipboard.writeText.bind(navigator.clipboard), URL.createObjectURL];
  navigator.clipboard.writeText = (text) => write(text).then(() => (window.sent = text));
  URL.createObjectURL = (blob) => (blob.text().then((text) => (window.sent = text)), createUrl(blob));
}

export async function sent(page) {
  const take = () => [window.sent, delete window.sent][0];
  return until("something is copied or downloaded", () => page.evaluate(take));
}

// A bad line, no line, and an update.

import assert from "node:assert/strict";
import { test } from "node:test";

import { COLOURS, open, picture, says, see, serve, started, until } from "./browser.js";

const FAULTS = [
  ["a dropped script", "latchkey.js", (_, response) => response.destroy(), "could not be downloaded"],
  ["a body cut short", ".wasm", (body, response) => response.end(body.subarray(0, 100_000)), "could not be downloaded"],
  ["a line gone silent", ".wasm", (body, response) => response.write(body.subarray(0, 100_000)), "has stalled"],
];

for (const [fault, file, spoil, words] of FAULTS) {
  test(`${fault} is told in plain words, and another try works`, async (context) => {
    const host = await serve(context);
    const whole = host.answer;
    host.answer = (name, body, response) => (name.endsWith(file) ? spoil(body, response) : response.end(body));
    const page = await open(context, host.url);
    await says(page, words);
    await picture(page, fault.replaceAll(" ", "-"));
    host.answer = whole;
    await page.click("button");
    await see(page, "another-try", COLOURS.pavement, 20_000);
  });
}

test("without WebGL2 the page says so", async (context) => {
  const prepare = () => (HTMLCanvasElement.prototype.getContext = () => null);
  await says(await open(context, (await serve(context)).url, { prepare }), "needs WebGL2");
});

test("it can be installed, takes an update whole or not at all, and works offline", async (context) => {
  const host = await serve(context);
  const page = await open(context, host.url);
  const build = () => page.evaluate(() => document.body.dataset.files);
  const keeps = (folder) => page.evaluate(async (folder) => (await caches.keys()).join() === `latchkey ${location.href} ${folder}`, folder);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const { installabilityErrors } = await (await page.createCDPSession()).send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors, []);

  const first = await build();
  const next = first.replace("/", "-next/");
  const update = (name, body, response) => response.end(/^(index|service)/.test(name) ? String(body).replaceAll(first, next) : body);
  const offline = (_name, _body, response) => response.destroy();
  const reloadWith = async (answer) => {
    host.answer = answer;
    await page.reload();
  };
  await reloadWith((name, ...rest) => (name.endsWith(".wasm") ? offline : update)(name, ...rest));
  await says(page, "could not be downloaded");
  await reloadWith(offline);
  await started(page);
  assert.equal(await build(), first);

  await reloadWith(update);
  await until("the update is all that is kept", () => keeps(next));
  await reloadWith(offline);
  await see(page, "offline", COLOURS.pavement, 20_000);
  assert.equal(await build(), next);
});

test("it is kept from one download, and a network's login page replaces neither the page nor a font", async (context) => {
  const host = await serve(context);
  const page = await open(context, host.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.equal(host.asked.filter((name) => name.endsWith(".wasm")).length, 1);

  host.answer = (_name, _body, response) => response.writeHead(200, { "content-type": "text/html" }).end("<h1>Log in</h1>");
  await page.reload();
  await see(page, "behind-a-login", COLOURS.pavement, 20_000);
  const fetchFont = () => fetch(`${document.body.dataset.files}Inter-Medium.otf`).then((it) => it.ok, () => false);
  assert.equal(await page.evaluate(fetchFont), false);
  host.answer = (_name, body, response) => response.end(body);
  assert.equal(await page.evaluate(fetchFont), true);
});

test("a game that cannot be kept for offline play says so, and is kept once the line is back", async (context) => {
  const host = await serve(context);
  const whole = host.answer;
  host.answer = (name, body, response) => (name === "service-worker.js" ? response.destroy() : response.end(body));
  const page = await open(context, host.url);
  await see(page, "not-kept", COLOURS.notice, 10_000, { x: 300, y: 6, height: 44 });
  host.answer = whole;
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
});

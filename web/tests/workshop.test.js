// A pack, from the pack view to a published zip that is played inside another site's page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { brotliDecompressSync } from "node:zlib";

import { COLOURS, arrows, noteWhatIsSent, open, picture, press, saved, see, sent, serve, started, until } from "./browser.js";

const PACK = `Pack(name: "Tom & <b>Jerry</b>", author: "Ada", chapters: [(name: "One", opening: "It begins.", levels: [
  (name: "Hut", loot: ["A will."], map: ["***", ".$*", "***"]), (name: "Mill", map: ["****", "..$*", "****"])])])`;

async function packIn(context) {
  const folder = await mkdtemp(join(tmpdir(), "latchkey-"));
  context.after(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "pack.ron"), PACK);
  return folder;
}

test("the pack view moves a level by dragging, and an escape is downloaded as a GIF", async (context) => {
  const [folder, page] = [await packIn(context), await open(context, (await serve(context)).url, { prepare: noteWhatIsSent })];
  await started(page);
  const [chooser] = await Promise.all([page.waitForFileChooser(), press(page, ...arrows("DDDD"), "Enter", "Control+o", "Enter")]);
  await chooser.accept([join(folder, "pack.ron")]);
  await saved(page, "levels/pack.ron");
  await see(page, "pack-opened", COLOURS.pavement, 5_000);
  await press(page, "F10");
  await see(page, "pack-view", COLOURS.gold, 400, { x: 20, y: 200, width: 160, height: 140 });
  await page.mouse.move(90, 270);
  await page.mouse.down();
  await page.mouse.move(240, 270, { steps: 4 });
  await page.mouse.up();
  await saved(page, "levels/pack.ron", /Mill[^]*Hut/);
  await press(page, "F5", ...arrows("DDRRLL"), "Enter", "k", ...arrows("UU"), "Enter");
  assert.match(await sent(page), /^GIF89a/);
});

test("a published pack plays in a frame from another origin, with Brotli, and keeps its saves apart", async (context) => {
  const folder = await packIn(context);
  execFileSync(process.env.LATCHKEY, ["publish", "pack.ron", "pack.zip", "--site", process.env.SITE], { cwd: folder });
  execFileSync("unzip", ["-q", "pack.zip", "-d", "site"], { cwd: folder });
  const [host, shop] = [await serve(context, join(folder, "site")), await serve(context)];
  host.answer = async (name, body, response) => {
    const packed = await readFile(join(folder, "site", `${name}.br`)).catch(() => null);
    if (packed) assert.deepEqual(brotliDecompressSync(packed), body);
    (packed ? response.setHeader("content-encoding", "br") : response).end(packed ?? body);
  };
  const address = `${host.url.replace("127.0.0.1", "localhost")}index.html`;
  shop.answer = (_name, _body, response) =>
    response.end(`<body style="margin: 0"><iframe src="${address}" width="1280" height="720" frameborder="0"></iframe>`);

  const page = await open(context, shop.url);
  const frame = await page.waitForFrame((frame) => frame.url() === address);
  await started(frame);
  assert.equal(await frame.title(), "Tom & <b>Jerry</b>");
  await page.mouse.click(900, 20);
  await picture(page, "published-title");
  await press(page, "Enter", ...arrows("DDRRLL"), "Enter");
  const names = () => frame.evaluate(() => Object.keys(localStorage));
  await until("a record", async () => (await names()).some((name) => name.includes("/records/")));
  await picture(page, "published-result");
  assert.deepEqual((await names()).filter((name) => !name.startsWith("latchkey-pack-")), []);
  assert.ok(host.asked.some((name) => name.endsWith(".wasm")) && !host.asked.includes("service-worker.js"));
});

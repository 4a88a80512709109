// From the editor on a computer to a finger on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { COLOURS, PHONE, arrows, find, noteWhatIsSent, open, picture, press, saved, see, sent, serve, started, until } from "./browser.js";

/** Pastes a grid over the empty room, adds a document, and copies the link. */
async function design(context, url, browser) {
  const page = await open(context, url, { browser, prepare: noteWhatIsSent });
  await started(page);
  await press(page, ...arrows("DDDD"), "Enter", "Control+a");
  await page.evaluate(() => navigator.clipboard.writeText("#####\n.a.A.\n#####\n"));
  await sent(page);
  await press(page, "Control+v");
  await saved(page, "drafts/", /\.a\.A\./);
  await press(page, ...arrows("DRRRR"), "$", "F7");
  const link = await sent(page);
  await picture(page, `${browser}-editor`);
  return link;
}

async function swipe(page, across, down) {
  const finger = await page.touchscreen.touchStart(180, 250);
  await finger.move(180 + 30 * across, 250 + 30 * down);
  await finger.move(180 + 70 * across, 250 + 70 * down);
  await finger.end();
}

const DEVICES = [
  ["chrome", 1, PHONE],
  ["chrome", 2, { ...PHONE, width: 640, height: 360 }],
  ["chrome", 3, PHONE],
  ["firefox", 1, PHONE],
];

for (const [browser, ratio, phone] of DEVICES) {
  const name = `${browser}-${phone.width}x${phone.height}-at-${ratio}`;
  test(`a level made in the editor is finished by touch from its link: ${name}`, async (context) => {
    const { url } = await serve(context);
    const link = await design(context, url, browser);
    assert.ok(link.startsWith(`${url}#level/1`) && link.length < 300, link);
    const page = await open(context, link, { browser, ratio, ...phone });
    await see(page, `${name}-opened`, COLOURS.pavement, 3_000);
    assert.equal(await page.evaluate(() => document.querySelector("canvas").width), ratio * phone.width);
    await saved(page, "levels/received/new-level.ron", /"\.a\.A\$"/);

    await swipe(page, 0, 1);
    await saved(page, "runs/", /moves: "D"/);
    // The plan is five tiles wide, and the rim of its top wall begins at its corner.
    const corner = await find(page, COLOURS.rim);
    const [left, tile] = [corner.x, (await find(page, COLOURS.rim, { y: corner.y, height: 1 })).count / 5];
    for (const [column, moves] of [[1, "DDRR"], [4, "DDRRRRR"]]) {
      await page.touchscreen.tap(left + (column + 0.5) * tile, corner.y + 1.5 * tile);
      await saved(page, "runs/", new RegExp(`moves: "${moves}"`));
    }
    await swipe(page, 1, 0);
    await saved(page, "runs/", /moves: "DDRRRRRR"/);
    await picture(page, `${name}-outside`);
    // Escape is the first button.
    await page.touchscreen.tap(...(phone.width < phone.height ? [30, phone.height - 28] : [phone.width - 40, 30]));
    await saved(page, "records/", /moves: "DDRRRRRR"/);
    // The document lies at the far door, so the result shows the steps that this run lost.
    await see(page, `${name}-result`, COLOURS.loss, 200);
    assert.deepEqual(await page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);
  });
}

test("in an embed, neither a swipe, a pinch nor the wheel moves the page around it", async (context) => {
  const host = await serve(context);
  const around = '<meta name="viewport" content="width=device-width"><iframe src="./#endless/easy/1" width="340" height="500"></iframe><p style="height: 3000px">';
  host.answer = (name, body, response) => (name === "around.html" ? response.writeHead(200).end(around) : response.end(body));
  const page = await open(context, `${host.url}around.html`, PHONE);
  await until("the embed", () => page.frames()[1]);
  const entries = await page.evaluate(() => history.length);
  await page.frames()[1].waitForSelector("#cover[hidden]");
  await swipe(page, 0, -1);
  const fingers = [await page.touchscreen.touchStart(160, 250), await page.touchscreen.touchStart(200, 250)];
  for (const apart of [40, 80, 120]) await Promise.all(fingers.map((finger, nth) => finger.move(180 + (nth ? apart : -apart), 250)));
  for (const finger of fingers) await finger.end();
  await page.mouse.move(180, 250);
  await page.mouse.wheel({ deltaY: 80 });
  await picture(page, "embed");
  assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport.scale, history.length]), [0, 1, entries]);
});

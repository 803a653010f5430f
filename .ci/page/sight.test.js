// What matters is in sight.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, field, outside, playBoth, press, search, sees, train, usePage } from "./harness.js";

const open = usePage();

const HOMEWORK = JSON.stringify(
  [3, 7, 2, 9, 4].map((it) => [
    [
      [it, 5],
      [6, 9],
    ],
    [
      [1, it],
      [0, -1],
    ],
  ]),
);

function heights(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().height));
}

test("a phone shows a review's board with its findings, and then the game", async (t) => {
  const page = await open(t, "play", PHONE);
  await playBoth(page, "5 2 1 9");
  await press(page, "Review");
  await sees(page, "#review-summary", "unfinished");

  const parts = "#review-board .cell, #review-stepper, #review-narration, #review-next";
  assert.deepEqual(await outside(page, parts), []);

  await page.locator("#review-summary").scrollIntoViewIfNeeded();
  assert.deepEqual(await outside(page, "#review-board .cell, #review-curve"), []);

  await press(page, "Next mistake");
  await press(page, "Try it again");
  await sees(page, "#play-status", "O to move");
  assert.deepEqual(await outside(page, "#play-board .cell, #play-status"), []);
});

test("on a phone, Search's buttons stay under the finger", async (t) => {
  const page = await open(t, "search", PHONE);
  await search(page, "x../.o./...");
  await sees(page, "#search-count", "Step 0 of");
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));

  const next = page.getByRole("button", { name: "Next →" });
  const place = await next.boundingBox();

  for (const key of [...Array(6).fill("ArrowRight"), "End", "Home"]) {
    await page.keyboard.press(key);
    assert.deepEqual(await next.boundingBox(), place);
  }
  assert.deepEqual(await outside(page, "#search-stepper, #search-tree"), []);
});

test("in mid-search, a game's α and β are as large as the page's text", async (t) => {
  const page = await open(t, "search");
  await search(page, "x../.o./...");
  await sees(page, "#search-count", "Step 0 of");
  await page.locator("#search-stepper input").fill("12");

  const captions = await heights(page, ".window text");
  assert.equal(captions.length, 4);
  assert.ok(Math.min(...captions) >= 15, String(captions));
  assert.deepEqual(await outside(page, ".node", "#search-tree"), []);
});

test("a wide exercise ends with every α, β and cut drawn", async (t) => {
  const page = await open(t, "search");
  await search(page, HOMEWORK);
  await press(page, "End");
  await sees(page, "#search-summary", "The value");

  const count = (selector) => page.locator(selector).count();
  assert.equal(await count(".node"), 1 + 5 + 10 + 20 + 40);
  assert.equal(await count(".window"), await count(".node.seen:not(.leaf)"));
  await sees(page, ".node.cut", "cut: α=");
});

test("the charts have room in a low window", async (t) => {
  const page = await open(t, "learn", { viewport: { width: 1366, height: 640 } });

  for (const learner of ["classic", "perceptron"]) {
    await field(page, "Learner").selectOption(learner);
    await train(page);
    await sees(page, "#learn-status", "after");
    assert.ok(Math.min(...(await heights(page, "#learn-curve .plot"))) >= 100);
  }
  assert.deepEqual(await outside(page, "#learn-view .card"), []);
});

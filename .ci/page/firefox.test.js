// One pass through the views in Firefox, which Playwright cannot drive. .ci/page.sh sets FIREFOX.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { SITE, startServer } from "./harness.js";
import { startHost } from "./host.js";

test("every view works in Firefox", async (t) => {
  // The service worker runs here, and it would keep a watched transport in place of the real one.
  const server = await (SITE ? startHost(SITE) : startServer());
  t.after(server.stop);

  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
  });
  t.after(() => browser.close());

  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));

  const sees = (selector, text) =>
    page.waitForFunction(
      (where, wanted) => document.querySelector(where)?.textContent.includes(wanted),
      {},
      selector,
      text,
    );

  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(server.url);
  await sees("#play-status", "Your move");

  await page.click("#play-new");
  await page.keyboard.press("5");
  await sees("#play-board", "O, the last move");
  await sees("#play-board", "Cell 5, X");

  await page.select("#play-form [name=board]", "15x15 k5");
  await page.select("#play-form [name=opponent]", "engine:medium");
  await page.click("#play-board [tabindex='0']");
  await sees("#thinking-line", "Its line");
  await sees("#play-board", "O, the last move");

  await page.reload();
  await sees("#play-board", "Cell h8, X");

  await page.click("#play-review");
  await sees("#review-summary", "unfinished after move 2");

  await page.click("#review-study");
  await sees("#study-candidates", "≈");

  await page.click("[href='#practice']");
  await sees("#practice-status", "No puzzles yet");

  await page.click("[href='#learn']");
  await page.locator("#learn-train").click();
  await sees("#learn-stop", "Skip");
  await page.click("#learn-stop");
  await sees("#stage-status", "No game beats it");

  await page.click("[href='#search']");
  await page.locator("#search-input").fill("x../.o./...");
  await page.click("#search-stepper button:last-child");
  await sees("#search-summary", "by cell 2: a draw");

  assert.equal((await page.$$("#search-tree .node")).length, 8);
  assert.deepEqual(faults, []);
});

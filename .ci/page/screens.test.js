// Errors that help, and small screens.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  LANDSCAPE,
  PHONE,
  download,
  field,
  outside,
  search,
  sees,
  train,
  usePage,
} from "./harness.js";

const open = usePage();

test("a typo is pointed at, and no message advises a flag", async (t) => {
  const page = await open(t, "search");

  await search(page, "[[3,6],\n[2,8)]");
  await sees(page, "#search-error code", "[2,8)]");
  assert.equal(await page.locator("#search-error mark").innerText(), ")");

  await search(page, "xo..x");
  await sees(page, "#search-error", "put / between the rows.");
});

test("on a phone, each score of 8×8 stays in its cell, which has the terminal's name", async (t) => {
  const page = await open(t, "play", PHONE);
  await field(page, "Board").selectOption("8x8 k5");
  await page.getByRole("switch").check();
  await sees(page, "#insight-rows .choice", /^[de][45] ★/);

  const gaps = await page
    .locator(".overlay b:visible")
    .evaluateAll((scores) =>
      scores.map((it) => it.closest(".cell").offsetWidth - it.getBoundingClientRect().width),
    );
  assert.equal(gaps.length, 64);
  assert.ok(Math.min(...gaps) >= 8, String(gaps));
});

test("a phone on its side shows the whole board", async (t) => {
  const page = await open(t, "play", LANDSCAPE);

  for (const board of ["3x3 k3", "8x8 k5", "20x20 k5"]) {
    await field(page, "Board").selectOption(board);
    await page.evaluate(() => scrollTo(0, 0));
    assert.deepEqual(await outside(page, "#play-board .cell, #play-status, #play-undo"), []);
  }
});

test("the arrow keys scroll the scores", async (t) => {
  const page = await open(t, "play");
  await field(page, "Board").selectOption("8x8 k5");
  await page.getByRole("switch").check();
  await sees(page, "#insight-rows", "a1");

  const table = page.getByRole("group", { name: "The parts of each score" });
  await table.press("ArrowDown");
  await page.waitForFunction((it) => it.scrollTop > 0, await table.elementHandle());
});

test("each run's downloads have names of their own", async (t) => {
  const page = await open(t, "learn");
  const names = new Set();

  for (let run = 0; run < 2; run++) {
    await train(page);
    names.add((await download(page, "Model")).name);
  }
  assert.equal(names.size, 2);
});

// Renju and swap2.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cell, download, field, goTo, marks, playBoth, press, sees, usePage } from "./harness.js";

const open = usePage();

async function stones(page) {
  return (await marks(page)).replaceAll(".", "").length;
}

async function openSwap2(t, opponent) {
  const page = await open(t, "play");
  await field(page, "Board").selectOption("15x15 k5");
  await field(page, "Opponent").selectOption(opponent);
  await field(page, "Opening").selectOption("swap2");
  return page;
}

test("renju marks a forbidden cell, and refuses it with the reason", async (t) => {
  const page = await open(t, "play");
  await field(page, "Board").selectOption("15x15 k5");
  await field(page, "What wins").selectOption("renju");
  await playBoth(page, "f8 a1 g8 c1 h6 e1 h7 g1");

  await page.getByRole("button", { name: "Cell h8, forbidden: two threes" }).click();
  await sees(page, "#play-status", "X may not play h8: two threes");
  assert.equal(await stones(page), 8);

  await playBoth(page, "o15 h8");
  await press(page, "Review");
  await sees(page, "#review-title", "15×15, renju");
});

test("a record's pass and forbidden move are reviewed", async (t) => {
  const page = await open(t, "review");
  const moves = "B[fh];W[];B[gh];W[aa];B[hf];W[ca];B[hg];W[ea];B[hh]";
  await field(page, "Record").fill(`(;GM[4]SZ[15]RU[renju];${moves})`);

  await sees(page, "#review-remark", /two threes/);
  assert.equal(await stones(page), 8);

  await press(page, "Study it");
  await page.getByRole("button", { name: "Cell h8, forbidden" }).waitFor();
  await goTo(page, "Review");
  await page.locator("#review-stepper input").fill("2");
  await sees(page, "#review-move", "2. O pass");
});

test("in swap2 the person offers three stones, and gets the side that is left", async (t) => {
  const page = await openSwap2(t, "net");
  await sees(page, "#play-status", "Place 3 stones");

  for (const name of ["a1", "h8", "o15"]) await cell(page, name).click();
  await sees(page, "#play-status", "Your opponent took O. Your move, as X");

  const file = await download(page, "Save");
  assert.match(readFileSync(file.path, "utf8"), /PB\[You\]\s*PW\[The built-in net\]/);

  await press(page, "Undo");
  await sees(page, "#play-status", "Place 1 stone of");
});

test("in swap2 the person takes a side, or adds two stones", async (t) => {
  const page = await openSwap2(t, "engine:easy");
  await page.getByLabel("Choose", { exact: true }).check();
  await sees(page, "#play-status", "Take a side, or add two stones");
  assert.equal(await stones(page), 3);

  await press(page, "Take X");
  await sees(page, "#play-status", "Your move, as X");
  await page.reload();
  await sees(page, "#play-status", "Your move, as X");
  assert.equal(await stones(page), 4);

  await press(page, "Undo");
  await press(page, "Take O");
  await sees(page, "#play-status", "Your move, as O");

  await press(page, "Undo");
  for (const status of ["add two stones", "Add one more stone"]) {
    await sees(page, "#play-status", status);
    await page.getByRole("button", { name: ", free" }).first().click();
  }
  await sees(page, "#play-status", /Your opponent took (X. Your move, as O|O. Your move, as X)/);
});

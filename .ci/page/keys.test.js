// A key or a click does what was meant.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  field,
  goTo,
  marks,
  playBoth,
  press,
  search,
  sees,
  seesMarks,
  train,
  usePage,
} from "./harness.js";

const open = usePage();

test("Enter in the tree's box starts a line, which is in sight", async (t) => {
  const page = await open(t, "search");
  const box = field(page, "Tree or position");

  await box.fill("");
  await box.pressSequentially("[[3,6\n2,8]]");
  assert.equal(await box.inputValue(), "[[3,6\n2,8]]");
  assert.ok(await box.evaluate((it) => it.scrollHeight <= it.clientHeight));
});

test("Enter after a cell's number does not press New game again", async (t) => {
  const page = await open(t, "play");
  await field(page, "Opponent").selectOption("person");
  const newGame = page.getByRole("button", { name: "New game" });

  for (const start of [() => newGame.click(), () => newGame.press("Enter")]) {
    await start();
    await page.keyboard.type("5\n1\n");
    await seesMarks(page, "o...x....");
  }

  await press(page, "Undo");
  await page.keyboard.press("Enter");
  await seesMarks(page, "....x....");
});

test("a list and a row of choices keep the keys that are typed in them", async (t) => {
  const page = await open(t, "play");
  await playBoth(page, "1");

  await field(page, "Opponent").pressSequentially("5un");
  assert.equal(await marks(page), "x........");

  await field(page, "Opponent").selectOption("net");
  await page.getByLabel("X, first").press("ArrowRight");
  await sees(page, "#play-status", "Your move, as O");
});

test("the same run twice does not push the other one out", async (t) => {
  const page = await open(t, "learn");
  await train(page);
  await field(page, "Seed").fill("2");

  await page.getByRole("button", { name: "Train" }).dblclick({ delay: 100 });
  await press(page, "Skip");
  await train(page);

  await press(page, "The other run");
  await sees(page, "#learn-summary", "seed 1");
});

test("one's own tree outlasts the editing of any number of lessons", async (t) => {
  const page = await open(t, "search");
  await search(page, "[[1,2],[0,4]]");

  for (const label of ["The smallest cut", "A negative leaf", "Both kinds of cut"]) {
    await field(page, "Start from").selectOption({ label });
    await field(page, "Tree or position").press("7");
  }
  await goTo(page, "Play");
  await goTo(page, "Search");

  await field(page, "Start from").selectOption({ label: "[[1,2],[0,4]]" });
  assert.equal(await field(page, "Tree or position").inputValue(), "[[1,2],[0,4]]");
});

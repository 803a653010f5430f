// No slip destroys work.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  download,
  field,
  goTo,
  holdBack,
  marks,
  pickStage,
  playBoth,
  press,
  search,
  sees,
  seesMarks,
  train,
  usePage,
} from "./harness.js";

const open = usePage();

test("the keys go to the game and the tree, whatever the pointer chose last", async (t) => {
  const page = await open(t, "play");
  await page.keyboard.press("1");
  await seesMarks(page, "x...o....");

  await page.getByLabel("X, first").click();
  for (const key of ["ArrowRight", "ArrowDown", "5"]) await page.keyboard.press(key);

  await field(page, "Board").click();
  await field(page, "Board").selectOption("3x3 k3");
  await page.keyboard.press("2");
  await seesMarks(page, "xxo.o....");

  await goTo(page, "Search");
  await search(page, "[[1,2],[0,4]]");
  await page.getByLabel("Minimax", { exact: true }).click();
  await page.keyboard.press("ArrowRight");
  await sees(page, "#search-count", "Step 1 of");
  assert.equal(await field(page, "Tree or position").inputValue(), "[[1,2],[0,4]]");
});

test("a replaced game or tree can be brought back", async (t) => {
  const page = await open(t, "play");
  await playBoth(page, "1 5 9");
  await page.keyboard.press("n");
  await playBoth(page, "2");
  await field(page, "Board").selectOption("15x15 k5");

  for (const expected of [".x.......", ".........", "x...o...x"]) {
    await press(page, "Undo");
    await seesMarks(page, expected);
  }
  assert.equal(await field(page, "Board").inputValue(), "3x3 k3");

  await goTo(page, "Search");
  await search(page, "[[1,2],[0,4]]");
  await field(page, "Start from").selectOption({ label: "The smallest cut" });
  await field(page, "Start from").selectOption({ label: "Your own text" });
  assert.equal(await field(page, "Tree or position").inputValue(), "[[1,2],[0,4]]");

  await field(page, "Start from").selectOption({ label: "The smallest cut" });
  await field(page, "Tree or position").press("7");
  await field(page, "Start from").selectOption({ label: "[[1,2],[0,4]]" });
  assert.equal(await field(page, "Tree or position").inputValue(), "[[1,2],[0,4]]");
});

test("a held key undoes once, and a review's game gives way to the one it replaced", async (t) => {
  const page = await open(t, "play");
  await playBoth(page, "1 5 9");
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down("u");
  await page.keyboard.up("u");
  await seesMarks(page, "x...o....");

  await goTo(page, "Review");
  await field(page, "Record").fill("5 1 9 3");
  await sees(page, "#review-summary", "unfinished");
  await press(page, "Play from here");
  await seesMarks(page, "o.o.x...x");

  await press(page, "Undo");
  await seesMarks(page, "x...o....");
});

test("a new run leaves the last one within reach", async (t) => {
  const page = await open(t, "learn");
  await train(page);
  await field(page, "Seed").fill("2");
  await train(page);
  await sees(page, "#learn-summary", "3×3, 3 in a row, seed 2");

  await press(page, "The other run");
  await sees(page, "#learn-summary", "seed 1");
  assert.match((await download(page, "Model")).name, /seed1/);
});

test("a refused Train leaves the last run", async (t) => {
  const page = await open(t, "learn");
  await train(page);

  await page.route("**/api/runs", (route) =>
    route.fulfill({ status: 429, json: { error: "busy" } }),
  );
  await press(page, "Train");
  await sees(page, "#learn-error", "Busy");

  await sees(page, "#learn-status", "Sharp in every position");
  assert.match((await download(page, "Log")).name, /csv$/);
});

test("k always fits the board, and a failed request can be tried again", async (t) => {
  const page = await open(t, "play");
  await field(page, "Board").selectOption("other");
  await field(page, "In a row").selectOption("4");
  await field(page, "Rows").selectOption("3");
  await field(page, "Columns").selectOption("3");
  assert.equal(await field(page, "In a row").inputValue(), "3");

  for (const [route, name, expected] of [
    ["position", "1", "x...o...."],
    ["move", "2", "xxo.o...."],
  ]) {
    await page.route(`**/api/${route}`, (it) => it.abort(), { times: 1 });
    await cell(page, name).click();
    await sees(page, "#play-status", "paused");

    await press(page, "Try again");
    await seesMarks(page, expected);
  }
});

test("a reload keeps the game, the review, the tree, the run and the theme", async (t) => {
  const page = await open(t, "play");
  await press(page, "Switch between light and dark");
  await playBoth(page, "5 2 1");
  await press(page, "Review");
  await press(page, "2. O 2");

  await goTo(page, "Search");
  await search(page, "[[1,2],[0,4]]");
  await press(page, "Next →");

  await goTo(page, "Learn");
  await train(page);
  await pickStage(page, 5);

  await page.reload();
  await sees(page, "#stage-title", "after 5 games");
  assert.match((await download(page, "Log")).name, /csv$/);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");

  await goTo(page, "Search");
  await sees(page, "#search-count", "Step 1 of");
  assert.equal(await field(page, "Tree or position").inputValue(), "[[1,2],[0,4]]");

  await goTo(page, "Review");
  await sees(page, "#review-move", "2. O 2: a mistake");

  await goTo(page, "Play");
  await sees(page, "#play-status", "O to move");
  assert.equal(await marks(page), "xo..x....");
});

test("a long run keeps the stage that is played, and the page asks before it ends the run", async (t) => {
  const page = await open(t, "learn");
  await field(page, "Board").selectOption("8x8 k5");
  await press(page, "Train");
  await page.locator("#learn-slider:enabled").waitFor();

  // The server's tests show that it keeps a stage which is named.
  const kept = page.waitForRequest("**/keep");
  await page.locator("#learn-curve").click({ position: { x: 20, y: 100 } });
  assert.deepEqual((await kept).postDataJSON(), { games: [0] });
  assert.equal((await (await kept).response()).status(), 200);

  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => setTimeout(() => location.reload()));
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();

  await press(page, "Stop");
  await sees(page, "#learn-status", "Stopped after");
});

test("a click counts, whatever happens while the button is down", async (t) => {
  const page = await open(t, "play");
  await field(page, "Opponent").selectOption("alphabeta");

  const release = await holdBack(page, "verdict");
  await page.getByRole("switch").check();
  await sees(page, "#play-board .verdict", "…");

  await cell(page, "1").hover();
  await page.mouse.down();
  release();
  await sees(page, "#play-board .verdict", "draw");
  await page.mouse.up();
  await page.getByRole("button", { name: "Cell 1, X" }).waitFor();
  await sees(page, "#play-status", "Your move");

  await field(page, "Depth").fill("3");
  await page.getByRole("button", { name: ", free" }).last().click({ delay: 100 });
  await page.getByRole("button", { name: ", X" }).nth(1).waitFor();

  await goTo(page, "Search");
  await field(page, "Depth limit").fill("1");
  await page.getByRole("button", { name: "End" }).click({ delay: 100 });
  await sees(page, "#search-summary", "The estimate");
});

test("moves typed ahead wait for their turn", async (t) => {
  const page = await open(t, "play");
  const release = await holdBack(page, "move");

  await page.keyboard.type("123");
  release();

  await seesMarks(page, "xxo.o....");
  await sees(page, "#play-status", "Cell 3 was taken first");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, field, goTo, outside, playBoth, press, search, sees, usePage } from "./harness.js";

const open = usePage();

test("the lesson's cut is made, explained and taken back", async (t) => {
  const page = await open(t, "search");
  const pruned = () => page.locator(".node.pruned .value").allTextContents();
  await sees(page, "#search-count", "Step 0 of 26");

  for (let step = 0; step < 14; step++) await page.keyboard.press("ArrowRight");
  await sees(page, "#search-text", "MAX gets at most 2 here and already has 3 elsewhere");
  await sees(page, ".node.current", "cut: α=3 ≥ β=2");
  assert.deepEqual(await pruned(), ["4", "6"]);

  await press(page, "← Back");
  await sees(page, ".node.current", "α=3 β=2");
  assert.deepEqual(await pruned(), []);

  await press(page, "End");
  await sees(
    page,
    "#search-summary",
    "The value for MAX is 3, by move 1. The search visited 11 nodes.",
  );

  await page.getByLabel("Minimax", { exact: true }).check();
  await sees(page, "#search-count", "Step 0");
  await press(page, "End");
  await sees(page, "#search-summary", "visited 13 nodes");
});

test("the position comes from the game", async (t) => {
  const page = await open(t, "play");
  await page.getByRole("button", { name: "Cell 1, free" }).click();
  await page.getByRole("button", { name: "Cell 5, O" }).waitFor();

  await page.getByRole("link", { name: "Search" }).click();
  await field(page, "Start from").selectOption("game");
  assert.equal(await field(page, "Tree or position").inputValue(), "x../.o./...");

  await sees(page, "#search-summary", "MAX is X");
  await press(page, "End");
  await sees(page, "#search-summary", "The value for X, as MAX, is 0, by cell 2: a draw.");
});

test("a broken tree is explained, and a user's text stays text", async (t) => {
  const page = await open(t, "search");

  await search(page, "[[3,6],[2");
  await sees(page, "#search-error", /column \d/i);
  assert.ok(await page.locator("#search-result").isHidden());

  await search(page, '{"<i>A</i>": [1,2]}');
  await sees(page, ".node .name", "<i>A</i>");
  await press(page, "Next →");
  await sees(page, "#search-text", "Enter <i>A</i>");
  assert.ok(await page.locator("#search-error").isHidden());
});

for (const [screen, options] of Object.entries({ laptop: {}, phone: PHONE })) {
  test(`a real game's search is folded to the frame of a ${screen}`, async (t) => {
    const page = await open(t, "search", options);
    const names = () => page.locator(".node .name").allTextContents();

    await search(page, "x../.o./...");
    await sees(page, "#search-count", "Step 0 of");

    for (const step of ["3", "40", "150"]) {
      await page.locator("#search-stepper input").fill(step);
      assert.deepEqual(await outside(page, ".node.current", "#search-tree"), []);
      assert.ok(await page.locator(".tree").evaluate((it) => it.scrollWidth <= it.clientWidth));
    }

    await press(page, "End");
    assert.deepEqual((await names()).sort(), ["3", "4", "6", "7", "8", "9", "root", "★ 2"]);
    assert.deepEqual(await outside(page, ".node", "#search-tree"), []);
    assert.deepEqual(
      (await page.locator(".node.min .value").allTextContents()).map((text) => text.at(-1)),
      Array(7).fill("0"),
    );

    await press(page, "The moves after 9");
    assert.equal((await names()).length, 8 + 6);
    await page.keyboard.press("Enter");
    assert.equal((await names()).length, 8);
  });
}

test("below the recorded levels, a node starts a search of its own", async (t) => {
  const page = await open(t, "search");
  await search(page, "x../.o./...");
  await press(page, "End");

  for (const name of ["2", "2→3"]) await press(page, `The moves after ${name}`);
  await press(page, "Search from 2→3→7");
  await press(page, "End");

  assert.equal(await field(page, "Tree or position").inputValue(), "xxo/.o./x.. o");
  await sees(page, "#search-summary", "The value for X, as MAX, is 0, by cell 4");
});

test("estimates are marked, and the best of many moves is in sight", async (t) => {
  const page = await open(t, "play");
  await field(page, "Board").selectOption("8x8 k5");
  await playBoth(page, "d4 e5");

  await goTo(page, "Search");
  await field(page, "Start from").selectOption("game");
  await press(page, "End");

  await sees(page, "#search-summary", "The estimate for X");
  const values = await page.locator(".node .value").allTextContents();

  assert.equal(values.length, 63);
  assert.ok(values.every((text) => /[≈≲≳]/.test(text)));
  assert.deepEqual(await outside(page, ".node", "#search-tree"), []);
});

test("a pruned leaf keeps its minus sign", async (t) => {
  const page = await open(t, "search");
  await field(page, "Start from").selectOption({ label: "Both kinds of cut" });
  await press(page, "End");

  const leaf = page.locator(".node.pruned .value", { hasText: "−1" });
  assert.equal(await leaf.evaluate((it) => getComputedStyle(it).textDecorationLine), "none");
});

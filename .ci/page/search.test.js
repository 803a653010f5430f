import assert from "node:assert/strict";
import { test } from "node:test";
import { field, press, sees, usePage } from "./harness.js";

const open = usePage();

async function search(page, text) {
  await field(page, "Tree or position").fill(text);
  await press(page, "Search");
}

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
  await sees(page, "#search-summary", "The value is 3, by move 1. The search visited 11 nodes.");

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
  await sees(page, "#search-summary", "The value is 0, by cell 2.");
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

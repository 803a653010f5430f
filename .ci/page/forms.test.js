// What is shown is what the form says.

import assert from "node:assert/strict";
import { test } from "node:test";
import { field, goTo, playBoth, press, search, sees, usePage } from "./harness.js";

const open = usePage();

function shown(page, label) {
  return field(page, label).evaluate((it) => it.selectedOptions?.[0].text ?? it.value);
}

test("Search follows the game's k", async (t) => {
  const page = await open(t, "play");
  await field(page, "Board").selectOption("4x4 k3");
  await goTo(page, "Search");
  await field(page, "Start from").selectOption("game");

  await goTo(page, "Play");
  await field(page, "Board").selectOption("4x4 k4");

  const [request] = await Promise.all([page.waitForRequest("**/api/search"), goTo(page, "Search")]);
  assert.equal(request.postDataJSON().k, 4);
  assert.equal(await shown(page, "In a row"), "4");
});

test("an edited tree has no old answer", async (t) => {
  const page = await open(t, "search");
  await search(page, "[[3,6],[2,8]]");
  await press(page, "End");
  await sees(page, "#search-summary", "is 3");

  await field(page, "Tree or position").fill("[[5,6],[2,8]]");
  assert.doesNotMatch(await page.locator("#search-result").innerText(), /is 3/);
  await press(page, "End");
  await sees(page, "#search-summary", "is 5");
});

test("the settings that an example brought go with it", async (t) => {
  const page = await open(t, "play");
  await field(page, "Board").selectOption("8x8 k5");
  await playBoth(page, "d4");

  await goTo(page, "Search");
  await field(page, "Start from").selectOption("game");
  assert.equal(await shown(page, "Depth limit"), "2");
  await field(page, "In a row").fill("99");

  await search(page, "[[[1,9]],[[2,3]]]");
  await press(page, "End");
  await sees(page, "#search-summary", "The value for MAX is 9");

  await field(page, "Root").selectOption("min");
  await field(page, "Start from").selectOption({ label: "The smallest cut" });
  assert.equal(await shown(page, "Root"), "MAX");

  await search(page, "min[max[1,2],max[3,4]]");
  await press(page, "End");
  await sees(page, "#search-summary", "is 2");
  assert.equal(await shown(page, "Root"), "MIN");
});

test("a locked field shows what is used, and gives the choice back", async (t) => {
  const page = await open(t, "learn");
  await field(page, "Learner").selectOption("paths");
  assert.equal(await shown(page, "Initial weights"), "The paper’s rules");

  const [request] = await Promise.all([page.waitForRequest("**/api/runs"), press(page, "Train")]);
  assert.equal(request.postDataJSON().init, "rules");

  await field(page, "Learner").selectOption("perceptron");
  assert.equal(await shown(page, "Initial weights"), "Random");
});

test("another board keeps the opponent and the hidden units", async (t) => {
  const page = await open(t, "play");
  await field(page, "Opponent").selectOption("mcts");

  for (const [board, opponent] of [
    ["4x4 k4", "Monte Carlo search"],
    ["15x15 k5", "Engine, easy"],
    ["3x3 k3", "Monte Carlo search"],
  ]) {
    await field(page, "Board").selectOption(board);
    assert.equal(await shown(page, "Opponent"), opponent);
  }

  await goTo(page, "Learn");
  await field(page, "Hidden units").selectOption("32");
  await field(page, "Board").selectOption("4x4 k4");
  assert.equal(await shown(page, "Hidden units"), "32");
});

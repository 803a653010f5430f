// The page says nothing untrue.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SERVER_ONLY,
  cell,
  field,
  goTo,
  pickStage,
  press,
  search,
  sees,
  startServer,
  train,
  usePage,
} from "./harness.js";

const open = usePage();

/** Plays the game that beats a stage, as the side whose first turn is this one. */
async function followGame(page, games, firstTurn) {
  await pickStage(page, games);
  await sees(page, "#stage-status", "✗ Beaten");
  await page.getByLabel("Play it").check();
  await sees(page, "#stage-status", `Your move, as ${"XO"[firstTurn]}`);

  const guide = await page.locator("#stage-guide").innerText();
  const line = guide.match(/[a-d]?\d/g);

  for (const [turn, name] of line.entries()) {
    if (turn % 2 === firstTurn) await cell(page, name).click();
    await page.getByRole("button", { name: `Cell ${name}, ${"XO"[turn % 2]}` }).waitFor();
  }
  assert.equal(await page.locator("#stage-guide").innerText(), guide);
}

test("the game that beats a stage can be played against it", async (t) => {
  const page = await open(t, "learn");
  await train(page);

  // This stage has a tie, which a lot would break in either way.
  for (const lot of [0.1, 0.3, 0.5, 0.7]) {
    await page.evaluate((fixed) => void (Math.random = () => fixed), lot);
    await page.getByLabel("The game that beats it").check();
    await pickStage(page, 0);
    await followGame(page, 5, 0);
    await sees(page, "#stage-status", "You win!");
  }
});

test("where X wins, the seal says no more than that", async (t) => {
  const page = await open(t, "learn");
  await field(page, "Board").selectOption("4x4 k3");
  await field(page, "Learner").selectOption("q");
  await train(page);

  await sees(page, "#learn-status", "Proved to win as X");
  await sees(page, "#stage-status", "As O it can be beaten");
  assert.doesNotMatch(await page.locator("#learn-view").innerText(), /unbeatable|No game beats/i);

  // Here the game that beats a stage is one that it plays as X.
  await followGame(page, 0, 1);
});

test(
  "after a restart, an old tab does not take another run for its own",
  SERVER_ONLY,
  async (t) => {
    let server = await startServer();
    t.after(() => server.stop());

    const old = await open(t, "learn", { url: server.url });
    await train(old);

    await server.stop();
    server = await startServer(new URL(server.url).port);
    await train(await open(t, "learn", { url: server.url }));

    await press(old, "Model");
    await sees(old, "#learn-error", "There is no run 1-");
  },
);

test("the net's choices on 6×6 get their verdict", async (t) => {
  const page = await open(t, "play");
  await field(page, "Board").selectOption("6x6 k4");
  await page.getByRole("switch").check();

  await sees(page, "#insight-rows .choice", /^c3 ★.*win/);
  assert.equal(await page.locator("#insight-rows .choice .win").count(), 4);
});

test("a bound stays once it is known", async (t) => {
  const page = await open(t, "search");
  await search(page, "[4,[[-6,[-2,6]]]]");
  await sees(page, "#search-count", "Step 0 of");

  const values = [];
  const node = page
    .locator(".node", { has: page.getByText("2→1", { exact: true }) })
    .locator(".value");

  for (let step = 0; step < 16; step++) {
    await page.keyboard.press("ArrowRight");
    values.push(await node.textContent());
  }
  assert.deepEqual(
    values.filter((value, step) => value !== values[step - 1]),
    ["▲", "▲ ≥ −6", "▲ ≤ −2"],
  );
});

test("the star says that a win at once is only a tie", async (t) => {
  const page = await open(t, "search");
  await search(page, "..o/o../xx. x");
  await press(page, "End");
  await sees(page, "#search-summary", "It ties with cell 9 (a win at once)");
});

test("Try again is offered only where it can help, and an error goes with its cause", async (t) => {
  const page = await open(t, "search");
  await page.getByLabel("Minimax", { exact: true }).check();
  await search(page, "..../..../..../....");
  await sees(page, "#search-error", "set a smaller depth limit");
  assert.equal(await page.locator("#search-error button").count(), 0);

  await goTo(page, "Learn");
  await field(page, "Seed").fill("-1");
  await press(page, "Train");
  await sees(page, "#learn-error", "Seed: give a whole number");

  await field(page, "Seed").fill("1");
  assert.ok(await page.locator("#learn-error").isHidden());
});

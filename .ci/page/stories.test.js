// A game, a run and a search keep their own story, whatever the form says later.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  cell,
  download,
  field,
  goTo,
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

/** Plays the first free cell, and waits for the reply. */
async function playAny(page) {
  const replies = page.getByRole("button", { name: /^Cell \d, O/ });
  const before = await replies.count();

  await page.getByRole("button", { name: ", free" }).first().click();
  await replies.nth(before).waitFor();
}

test("a record names those who played, and not the next opponent", async (t) => {
  const page = await open(t, "play");
  await field(page, "Opponent").selectOption("rules");
  await playAny(page);

  await field(page, "Opponent").selectOption("alphabeta");
  const file = await download(page, "Save");
  assert.match(readFileSync(file.path, "utf8"), /PB\[You\]\s*PW\[The paper’s rules\]/);

  await playAny(page);
  await field(page, "Opponent").selectOption("person");
  await page.reload();
  await press(page, "Review");
  await sees(page, "#review-title", "You (X) against The paper’s rules, then Alpha-beta, depth 2");
});

test("a game between two people is not won against the next opponent", async (t) => {
  const page = await open(t, "play");
  await playBoth(page, "1 4 2 5 3");
  await field(page, "Opponent").selectOption("minimax");
  await sees(page, "#play-status", "X wins");
});

test("a proof says nothing of a game that another stage began", async (t) => {
  const page = await open(t, "learn");
  await train(page);
  await pickStage(page, 0);
  await page.getByLabel("Play it").check();
  await press(page, "Start as X");
  await playAny(page);

  await page.locator("#learn-slider").press("End");
  await sees(page, "#stage-guide", "took this game over");

  await press(page, "Start as X");
  await sees(page, "#stage-guide", "It never loses");
});

test("a run keeps its settings, and says its teacher", async (t) => {
  const page = await open(t, "learn");
  await field(page, "Teacher").selectOption("alphabeta:6");
  await train(page);
  await field(page, "Teacher").selectOption("minimax");
  await sees(page, "#learn-summary", "teacher: Alpha-beta 6");

  await train(page);
  await sees(page, "#learn-summary", "teacher: Minimax");

  await press(page, "The other run");
  await sees(page, "#learn-summary", "teacher: Alpha-beta 6");
  assert.equal(await field(page, "Teacher").inputValue(), "alphabeta:6");
  assert.match((await download(page, "Curve")).name, /teacher-alphabeta6/);
});

test("Model gives the stage that is chosen", async (t) => {
  const page = await open(t, "learn");
  await train(page);
  await pickStage(page, 5);

  const model = await download(page, "Model");
  const report = execFileSync(process.env.DOOZ, ["inspect", model.path, "--json"]);
  assert.match(model.name, /-5-games-/);
  assert.equal(JSON.parse(report).games, 5);
});

test("a stopped run's last stage has the headline's games", async (t) => {
  const page = await open(t, "learn");
  await field(page, "Board").selectOption("15x15 k5");
  await press(page, "Train");
  await page.locator("#learn-slider:enabled").waitFor();
  await press(page, "Stop");
  await sees(page, "#learn-status", "Stopped after");

  const headline = await page.locator("#learn-status").innerText();
  await sees(page, "#stage-title", headline.replace("Stopped", "Your net"));
});

test("See its scores keeps the side and the position", async (t) => {
  const page = await open(t, "learn");
  await train(page);
  await pickStage(page, 0);
  await page.getByLabel("Play it").check();
  await press(page, "Start as O");
  await sees(page, "#stage-status", "Your move, as O");

  const position = await marks(page);
  await press(page, "See its scores");
  await sees(page, "#insight-note", "Your net after 0 games scores O’s moves");
  await seesMarks(page, position);
});

test("against the rules, the scores are the rules'", async (t) => {
  const page = await open(t, "play");
  await field(page, "Opponent").selectOption("rules");
  await page.getByRole("switch").check();

  await sees(page, "#insight-note", "The rule player scores");
  await sees(page, "#insight-rows .choice", /^5 ★0\.00\.02\.50\.02\.5/);
});

test("Search takes a single row as it is, and is not offered five in a row", async (t) => {
  const page = await open(t, "play");
  await field(page, "Board").selectOption("other");
  await field(page, "Rows").selectOption("1");
  await playBoth(page, "2");

  await goTo(page, "Search");
  await field(page, "Start from").selectOption("game");
  await press(page, "End");
  await sees(page, "#search-summary", "by cell 1: a draw");

  await goTo(page, "Play");
  await field(page, "Board").selectOption("15x15 k5");
  await cell(page, "h8").click();
  await goTo(page, "Search");
  assert.doesNotMatch(await field(page, "Start from").innerText(), /The game in Play/);
  await sees(page, "#search-summary", "by cell 1: a draw");
});

test("a root that the person chose outlasts the text", async (t) => {
  const page = await open(t, "search");
  await field(page, "Root").selectOption("min");
  await search(page, "[[1,2],[3,4]]");
  await press(page, "End");
  await sees(page, "#search-summary", "The value for MAX is 2");
});

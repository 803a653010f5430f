// Five in a row: playing, reviewing and learning it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  PHONE,
  SITE,
  cell,
  download,
  field,
  goTo,
  marks,
  pickStage,
  playBoth,
  press,
  sees,
  usePage,
} from "./harness.js";

const open = usePage();

async function openLarge(t, options, board = "15x15 k5") {
  const page = await open(t, "play", options);
  await field(page, "Board").selectOption(board);
  return page;
}

test("the engine thinks aloud, and a new game ends its thinking", async (t) => {
  const page = await openLarge(t);
  await field(page, "Opponent").selectOption("engine:4s");
  await cell(page, "h8").click();

  await sees(page, "#thinking-headline", /O’s win chance: about \d+%/);
  await sees(page, "#thinking-line", /Its line: [a-o]\d+ [a-o]\d+/);
  await sees(page, "#play-board .ghost .turn", "2");
  await sees(page, "#play-status", "O is thinking");

  // The site has no connection to drop: site.test.js shows that its work ends too.
  const dropped = SITE ? null : page.waitForEvent("requestfailed");
  await press(page, "New game");
  if (dropped) assert.match((await dropped).url(), /api\/think/);

  await field(page, "Opponent").selectOption("engine:medium");
  await cell(page, "h8").click();
  await page.getByRole("button", { name: ", O, the last move" }).waitFor();
  assert.equal(await page.locator("#play-board .coordinate:not(:empty)").count(), 30);
});

test("the net's scores are a heat map, and a proved win says so", async (t) => {
  const page = await openLarge(t);
  await playBoth(page, "a1 h8 o1 i8 a15 j8");
  await page.getByLabel("Show the net’s scores").check();

  await sees(page, "#insight-rows .choice", /^(g8|k8) ★/);
  assert.equal(await page.locator("#play-board .heated").count(), 219);

  await cell(page, "o15").click();
  await sees(page, "#insight-note", "O has a proved win, by");

  await field(page, "Opponent").selectOption("engine:medium");
  await sees(page, "#thinking-headline", "O has a proved win");
});

test("two people play 20×20, where six in a row win under one rule only", async (t) => {
  const page = await openLarge(t, {}, "20x20 k5");

  for (const [rule, status] of [
    ["standard", "O to move"],
    ["freestyle", "X wins"],
  ]) {
    await field(page, "What wins").selectOption(rule);
    await playBoth(page, "o20 a1 p20 c1 q20 e1 s20 g1 t20 i1 r20");
    await sees(page, "#play-status", status);
  }
});

test("a finger aims before it plays", async (t) => {
  const page = await openLarge(t, PHONE);
  await field(page, "Opponent").selectOption("net");

  await cell(page, "g8").tap();
  await cell(page, "h8").tap();
  assert.doesNotMatch(await marks(page), /x/);

  await page.getByRole("button", { name: "Play h8" }).tap();
  await page.getByRole("button", { name: ", O, the last move" }).waitFor();
  assert.equal((await marks(page)).indexOf("x"), 112);
});

test("a game is reviewed, saved, opened again and played on", async (t) => {
  const page = await openLarge(t);
  await playBoth(page, "h8 a1 i8 b1 j8 c1 k8 d1 a8 o15");
  await press(page, "Review");

  await sees(page, "#review-summary", "unfinished after move 10");
  await press(page, "Start");
  await sees(page, "#review-remark", "by the engine’s estimate");

  await press(page, "Next mistake");
  await sees(page, "#review-move", "a mistake");
  await press(page, "9. X a8");
  await sees(page, "#review-remark", /Missed a forced win.*proved.*better was g8/);
  await page.getByRole("button", { name: "Cell g8, free, the better move" }).waitFor();

  const file = await download(page, "Save as SGF");
  const flags = ["review", file.path, "--json", "--move-time", "0.01"];
  assert.match(file.name, /^15x15-k5-[\d-]+\.sgf$/);
  assert.equal(execFileSync(process.env.DOOZ, flags).toString().trim().split("\n").length, 10);

  await field(page, "Record").fill("");
  await sees(page, "#review-title", "Review a game");
  await page.locator("#review-file").setInputFiles(file.path);
  await sees(page, "#review-count", "Move 10 of 10");

  await press(page, "Start");
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await press(page, "Play from here");
  await sees(page, "#play-status", "X to move");
  assert.equal((await marks(page)).replaceAll(".", ""), "ox");
});

test("a pasted record, or a file in another encoding, is read, and its names stay text", async (t) => {
  const page = await open(t, "review");

  await field(page, "Record").fill("5 2 1 9 7 4 3");
  await press(page, "2. O 2");
  await sees(page, "#review-remark", "Allowed a forced win (proved)");

  await field(page, "Record").fill("h8 i9");
  await sees(page, "#review-title", "15×15");

  await field(page, "Record").fill("5 10");
  await sees(page, "#review-error", "“Board” can say otherwise");
  assert.equal(await marks(page), ".........");

  const text = "(;GM[4]SZ[3];B[aa])(;GM[4]CA[ISO-8859-1]SZ[3]PB[<b>Éva</b>];B[bb];W[aa])";
  const upload = (buffer) =>
    page
      .locator("#review-file")
      .setInputFiles({ name: "club.sgf", mimeType: "text/plain", buffer });

  await upload(Buffer.from(text, "latin1"));
  await sees(page, "#review-games", "of 2");
  await field(page, "Game").fill("2");
  await sees(page, "#review-title", "<b>Éva</b> (X) against O");

  await upload(Buffer.alloc(20_000, "é", "latin1"));
  await sees(page, "#review-error", "not UTF-8 may take 16 KiB");
  await upload(Buffer.alloc(70_000, " "));
  await sees(page, "#review-error", "64 KiB");
  assert.equal(await marks(page), "o...x....");
});

test("15×15 is trained for a chosen time, and a stage is played", async (t) => {
  const page = await open(t, "learn");
  await field(page, "Board").selectOption("15x15 k5");
  await field(page, "Time").selectOption("30");

  const [request] = await Promise.all([page.waitForRequest("**/api/runs"), press(page, "Train")]);
  assert.deepEqual(request.postDataJSON(), { board: "15x15 k5", seconds: 30, seed: 1 });

  await sees(page, "#learn-status", /Training… 0:\d\d left/);
  await sees(page, "#learn-curve .legend", "engine vs untrained engine 50.0%");
  await pickStage(page, 0);

  await page.getByLabel("Its engine").check();
  await cell(page, "h8").click();
  await page.getByRole("button", { name: ", O, the last move" }).waitFor();

  await press(page, "Stop");
  await sees(page, "#learn-status", "Stopped after");
  await press(page, "See its scores");
  await sees(page, "#insight-note", "Your net after 0 games");
  assert.equal((await marks(page)).replaceAll(".", "").length, 2);

  await goTo(page, "Learn");
  assert.match((await download(page, "Model")).name, /^15x15-k5-.*\.dooz$/);
});

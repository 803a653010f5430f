// Setting up and analysing a position, and practising missed wins.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, field, goTo, marks, playBoth, press, sees, seesMarks, usePage } from "./harness.js";

const open = usePage();

async function setUp(page, tool, names) {
  await page.getByLabel(tool).check();
  for (const name of names.split(" ")) await cell(page, name).click();
}

test("any stones can be set up, and a threat gets its defences", async (t) => {
  const page = await open(t, "study");
  await setUp(page, "Set X", "h8 i8 j8 a1 a1");
  await sees(page, "#study-candidates li", /^▲ win(g8|k8)/);
  assert.equal((await marks(page)).replaceAll(".", ""), "xxx");

  await field(page, "Time").selectOption("4");
  await press(page, "Other side to move");
  await sees(page, "#study-threat", "X threatens to win by");
  assert.equal(await page.locator("#study-candidates li").count(), 5);

  await page.locator("#study-threat summary").click();
  await sees(page, "#study-basis", /proved\.$/);
  await sees(page, "#study-threat li", "▼ loss");

  await press(page, "Clear");
  await sees(page, "#study-candidates li", /^≈ \d+%/);
  await press(page, "Undo");
  await sees(page, "#study-status", "O to move");
});

test("variations are tried, kept and followed", async (t) => {
  const page = await open(t, "play");
  await playBoth(page, "5 2");
  await goTo(page, "Study");
  await press(page, "The game in Play");
  await sees(page, "#study-candidates li", "▲ win");

  await cell(page, "8").click();
  await sees(page, "#study-candidates li", "= draw");
  await press(page, "← Back");
  await sees(page, "#study-candidates li", "▲ win");

  await page.locator("#study-candidates li").first().getByRole("button").last().click();
  await sees(page, "#study-status", "X wins");

  await page.reload();
  await sees(page, "#study-status", "X wins");
  assert.equal(await page.locator("#study-lines li").count(), 2);

  await page.locator("#study-lines li").first().getByRole("button").first().click();
  await page.keyboard.press("End");
  await seesMarks(page, ".o..x..x.");
});

test("a position that no game reaches says why, until it is mended", async (t) => {
  const page = await open(t, "study");
  await field(page, "Board").selectOption("3x3 k3");
  await setUp(page, "Set X", "1 2");
  await sees(page, "#study-error", "X");

  await setUp(page, "Set O", "5");
  await sees(page, "#study-candidates li", /^= draw3/);
  assert.ok(await page.locator("#study-error").isHidden());
});

test("a missed win comes back, and each move gets its verdict", async (t) => {
  const page = await open(t, "practice");
  await sees(page, "#practice-status", "No puzzles yet");

  await goTo(page, "Review");
  await field(page, "Record").fill("(;GM[4]SZ[3]PB[You];B[bb];W[ba];B[bc])");
  await sees(page, "#review-mistakes", "3. X 8");
  await goTo(page, "Practice");
  await seesMarks(page, ".o..x....");

  await cell(page, "8").click();
  await sees(page, "#practice-narration", "✗ 8 lets the win go. It is a draw now");
  await press(page, "Undo");

  const win = async () => {
    for (const [name, verdict] of [
      ["1", "✓ 1 still wins"],
      ["7", "✓ 7 still wins"],
    ]) {
      await cell(page, name).click();
      await sees(page, "#practice-verdict", verdict);
      await sees(page, "#practice-status", "Your move");
    }
    await cell(page, (await marks(page))[2] === "." ? "3" : "4").click();
    await sees(page, "#practice-verdict", "Solved!");
  };
  await win();
  await sees(page, "#practice-count", "0 of 1");

  await page.reload();
  await press(page, "Next puzzle");
  await win();
  await sees(page, "#practice-count", "1 of 1");

  await press(page, "Forget this puzzle");
  await sees(page, "#practice-status", "No puzzles yet");
});

test("a missed win of five in a row is played out against the page", async (t) => {
  const page = await open(t, "review");
  await field(page, "Record").fill("h8 a1 i8 c1 j8 e1 a8");
  await press(page, "Practise missed wins");

  await press(page, "Hint");
  await sees(page, "#practice-verdict", /^(g8|k8) wins/);
  await page.getByRole("button", { name: "it wins" }).click();
  await sees(page, "#practice-verdict", "still wins");
  await page.getByRole("button", { name: ", O, the last move" }).waitFor();
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { field, marks, press, sees, startServer, usePage } from "./harness.js";

const open = usePage();

/** Plays a cell by the mouse, and waits for the reply. */
async function play(page, cell) {
  await page.getByRole("button", { name: `Cell ${cell}, free` }).click();
  await page.getByRole("button", { name: `Cell ${cell}, X` }).waitFor();
  await sees(page, "#play-status", /Your move|win|draw/);
}

test("a fork beats the paper's rules, and undo takes it back", async (t) => {
  const page = await open(t, "play");
  await field(page, "Opponent").selectOption("rules");

  await play(page, 1);
  await play(page, 9);
  const [corner, edges] = (await marks(page))[2] === "o" ? [7, [4, 8]] : [3, [2, 6]];
  await play(page, corner);

  const board = await marks(page);
  await play(
    page,
    edges.find((cell) => board[cell - 1] === "."),
  );
  await sees(page, "#play-status", "You win!");
  assert.equal(await page.getByRole("button", { name: "in the winning line" }).count(), 3);

  await press(page, "Undo");
  await sees(page, "#play-status", "Your move");
  assert.equal(await marks(page), board);
});

test("the keyboard is enough", async (t) => {
  const page = await open(t, "play");
  await sees(page, "#play-status", "Your move");

  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) {
    await page.keyboard.press(key);
  }
  await page.getByRole("button", { name: "Cell 5, O" }).waitFor();
  assert.equal(await marks(page), "..x.o....");

  await page.keyboard.press("u");
  await page.getByRole("button", { name: "Cell 3, free" }).waitFor();

  await page.keyboard.press("7");
  await page.getByRole("button", { name: "Cell 5, O" }).waitFor();
  assert.equal(await marks(page), "....o.x..");
});

test("the heat map stands beside minimax's verdict", async (t) => {
  const page = await open(t, "play");
  await play(page, 1);
  await play(page, 9);
  await page.getByRole("switch").check();

  await sees(page, "#insight-rows .verdict", "draw");
  assert.equal(await page.locator("#play-board .heated").count(), 5);
  assert.equal(await page.locator("#insight-rows .loss").count(), 4);
  assert.match(await page.locator("#insight-rows tr").first().innerText(), /★.*draw/s);

  await page.getByRole("switch").uncheck();
  assert.equal(await page.locator("#play-board .heated").count(), 0);
});

test("any board can be played, as O too", async (t) => {
  const page = await open(t, "play");

  await field(page, "Board").selectOption("other");
  await field(page, "Rows").selectOption("2");
  await field(page, "Columns").selectOption("5");
  await page.getByLabel("O, second").check();

  await sees(page, "#play-status", "Your move, as O");
  assert.equal([...(await marks(page))].sort().join(""), ".........x");
});

test("a refusal is shown, and so is a server that has gone", async (t) => {
  const server = await startServer();
  t.after(server.stop);
  const page = await open(t, "play", { url: server.url });

  await field(page, "Opponent").selectOption("alphabeta");
  await field(page, "Depth").fill("99");
  await page.getByLabel("O, second").check();
  await sees(page, "#play-error", "from 1 to 64");

  server.stop();
  await press(page, "New game");
  await sees(page, "#play-error", "does not answer");
});

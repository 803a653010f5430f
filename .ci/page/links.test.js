// Handing out a position, a game or a tree, and opening a model again.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  cell,
  download,
  field,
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

/** What follows the # in the link to a page's view. */
async function linkOf(page) {
  await press(page, "Make a link");
  const link = await page.getByRole("textbox", { name: "The link" }).inputValue();

  await press(page, "Close");
  assert.equal(link.split("#")[0], page.url().split("#")[0]);
  return link.split("#")[1];
}

function follow(page, link) {
  return page.evaluate((hash) => void (location.hash = hash), link);
}

test("a link holds a position or a game, and a reload keeps what was played since", async (t) => {
  const teacher = await open(t, "play");
  await field(teacher, "Board").selectOption("4x4 k4");
  await playBoth(teacher, "a1 b2 c3");

  const link = await linkOf(teacher);
  assert.equal(link, "play?board=4x4+k4&moves=a1+b2+c3");

  const student = await open(t, link);
  await sees(student, "#play-status", "Your move, as O");
  await seesMarks(student, "x....o....x.....");

  await playBoth(student, "d4");
  await student.reload();
  await seesMarks(student, "x....o....x....o");

  await press(teacher, "Review");
  await sees(teacher, "#review-count", "Move 3 of 3");
  await follow(student, await linkOf(teacher));
  await sees(student, "#review-count", "Move 3 of 3");
  await seesMarks(student, "x....o....x.....");
});

test("a link holds a puzzle that no game reaches", async (t) => {
  const teacher = await open(t, "study");
  await teacher.getByLabel("Set O").check();
  for (const name of ["h8", "i8", "j8"]) await cell(teacher, name).click();
  await sees(teacher, "#study-threat", "O threatens");

  const student = await open(t, await linkOf(teacher));
  await sees(student, "#study-threat", "O threatens");
  assert.equal(await marks(student), await marks(teacher));
});

test("a link holds a tree with its settings, and its text stays text", async (t) => {
  const teacher = await open(t, "search");
  await search(teacher, '{"<b>é&k=1#</b>": [[3,6],\n[2,8]]}');
  await field(teacher, "Root").selectOption("min");
  await teacher.getByLabel("Minimax", { exact: true }).check();

  const student = await open(t, await linkOf(teacher));
  await sees(student, ".node .name", "<b>é&k=1#</b>");
  await press(student, "End");
  await sees(student, "#search-summary", "is 6, by move 1. The search visited 7 nodes");

  await field(teacher, "Tree or position").fill(`[${"1,".repeat(2000)}1]`);
  await press(teacher, "Make a link");
  await sees(teacher, "#link-note", "limit of 8,000 characters");
  assert.ok(await teacher.locator("#link-address").isHidden());
});

test("a bad link is refused, and no link destroys a game", async (t) => {
  const page = await open(t, "play");
  await playBoth(page, "1 5");

  for (const [link, reason] of [
    [`play?moves=${"1".repeat(8000)}`, "limit of 8,000 characters"],
    ["play?moves=5+5", "taken"],
    ["play?board=99x99+k5", "99"],
    ["play?moves=(;GM[4]SZ[3]AB[aa];W[bb])", "from the empty board"],
    ["play?player=minimax", "can only be board, moves"],
    ["play?constructor=1", "can only be board, moves"],
    ["study?board=3x3+k3&position=xxx/xx./...", "X"],
    ["learn?seed=1", "names no view"],
    ["search?input=[1,2]&root=%ff", "“root”"],
  ]) {
    await follow(page, link);
    await sees(page, "#page-error", new RegExp(`Cannot open the link: .*${reason}`));
    await follow(page, "review");
    await page.locator("#page-error").waitFor({ state: "hidden" });
  }

  await follow(page, "play?moves=9");
  await seesMarks(page, "........x");
  await press(page, "Undo");
  await seesMarks(page, "x...o....");
});

test("a downloaded model is opened again, and played", async (t) => {
  const teacher = await open(t, "learn");
  await train(teacher);
  const model = readFileSync((await download(teacher, "Model")).path);

  const page = await open(t, "play");
  const upload = (buffer) =>
    page.locator("#play-model").setInputFiles({ name: "<b>mine.dooz", mimeType: "", buffer });
  await field(page, "Board").selectOption("4x4 k4");

  for (const [file, reason] of [
    [Buffer.from("a picture"), "not a dooz model"],
    [model.subarray(0, 500), "truncated"],
  ]) {
    await upload(file);
    await sees(page, "#play-error", new RegExp(`Cannot open the model: .*${reason}`));
  }

  await upload(model);
  await sees(page, "#insight-note", "<b>mine.dooz, after");
  await page.reload();
  await cell(page, "1").click();
  await page.getByRole("button", { name: "Cell 5, O" }).waitFor();
  assert.equal(await marks(page), "x...o....");

  await upload(readFileSync(new URL("../../models/15x15-k5.dooz", import.meta.url)));
  await cell(page, "h8").click();
  await page.getByRole("button", { name: ", O, the last move" }).waitFor();
});

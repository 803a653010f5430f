import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  LANDSCAPE,
  PHONE,
  cell,
  field,
  goTo,
  press,
  search,
  sees,
  train,
  usePage,
} from "./harness.js";

const open = usePage();

const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

const SCREENS = [
  ["a projector", PROJECTOR, "light"],
  ["a projector", PROJECTOR, "dark"],
  ["a phone", PHONE, "light"],
  ["a phone", PHONE, "dark"],
  ["a phone on its side", LANDSCAPE, "light"],
];

/** Each brings the page to a state that shows most of a view. */
const SCENES = {
  async scores(page) {
    await page.getByRole("switch").check();
    await sees(page, "#insight-rows", "draw");
  },
  async engine(page) {
    await page.getByRole("switch").uncheck();
    await field(page, "Board").selectOption("15x15 k5");
    await cell(page, "h8").press("Enter");
    await page.getByRole("button", { name: ", O, the last move" }).waitFor();
  },
  async review(page) {
    await goTo(page, "Review");
    await field(page, "Record").fill("(;GM[4]SZ[3];B[bb];W[ba];B[aa])");
    await press(page, "Next mistake");
  },
  async practice(page) {
    await field(page, "Record").fill("(;GM[4]SZ[3];B[bb];W[ba];B[bc])");
    await press(page, "Practise missed wins");
    await sees(page, "#practice-status", "Your move");
  },
  async study(page) {
    await press(page, "Study it");
    await cell(page, "1").click();
    await sees(page, "#study-candidates", "loss");
  },
  async learn(page) {
    await goTo(page, "Learn");
    await train(page);
    await sees(page, "#stage-status", "No game beats it");
  },
  async tree(page) {
    await goTo(page, "Search");
    await press(page, "End");
  },
  async foldedTree(page) {
    await search(page, "x../.o./...");
    await press(page, "End");
    await press(page, "The moves after 2");
  },
};

/** Labels, contrast and the like, by axe-core; and nothing may stick out of its card. */
async function faultsOf(page) {
  return page.evaluate(async () => {
    const { violations } = await window.axe.run();
    const boxes = [document.documentElement, ...document.querySelectorAll(".card, nav")];

    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      ...boxes
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => `too wide: ${box.className}`),
    ];
  });
}

for (const [screen, options, colorScheme] of SCREENS) {
  test(`every view is accessible and fits ${screen}, in ${colorScheme}`, async (t) => {
    const page = await open(t, "play", { ...options, colorScheme });
    await page.evaluate(axe.source);

    for (const [name, prepare] of Object.entries(SCENES)) {
      await prepare(page);
      assert.deepEqual(await faultsOf(page), [], name);
    }
  });
}

test("the theme can be switched against the system's", async (t) => {
  const page = await open(t, "play", { colorScheme: "dark" });
  const background = () =>
    page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);

  assert.equal(await background(), "rgb(15, 19, 27)");
  await press(page, "Switch between light and dark");
  assert.equal(await background(), "rgb(243, 244, 248)");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { press, sees, usePage } from "./harness.js";

const open = usePage();

const SCREENS = { projector: { width: 1920, height: 1080 }, phone: { width: 360, height: 740 } };

/** Brings each view to a state that shows most of it. */
const VIEWS = {
  async Play(page) {
    await page.getByRole("switch").check();
    await sees(page, "#insight-rows", "draw");
  },
  async Learn(page) {
    await press(page, "Train");
    await press(page, "Skip");
    await sees(page, "#stage-status", "No game beats it");
  },
  Search: (page) => press(page, "End"),
};

/** Labels, contrast and the like, by axe-core; and nothing may stick out of its card. */
async function faultsOf(page) {
  return page.evaluate(async () => {
    const { violations } = await window.axe.run();
    const boxes = [document.documentElement, ...document.querySelectorAll(".card")];

    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
      ...boxes
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => `too wide: ${box.className}`),
    ];
  });
}

for (const [screen, viewport] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"]) {
    test(`every view is accessible and fits a ${screen}, in ${colorScheme}`, async (t) => {
      const page = await open(t, "play", { viewport, colorScheme });
      await page.evaluate(axe.source);

      for (const [name, prepare] of Object.entries(VIEWS)) {
        await page.getByRole("link", { name }).click();
        await prepare(page);
        assert.deepEqual(await faultsOf(page), [], name);
      }
    });
  }
}

test("the theme can be switched against the system's", async (t) => {
  const page = await open(t, "play", { colorScheme: "dark" });
  const background = () =>
    page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);

  assert.equal(await background(), "rgb(15, 19, 27)");
  await press(page, "Switch between light and dark");
  assert.equal(await background(), "rgb(243, 244, 248)");
});

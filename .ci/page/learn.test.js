import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { SERVER_ONLY, download, field, marks, press, sees, usePage } from "./harness.js";

const open = usePage();

async function startLongRun(page) {
  await field(page, "Board").selectOption("other");
  await field(page, "Rows").selectOption("8");
  await field(page, "Columns").selectOption("8");
  await field(page, "In a row").selectOption("5");

  const [response] = await Promise.all([page.waitForResponse("**/api/runs"), press(page, "Train")]);
  return response.status();
}

test("a short run is replayed, and each point of it can be beaten or played", async (t) => {
  const page = await open(t, "learn");
  await field(page, "Initial weights").selectOption("rules");
  await field(page, "Hidden units").selectOption("8");
  await press(page, "Train");

  await sees(page, "#learn-status", "Replaying slowly");
  await sees(page, "#learn-status", "Sharp in every position");
  await sees(page, "#learn-summary", "167 weights");
  await sees(page, "#stage-status", "No game beats it");

  const curve = await page.locator("#learn-curve").boundingBox();
  await page.mouse.move(curve.x + curve.width / 2, curve.y + 80);
  await page.mouse.down();
  await page.mouse.move(curve.x, curve.y + 80, { steps: 4 });
  await page.mouse.up();

  await sees(page, "#stage-title", "after 0 games");
  await sees(page, "#learn-curve .legend", "optimal 94.5%");
  await sees(page, "#stage-status", "As O it loses");
  await sees(page, "#stage-board .turn", "7");

  await page.getByLabel("Play it").check();
  await sees(page, "#stage-status", "Your move");
  await page.getByRole("button", { name: "Cell 2, free" }).click();
  await page.getByRole("button", { name: "Cell 5, O" }).waitFor();
  assert.equal(await marks(page), ".x..o....");

  await page.getByLabel("The game that beats it").check();
  await press(page, "See its scores");
  await sees(page, "#insight-note", "Your net after 0 games");
  await sees(page, "#insight-rows .choice", /^5 ★0\.00\.02\.50\.02\.5/);
});

test("other learners and teachers can be chosen", async (t) => {
  const page = await open(t, "learn");

  for (const [learner, teacher, summary] of [
    ["q", null, "values, trained in"],
    ["classic", "minimax", "No weights can make it perfect"],
    ["perceptron", "none", "1,231 weights"],
  ]) {
    await field(page, "Learner").selectOption(learner);
    if (teacher) await field(page, "Teacher").selectOption(teacher);
    await press(page, "Train");
    await press(page, "Skip");
    await sees(page, "#learn-summary", summary);
  }
});

test("the model and the curve can be downloaded", async (t) => {
  const page = await open(t, "learn");
  await press(page, "Train");
  await press(page, "Skip");

  const model = await download(page, "Model");
  const report = execFileSync(process.env.DOOZ, ["verify", model.path, "--json"]);
  assert.match(model.name, /^3x3-k3-perceptron-teacher-minimax-seed1-\d+-games-\d+-\w{6}\.dooz$/);
  assert.equal(JSON.parse(report).sharp, 4520);

  const curve = await download(page, "Curve");
  assert.equal(readFileSync(curve.path).toString("latin1", 1, 4), "PNG");
});

test("play goes on during a long run, which Stop ends", async (t) => {
  const page = await open(t, "learn");
  await startLongRun(page);

  await page.getByRole("link", { name: "Play" }).click();
  await page.getByRole("button", { name: "Cell 1, free" }).click();
  await page.getByRole("button", { name: "Cell 5, O" }).waitFor();

  await page.getByRole("link", { name: "Learn" }).click();
  await sees(page, "#learn-status", "Training");
  await press(page, "Stop");
  await sees(page, "#learn-status", "Stopped after");
});

test("a closed tab makes room for another run", SERVER_ONLY, async (t) => {
  const tabs = [await open(t, "learn"), await open(t, "learn"), await open(t, "learn")];
  for (const tab of tabs) await startLongRun(tab);
  await sees(tabs[2], "#learn-error", "2 runs are training already");

  await tabs[0].close();
  let status = 429;
  for (let tries = 0; tries < 50 && status === 429; tries++) status = await startLongRun(tabs[2]);
  assert.equal(status, 200);
});

// What only the site does. Here its files are served exactly as they were built.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  SITE,
  cell,
  download,
  field,
  goTo,
  press,
  search,
  sees,
  train,
  usePage,
} from "./harness.js";
import { startHost } from "./host.js";
import { MOST_BYTES, gzippedBytes, reviews } from "./targets.js";

describe("the site", { skip: !SITE && "only SITE is one" }, () => {
  const open = usePage();

  async function visit(t, view, site = SITE) {
    const host = await startHost(site);
    t.after(host.stop);
    return { host, page: await open(t, view, { url: host.url, serviceWorkers: "allow" }) };
  }

  function isKept(page) {
    return page.waitForFunction(() => navigator.serviceWorker.controller);
  }

  test("is small", () => assert.ok(gzippedBytes(SITE) <= MOST_BYTES));

  test("gives the command line's review", async (t) => {
    const { page } = await visit(t, "play");
    for (const [own, expected] of await reviews(page)) assert.deepEqual(own, expected);
  });

  test("works without its host after one visit", async (t) => {
    const { host, page } = await visit(t, "play");
    await isKept(page);
    await host.stop();

    await page.goto(`${host.url}index.html?from=mail#play?moves=1`);
    await sees(page, "#play-status", "Your move, as O");
    await press(page, "Review");
    await sees(page, "#review-summary", "unfinished");

    await page.goto(`${host.url}#learn`);
    await train(page);
    await sees(page, "#stage-status", "No game beats it");
    assert.match((await download(page, "Curve")).name, /png$/);

    // A worker has little stack, and a tree may be this deep.
    await goTo(page, "Search");
    await search(page, `${"[".repeat(199)}7${"]".repeat(199)}`);
    await press(page, "End");
    await sees(page, "#search-summary", "is 7");
  });

  test("takes a newer version once its tabs are closed", async (t) => {
    const site = mkdtempSync(join(tmpdir(), "dooz-site-"));
    t.after(() => rmSync(site, { recursive: true }));
    cpSync(SITE, site, { recursive: true });

    const { host, page } = await visit(t, "play", site);
    await isKept(page);

    const edit = (file, from, to) =>
      writeFileSync(join(site, file), readFileSync(join(site, file), "utf8").replace(from, to));
    edit("index.html", "New game", "Newer game");
    edit("offline.js", 'VERSION = "', 'VERSION = "newer ');

    await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      if (installing) await new Promise((resolve) => (installing.onstatechange = resolve));
    });
    await page.reload();
    await sees(page, "#play-new", "New game");

    for (let tries = 0; tries < 50; tries++) {
      await page.goto("about:blank");
      await page.goto(host.url);
      if ((await page.locator("#play-new").textContent()) === "Newer game") break;
    }
    await sees(page, "#play-new", "Newer game");
    assert.equal((await page.evaluate(() => caches.keys())).length, 1);
  });

  test("ends the work that nobody waits for", { timeout: 120_000 }, async (t) => {
    const { page } = await visit(t, "play");

    // Each would go on for an hour, and there are more of them than workers.
    await page.evaluate(async () => {
      const { listen } = await import("./page/api.js");

      for (let run = 0; run < 9; run++) {
        const leaving = new AbortController();
        const settings = { board: "15x15 k5", seconds: 3600 };
        await listen("runs", settings, leaving.signal, () => leaving.abort()).catch(() => {});
      }
    });
    await cell(page, "1").click();
    await page.getByRole("button", { name: "Cell 5, O" }).waitFor();
  });

  test("stops a run, whose model the command line can go on with", async (t) => {
    const { page } = await visit(t, "learn");
    await field(page, "Board").selectOption("8x8 k5");
    await press(page, "Train");
    await page.locator("#learn-slider:enabled").waitFor();
    await press(page, "Stop");
    await sees(page, "#learn-status", "Stopped after");

    const { path } = await download(page, "Model");
    const facts = execFileSync(process.env.DOOZ, ["inspect", path, "--json"]);
    assert.equal(JSON.parse(facts).can_resume, true);
  });

  test("says so if its program cannot be loaded", async (t) => {
    const host = await startHost(SITE);
    t.after(host.stop);
    const page = await open(t, "play", { url: host.url });

    await page.route("**/dooz.wasm", (route) => route.fulfill({ status: 404 }), { times: 1 });
    await page.reload();
    await sees(page, "#page-error", "could not be loaded: the host answers 404");

    await press(page, "Try again");
    await sees(page, "#play-status", "Your move");
  });
});

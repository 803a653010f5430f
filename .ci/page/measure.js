// Measures the site in Chromium, beside the native program. It wants an idle machine.
// Usage: DOOZ=PROGRAM CHROMIUM=BROWSER node .ci/page/measure.js SITE

import { isDeepStrictEqual } from "node:util";
import { startBrowser, startServer } from "./harness.js";
import { startHost } from "./host.js";
import { gzippedBytes, reviews } from "./targets.js";

const VISITS = 5;
const OPENINGS = [
  [113, 129, 115, 114],
  [113, 129, 143, 127],
  [113, 98, 99, 85],
];

const site = process.argv[2];
const [host, server, browser] = await Promise.all([startHost(site), startServer(), startBrowser()]);

async function visit(url, view) {
  const page = await browser.newPage();
  await page.goto(`${url}#${view}`);
  await page.locator(`#${view}-view`).waitFor();
  return page;
}

/** On a first visit, from the click to the run's end. Only then does the page offer to skip. */
async function secondsToTrain() {
  const page = await visit(host.url, "learn");
  const seconds = await page.evaluate(async () => {
    const [started, stop] = [performance.now(), document.getElementById("learn-stop")];

    document.getElementById("learn-train").click();
    while (stop.textContent !== "Skip") await new Promise((resolve) => setTimeout(resolve, 5));
    return (performance.now() - started) / 1000;
  });

  await page.click("#learn-stop");
  await page.getByText("No game beats it").waitFor();
  await page.close();
  return seconds;
}

/** The nodes of the engine's last whole round, and the seconds until the page has heard of it. */
function think(page, moves) {
  return page.evaluate(
    async (question) => {
      const { listen } = await import("./page/api.js");
      const started = performance.now();
      let last;

      await listen("think", question, new AbortController().signal, ({ nodes }) => {
        last = { nodes, seconds: (performance.now() - started) / 1000 };
      });
      return last;
    },
    { board: "15x15 k5", moves, player: "engine:3s" },
  );
}

console.log(`size: ${gzippedBytes(site).toLocaleString("en")} bytes, gzipped`);

const times = [];
for (let run = 0; run < VISITS; run++) times.push((await secondsToTrain()).toFixed(2));
console.log(`3x3 trained and proved: ${times.join(", ")} seconds after the click`);

const pages = [await visit(host.url, "play"), await visit(server.url, "play")];
const sums = pages.map(() => ({ nodes: 0, seconds: 0 }));

for (const moves of OPENINGS) {
  for (const [index, page] of pages.entries()) {
    const { nodes, seconds } = await think(page, moves);
    sums[index].nodes += nodes;
    sums[index].seconds += seconds;
  }
}
const [own, native] = sums.map(({ nodes, seconds }) => Math.round(nodes / seconds));
console.log(`nodes a second: ${own} in the site, ${native} natively: ${(own / native).toFixed(2)}`);

const pairs = await reviews(pages[0]);
const equal = pairs.filter((pair) => isDeepStrictEqual(...pair));
console.log(`reviews equal to the command line's: ${equal.length} of ${pairs.length}`);

await browser.close();
await Promise.all([host.stop(), server.stop()]);

// Starts `dooz serve` and a Chromium for the tests. .ci/page.sh sets DOOZ and CHROMIUM.
// Where SITE names a folder that release/site.sh has written, that is tested in the server's place.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { startHost } from "./host.js";

export const { SITE } = process.env;
export const SERVER_ONLY = { skip: Boolean(SITE) && "the site has no server" };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const LANDSCAPE = { ...PHONE, viewport: { width: 740, height: 360 } };

const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];

export async function startServer(port = "0") {
  if (SITE) return startHost(SITE, { port, isWatched: true });

  const child = spawn(process.env.DOOZ, ["serve", "--port", port, "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(child.stdout), "line");

  const ended = once(child, "exit");
  const stop = () => {
    child.kill();
    return ended;
  };
  return { url: JSON.parse(line).url, stop };
}

export function startBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: QUIET });
}

/**
 * Gives a function that opens a view in a new tab. Its test fails if the page throws, breaks its
 * security policy, or asks any other server.
 */
export function usePage() {
  let server, browser;

  before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
  after(async () => {
    await browser.close();
    await server.stop();
  });

  return async (test, view, { url = server.url, ...options } = {}) => {
    const usual = { viewport: { width: 1280, height: 720 }, serviceWorkers: "block" };
    const page = await browser.newPage({ ...usual, ...options });
    const faults = [];
    page.setDefaultTimeout(20_000);

    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().includes(new URL(url).origin) || faults.push(request.url()),
    );
    page.on("console", (message) => {
      const isRefusal = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isRefusal) faults.push(message.text());
    });

    test.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });

    await page.goto(`${url}#${view}`);
    await page.locator(`#${view.split("?")[0]}-view`).waitFor();
    return page;
  };
}

/** Waits until an element shows this text. */
export async function sees(page, selector, text) {
  try {
    await page.locator(selector).filter({ hasText: text }).first().waitFor();
  } catch {
    assert.fail(`no ${text} in ${selector}: ${await page.locator(selector).allTextContents()}`);
  }
}

/** The visible field whose label starts with this text. */
export function field(page, label) {
  const labels = page.locator("label:visible").filter({ hasText: new RegExp(`^\\s*${label}`) });
  return labels.locator("select, input, textarea");
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** The visible board's cells in reading order, such as `x...o....`. */
export function marks(page) {
  return page
    .locator(".cell:visible")
    .evaluateAll((cells) => cells.map((it) => it.dataset.mark).join(""));
}

/** Waits until the visible board has these cells. */
export async function seesMarks(page, expected) {
  for (let tries = 0; tries < 400 && (await marks(page)) !== expected; tries++) await sleep(50);
  assert.equal(await marks(page), expected);
}

export function cell(page, name) {
  return page.getByRole("button", { name: `Cell ${name},` });
}

export async function goTo(page, view) {
  await page.getByRole("link", { name: view }).click();
  await page.locator(`#${view.toLowerCase()}-view`).waitFor();
}

/** Plays cells in turn, for two people. */
export async function playBoth(page, names) {
  await field(page, "Opponent").selectOption("person");

  for (const name of names.split(" ")) {
    await cell(page, name).click();
    await page.getByRole("button", { name: new RegExp(`^Cell ${name}, [XO]`) }).waitFor();
  }
}

export async function search(page, text) {
  await field(page, "Tree or position").fill(text);
  await press(page, "Search");
}

/** Trains to the end, without the slow replay. */
export async function train(page) {
  await press(page, "Train");
  await press(page, "Skip");
}

/** Moves the slider of Learn to the stage after so many games. */
export async function pickStage(page, games) {
  const slider = page.locator("#learn-slider");

  await slider.fill("0");
  while ((await slider.getAttribute("aria-valuetext")).split(" ")[0] !== String(games)) {
    await slider.fill(String(Number(await slider.inputValue()) + 1));
  }
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return { name: file.suggestedFilename(), path: await file.path() };
}

/** Holds a route's requests back until the returned function is called. */
export async function holdBack(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));

  await page.route(`**/api/${route}`, async (held) => {
    await released;
    await held.continue().catch(() => {});
  });
  return release;
}

/** The texts of those elements that do not lie wholly within the frame, or else the window. */
export function outside(page, selector, frameSelector) {
  return page.locator(selector).evaluateAll((elements, frameOf) => {
    const frame = frameOf
      ? document.querySelector(frameOf).getBoundingClientRect()
      : new DOMRect(0, 0, innerWidth, innerHeight);

    const sticksOut = ({ left, top, right, bottom }) =>
      Math.max(frame.left - left, frame.top - top, right - frame.right, bottom - frame.bottom) > 1;

    if (elements.length === 0) return ["there is no such element"];
    return elements
      .filter((it) => sticksOut(it.getBoundingClientRect()))
      .map((it) => it.textContent);
  }, frameSelector);
}

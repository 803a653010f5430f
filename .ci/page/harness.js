// Starts `dooz serve` and a Chromium for the tests. .ci/page.sh sets DOOZ and CHROMIUM.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];

export async function startServer() {
  const child = spawn(process.env.DOOZ, ["serve", "--port", "0", "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(child.stdout), "line");

  return { url: JSON.parse(line).url, stop: () => child.kill() };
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
    server.stop();
  });

  return async (test, view, { url = server.url, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
    const faults = [];

    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().includes(url.slice(0, -1)) || faults.push(request.url()),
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
    await page.locator(`#${view}-view`).waitFor();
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
    .evaluateAll((cells) => cells.map((cell) => cell.dataset.mark).join(""));
}

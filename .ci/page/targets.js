// The site's size, and its reviews beside the command line's.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

export const MOST_BYTES = 3_000_000;

const GAMES = [
  ["3x3 k3", "5 2 1 9 7 4 3"],
  ["5x5 k4", "c3 b2 c2 c4 d3 b3 b4"],
  ["15x15 k5", "h8 i9 j8 a1 i8 g8"],
  ["15x15 k5 renju", "h8 h9 i8 a1"],
];

export function gzippedBytes(site) {
  return readdirSync(site, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, it) => sum + gzipSync(readFileSync(join(it.parentPath, it.name))).length, 0);
}

/** For each game, its moves as the page's review gives them and as `dooz review` does. */
export async function reviews(page) {
  const pairs = [];

  for (const [board, record] of GAMES) {
    const [size, k, rule = "freestyle"] = board.split(" ");
    const flags = ["review", "-", "--size", size, "-k", k.slice(1), "--rule", rule, "--json"];
    const lines = execFileSync(process.env.DOOZ, flags, { input: record }).toString();

    const { moves } = await page.evaluate(
      async (source) => {
        const { listen } = await import("./page/api.js");
        return listen("review", source, new AbortController().signal, () => {});
      },
      { board, record },
    );
    for (const move of moves) delete move.remark;
    pairs.push([moves, lines.trim().split("\n").map(JSON.parse)]);
  }
  return pairs;
}

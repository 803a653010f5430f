// A review as a curve: X's win chance after each move.

import { roughly } from "./words.js";

/** @import { Review, Standing } from "./api.js" */
/** @import { Chart, Drawing } from "./curve.js" */

/** @type {Chart} */
const CHART = {
  title: "X’s win chance",
  lines: { chance: "" },
  flags: { proved: "proved", mistake: "a mistake" },
  goal: "top",
  isShare: true,
  ticks: [0, 0.5, 1],
};

const PROVED = { win: "X has a proved win.", draw: "A proved draw.", loss: "O has a proved win." };

/** @param {Standing} standing */
export function inWords({ win_chance, value }) {
  if (value) return PROVED[value];
  if (win_chance === null) return "This position is undecided: it was out of reach.";

  return `X’s win chance is ${roughly(win_chance)}, by the engine’s estimate.`;
}

/**
 * @param {Review | null} review
 * @param {number | undefined} length The game's, in moves.
 * @param {number} taken
 * @returns {Drawing}
 */
export function chanceCurve(review, length, taken) {
  const most = length || 10;
  const gap = [1, 2, 5, 10, 20].find((it) => most / it <= 10) ?? 50;

  const points = (review?.standings ?? []).map(({ win_chance, value }, at) => ({
    at,
    metrics: /** @type {Record<string, number>} */ (
      win_chance === null ? {} : { chance: win_chance }
    ),
    flag: review?.moves[at - 1]?.mistake ? "mistake" : value ? "proved" : undefined,
  }));

  const axis = {
    title: "moves played",
    ticks: Array.from({ length: Math.floor(most / gap) + 1 }, (_, index) => index * gap),
    place: (/** @type {number} */ at) => at / most,
  };
  return { charts: [CHART], axis, all: points, shown: points, current: points[taken] };
}

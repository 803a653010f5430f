// A run as a curve: two charts over a logarithmic axis of games.

import { counted } from "./words.js";

/** @import { Point } from "./api.js" */
/** @import { Chart, Drawing } from "./curve.js" */

/** @type {Chart[]} A run gets the first two whose metrics it measures. */
const CHARTS = [
  {
    title: "Positions played right",
    lines: { optimal: "optimal", sharp: "sharp" },
    goal: "top",
    isShare: true,
  },
  {
    title: "Chance to lose, as O",
    lines: { minimax_loss_o: "to minimax", random_loss_o: "to random moves" },
    goal: "bottom",
    isShare: true,
  },
  {
    title: "Unseen positions played right",
    lines: { held_out_sound: "sound", held_out_best: "the teacher’s favourite" },
    goal: "top",
    isShare: true,
  },
  {
    title: "Unseen positions played right, by estimate",
    lines: { estimated_sound: "sound", estimated_best: "the teacher’s favourite" },
    goal: "top",
    isShare: true,
  },
  {
    title: "Loss on those positions",
    lines: { loss: "mean loss" },
    goal: "bottom",
    isShare: false,
  },
  { title: "Memory", lines: { examples: "stored steps" }, goal: "bottom", isShare: false },
];

/** Five in a row is first measured after about so many games. */
const LARGE_UNIT = 100;

/**
 * @param {{ all: Point[], shown: Point[], current?: Point, isLarge: boolean }} run
 * @returns {Drawing}
 */
export function learningCurve({ all, shown, current, isLarge }) {
  const samples = all.map(({ games, metrics }) => ({ at: games, metrics }));
  const [unit, most] = [isLarge ? LARGE_UNIT : 1, all.at(-1)?.games ?? 1000];
  const end = Math.max(most, isLarge ? unit : 10);

  const ticks = [0];
  for (let games = isLarge ? unit : 10; games <= end; games *= 10) {
    ticks.push(...(isLarge ? [games, 3 * games] : [games]).filter((tick) => tick <= end));
  }

  // A run that is stopped ends between two measurements.
  const remark = current && Object.keys(current.metrics).length === 0 ? ", not measured" : "";
  const place = current ? ` · at ${counted(current.games, "game")}${remark}` : "";

  const axis = {
    title: `games played, on a log scale${place}`,
    ticks,
    place: (/** @type {number} */ games) => Math.log1p(games / unit) / Math.log1p(end / unit),
  };
  const isMeasured = (/** @type {Chart} */ { lines }) =>
    all.length === 0 || all.some(({ metrics }) => Object.keys(lines)[0] in metrics);

  return {
    charts: isLarge ? strengthCharts(current) : CHARTS.filter(isMeasured).slice(0, 2),
    axis,
    all: samples,
    shown: samples.slice(0, shown.length),
    current: samples.find(({ at }) => at === current?.games),
  };
}

/**
 * @param {Point | undefined} point
 * @returns {Chart[]}
 */
function strengthCharts(point) {
  const games = point?.metrics.match_games;

  return [
    {
      title: `Share of the points, in ${games ?? "a few"} sampled games each`,
      lines: {
        net_vs_untrained: "net alone vs untrained engine",
        engine_vs_untrained: "engine vs untrained engine",
        engine_vs_early: "engine vs itself at about 500 games",
      },
      goal: "top",
      isShare: true,
      ticks: [0, 0.25, 0.5, 0.75, 1],
    },
    {
      title: "Unseen positions",
      lines: { estimated_best: "the net alone finds the search’s move" },
      goal: "bottom",
      isShare: true,
    },
  ];
}

// A training run on the server, as far as the page has heard of it.

import { listen, request } from "./api.js";
import { download } from "./dom.js";
import { boardName, fileName } from "./notation.js";
import { LEARNERS, count, counted, duration } from "./words.js";

/** @import { End, Point, Start } from "./api.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {{ board: string, seconds?: number }} Settings And what else the server takes.
 *
 * @typedef {object} Run
 * @property {Settings} settings
 * @property {Start} start
 * @property {number} startedAt
 * @property {Point[]} points The stages that the server still keeps.
 * @property {End | null} end
 * @property {boolean} isLive Whether more may come.
 */

/**
 * Trains, and listens to the end. The server stops the run if this page goes away.
 * @param {Settings} settings
 * @param {AbortSignal} signal
 * @param {(run: Run) => void} onStart It is not called if the run is refused.
 */
export async function train(settings, signal, onStart) {
  /** @type {Run | undefined} */
  let run;

  const take = (/** @type {Start | Point} */ event) => {
    if (event.event === "start") {
      run = { settings, start: event, startedAt: Date.now(), points: [], end: null, isLive: true };
      onStart(run);
    } else if (run) {
      run.points = [...run.points.filter(({ games }) => !event.dropped.includes(games)), event];
    }
  };

  try {
    const end = await listen("runs", settings, signal, take);
    if (run) run.end = end;
    if (end.error) throw new Error(`the run has failed: ${end.error}`);
  } finally {
    if (run) run.isLive = false;
  }
}

/**
 * @param {Run} run
 * @param {"stop" | "keep"} order
 * @param {object} body
 */
export async function tell(run, order, body) {
  if (run.isLive) await request(`runs/${run.start.id}/${order}`, body);
}

/**
 * A plain link would put a refusal in the file, and not on the page.
 * @param {Run} run
 * @param {string} file
 */
export async function downloadFrom({ settings, start }, file) {
  const { learner = "perceptron", seed } = start.recipe;
  const name = fileName([settings.board, learner, `seed${seed}`, start.id], file.split(".")[1]);

  download(await (await request(`runs/${start.id}/${file}`)).blob(), name);
}

/**
 * @param {Run} run
 * @param {Point} point
 * @returns {Stage}
 */
export function stageOf({ settings, start }, { games }) {
  const { noun } = LEARNERS[start.recipe.learner ?? "perceptron"];
  const title = `Your ${noun} after ${counted(games, "game")}`;

  return { board: settings.board, title, player: `run:${start.id}@${games}` };
}

/**
 * A headline and a sentence on where the run stands.
 * @param {Run} run
 * @param {boolean} isReplaying
 */
export function report({ settings, start, startedAt, end, isLive }, isReplaying) {
  if (isLive) {
    const { seconds } = settings;
    const left = Math.max(0, Math.ceil((seconds ?? 0) - (Date.now() - startedAt) / 1000));
    const clock = seconds
      ? ` ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`
      : "";

    return [`Training…${clock}`, "Drag along the curve to try the learner while it goes on."];
  }
  if (!end)
    return ["The run was cut off", "Drag along the curve to try the stages that it reached."];

  const time = duration(end.seconds);
  if (isReplaying) return ["Replaying slowly…", `The whole run took ${time}.`];

  const isSharp = start.recipe.goal === "sharp";
  const promise = end.claim === "never_loses" ? "Proved unbeatable" : "Proved to win as X";
  const goal = isSharp ? "Sharp in every position" : end.claim ? promise : "Its goal is met";

  /** @type {Record<End["status"], string>} */
  const headlines = {
    goal_met: goal,
    finished: "Finished",
    gave_up: isSharp ? "Not sharp everywhere" : "Nothing is proved",
    stopped: "Stopped",
    failed: "Failed",
  };

  const size = `${count(end.parameters)} ${LEARNERS[start.recipe.learner ?? "perceptron"].unit}`;
  const remark = end.limitation ?? "Drag along the curve to go back.";

  return [
    `${headlines[end.status]} after ${counted(end.games, "game")}`,
    `${boardName(settings.board)}, seed ${start.recipe.seed}: ${size}, trained in ${time}. ${remark}`,
  ];
}

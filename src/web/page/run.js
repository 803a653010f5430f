// A training run on the server, as far as the page has heard of it.

import { BadInput, listen, request } from "./api.js";
import { download } from "./dom.js";
import { boardName, fileName } from "./notation.js";
import { LEARNERS, count, counted, duration } from "./words.js";

/** @import { End, Point, Start } from "./api.js" */
/** @import { Wishes } from "./choices.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {{ board: string, seconds?: number }} Settings And what else the server takes.
 *
 * @typedef {object} Run
 * @property {Settings} settings
 * @property {Wishes} wishes The form, as it was when the run began.
 * @property {string} method The settings, in words.
 * @property {Start} start
 * @property {number} startedAt
 * @property {Point[]} points The stages that the server still keeps.
 * @property {End | null} end
 * @property {boolean} isLive Whether more may come.
 */

/**
 * Trains, and listens to the end. The server stops the run if this page goes away.
 * @param {Pick<Run, "settings" | "wishes" | "method">} order
 * @param {AbortSignal} signal
 * @param {(run: Run) => void} onStart It is not called if the run is refused.
 */
export async function train(order, signal, onStart) {
  /** @type {Run | undefined} */
  let run;

  const take = (/** @type {Start | Point} */ event) => {
    if (event.event === "start") {
      run = { ...order, start: event, startedAt: Date.now(), points: [], end: null, isLive: true };
      onStart(run);
    } else if (run) {
      run.points = [...run.points.filter(({ games }) => !event.dropped.includes(games)), event];
    }
  };

  try {
    const end = await listen("runs", order.settings, signal, take);
    if (run) run.end = end;
    if (end.error) throw new BadInput(`the run has failed: ${end.error}`);
  } finally {
    if (run) run.isLive = false;
  }
}

/**
 * Up to 8×8, the same settings give the same run again. Beyond, the clock has a say.
 * @param {Run} run
 * @param {Run} earlier
 */
export function repeats({ settings }, earlier) {
  return !settings.seconds && JSON.stringify(settings) === JSON.stringify(earlier.settings);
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
 * @param {Point} stage The chosen one. The curve and the log are those of the whole run.
 */
export async function downloadFrom({ settings, start, end }, file, { games }) {
  const { learner = "perceptron", teacher = "engine", seed } = start.recipe;
  const words = [settings.board, learner, `teacher ${teacher.replace(":", "")}`, `seed${seed}`];
  const isModel = file === "model.dooz";

  // Only the run's own model, and not its last stage, can be resumed.
  const source = isModel && games !== end?.games ? `${start.id}@${games}` : start.id;
  const name = fileName(
    [...words, ...(isModel ? [`${games} games`] : []), start.id],
    file.split(".")[1],
  );

  download(await (await request(`runs/${source}/${file}`)).blob(), name);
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
export function report({ settings, method, start, startedAt, end, isLive }, isReplaying) {
  const about = `${boardName(settings.board)}, seed ${start.recipe.seed}. ${method}.`;

  if (isLive) {
    const { seconds } = settings;
    const left = Math.max(0, Math.ceil((seconds ?? 0) - (Date.now() - startedAt) / 1000));
    const clock = seconds
      ? ` ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`
      : "";

    return [`Training…${clock}`, `${about} Drag along the curve to try it meanwhile.`];
  }
  if (!end) return ["The run was cut off", `${about} Drag along the curve to try its stages.`];

  const time = duration(end.seconds);
  if (isReplaying) return ["Replaying slowly…", `${about} The whole run took ${time}.`];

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

  return [
    `${headlines[end.status]} after ${counted(end.games, "game")}`,
    `${about} ${size}, trained in ${time}. ${end.limitation ?? ""}`,
  ];
}

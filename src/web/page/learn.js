// The Learn view: starts a run, reveals its curve at a pace to watch, and picks a stage of it.

import { Latest, request } from "./api.js";
import { BoardPicker, CLASSIC } from "./board-picker.js";
import { Curve } from "./curve.js";
import { byId, pause } from "./dom.js";
import { Run } from "./run.js";
import { StagePanel } from "./stage.js";
import { count, counted, duration, LEARNERS } from "./words.js";

/** @import { BuiltIn, End, Point } from "./api.js" */
/** @import { Stage } from "./stage.js" */

const CLASSIC_WIDTHS = [0, 2, 4, 8, 16, 32, 64, 128];
const LARGE_WIDTHS = [0, 8, 16, 32, 48, 64];

/** A replay takes about this long, but no point waits longer than the second figure. */
const REPLAY_MILLISECONDS = 6000;
const POINT_MILLISECONDS = 180;

export class LearnView {
  #form = byId("learn-form", HTMLFormElement);
  #learner = byId("learn-learner", HTMLSelectElement);
  #teacher = byId("learn-teacher", HTMLSelectElement);
  #without = byId("learn-without", HTMLSelectElement);
  #init = byId("learn-init", HTMLSelectElement);
  #hidden = byId("learn-hidden", HTMLSelectElement);
  #train = byId("learn-train", HTMLButtonElement);
  #stop = byId("learn-stop", HTMLButtonElement);
  #slider = byId("learn-slider", HTMLInputElement);
  #downloads = byId("learn-downloads", HTMLElement);

  #training = new Latest(byId("learn-error", HTMLElement));
  #errand = new Latest(byId("learn-error", HTMLElement));
  #curve = new Curve(byId("learn-curve", HTMLElement), (point) => this.#pick(point));
  #picker;
  #panel;

  #run = new Run(CLASSIC);
  /** The curve shows the points up to this many games. */
  #revealed = -1;
  /** @type {Point | null} The point that the person chose; with none, the newest one shows. */
  #picked = null;

  /**
   * @param {BuiltIn[]} models
   * @param {(stage: Stage) => void} onOpen
   */
  constructor(models, onOpen) {
    this.#picker = new BoardPicker(byId("learn-picker", HTMLElement), models);
    this.#panel = new StagePanel(onOpen);

    this.#form.addEventListener("change", () => this.#fitFields());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#training.start((signal) => this.#start(signal));
    });

    this.#stop.addEventListener("click", () => this.#stopOrSkip());
    this.#slider.addEventListener("input", () =>
      this.#pick(this.#shown()[this.#slider.valueAsNumber]),
    );

    for (const button of this.#downloads.querySelectorAll("button")) {
      button.addEventListener("click", () => this.#download(button.value));
    }
    this.#fitFields();
  }

  #fitFields() {
    const widths = this.#picker.value === CLASSIC ? CLASSIC_WIDTHS : LARGE_WIDTHS;

    if (this.#hidden.length !== widths.length + 1) {
      const options = widths.map((width) => new Option(String(width)));
      this.#hidden.replaceChildren(new Option("Default", ""), ...options);
    }

    const learner = this.#learner.value;
    this.#init.disabled = this.#hidden.disabled = learner !== "perceptron";
    this.#without.disabled = learner !== "perceptron" || this.#picker.value !== CLASSIC;

    // A field that is off shows what will be used.
    if (this.#teacher.disabled) this.#teacher.value = "minimax";
    this.#teacher.disabled = learner === "q";
    if (this.#teacher.disabled) this.#teacher.value = "none";
    if (this.#without.disabled) this.#without.value = "";
  }

  /** @param {AbortSignal} signal */
  async #start(signal) {
    const run = new Run(this.#picker.value);
    [this.#run, this.#revealed, this.#picked] = [run, -1, null];

    const settings = {
      learner: this.#learner.value,
      teacher: this.#teacher.value,
      ...(this.#without.value.includes("detectors") && { detectors: false }),
      ...(this.#without.value.includes("symmetry") && { symmetry: false }),
      seed: byId("learn-seed", HTMLInputElement).valueAsNumber,
      ...(!this.#init.disabled && {
        init: this.#init.value,
        hidden: this.#hidden.value ? Number(this.#hidden.value) : null,
      }),
    };

    await Promise.all([run.follow(settings, signal), this.#replay(run, signal)]);
  }

  /**
   * @param {Run} run
   * @param {AbortSignal} signal
   */
  async #replay(run, signal) {
    while (!signal.aborted) {
      const next = run.points.find(({ games }) => games > this.#revealed);
      if (next) this.#revealed = next.games;

      // While a slow run makes its next point, there is nothing new to draw.
      if (next || !run.isLive || run.points.length === 0) this.#render();
      if (!next && !run.isLive) return;

      await pause(Math.min(POINT_MILLISECONDS, REPLAY_MILLISECONDS / run.points.length));
    }
  }

  #stopOrSkip() {
    this.#revealed = Infinity;
    this.#errand.start(() => this.#run.stop());
    this.#render();
  }

  /** @param {Point} point */
  #pick(point) {
    this.#picked = point;
    this.#render();
  }

  #shown() {
    return this.#run.points.filter(({ games }) => games <= this.#revealed);
  }

  #render() {
    const [run, points] = [this.#run, this.#shown()];
    const isReplaying = !run.isLive && points.length < run.points.length;

    // If the server has dropped the chosen stage, the next one stands in.
    const wanted = this.#picked?.games ?? Infinity;
    const current = points.find(({ games }) => games >= wanted) ?? points.at(-1);

    this.#train.disabled = run.isLive;
    this.#stop.disabled = !run.start || (!run.isLive && !isReplaying);
    this.#stop.textContent = isReplaying ? "Skip" : "Stop";
    this.#downloads.hidden = !run.end || points.length === 0;

    this.#slider.disabled = !current;
    this.#slider.max = String(points.length - 1);
    this.#slider.value = String(current ? points.indexOf(current) : 0);
    this.#slider.ariaValueText = counted(current?.games ?? 0, "game");

    const [status, summary] = report(run, isReplaying);
    setText("learn-status", status);
    setText("learn-summary", summary);

    this.#curve.show({ all: run.points, shown: points, current });

    // A proof for each new point would slow the run down.
    const isPassing = run.isLive && !this.#picked;
    this.#panel.show(current && !isPassing ? stageOf(run, current) : null);
  }

  /**
   * A plain link would put a refusal in the file, and not on the page.
   * @param {string} file
   */
  #download(file) {
    const { start, board } = this.#run;

    this.#errand.start(async () => {
      const response = await request(`runs/${start?.run}/${file}`);
      const saver = document.createElement("a");

      saver.href = URL.createObjectURL(await response.blob());
      saver.download = file.replace(/^\w+/, board.replace(" ", "-"));
      saver.click();
      setTimeout(() => URL.revokeObjectURL(saver.href), 60_000);
    });
  }
}

/**
 * Leaves the same text alone, or a screen reader would repeat it.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Run} run
 * @param {Point} point
 * @returns {Stage}
 */
function stageOf({ board, start }, { games }) {
  const { noun } = LEARNERS[start?.recipe.learner ?? "perceptron"];
  const title = `Your ${noun} after ${counted(games, "game")}`;

  return { board, title, player: `run:${start?.run}@${games}` };
}

/**
 * A headline and a sentence on where the run stands.
 * @param {Run} run
 * @param {boolean} isReplaying
 */
function report({ isLive, start, end }, isReplaying) {
  if (isLive) return ["Training…", "Drag along the curve to try the learner while it goes on."];
  if (!end) return ["Not trained", "The run did not get to its end."];

  const time = duration(end.seconds);
  if (isReplaying) return ["Replaying slowly…", `The whole run took ${time}.`];

  const isSharp = start?.recipe.goal === "sharp";
  const games = counted(end.games, "game");
  const size = `${count(end.parameters)} ${LEARNERS[start?.recipe.learner ?? "perceptron"].unit}`;

  /** @type {Record<End["status"], string>} */
  const headlines = {
    goal_met: `${isSharp ? "Sharp in every position" : "Proved unbeatable"} after ${games}`,
    finished: `Finished after ${games}`,
    gave_up: `Not ${isSharp ? "sharp everywhere" : "unbeatable"} after ${games}`,
    stopped: `Stopped after ${games}`,
    failed: `Failed after ${games}`,
  };
  const remark = end.limitation ?? "Drag along the curve to go back.";
  return [headlines[end.status], `${size}, trained in ${time}. ${remark}`];
}

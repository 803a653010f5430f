// The Learn view: starts a run, reveals its curve at a pace to watch, and picks a stage of it.

import { Curve } from "./curve.js";
import { button, byId, pause, setText } from "./dom.js";
import { Latest } from "./latest.js";
import { LearnForm } from "./learn-form.js";
import { learningCurve } from "./learning-curve.js";
import { remember } from "./memory.js";
import { parseBoard } from "./notation.js";
import { downloadFrom, repeats, report, stageOf, tell, train } from "./run.js";
import { StagePanel } from "./stage.js";
import { counted } from "./words.js";

/** @import { Catalogue } from "./api.js" */
/** @import { Handover } from "./play.js" */
/** @import { Run } from "./run.js" */

/** A replay takes about this long, but no point waits longer than the second figure. */
const REPLAY_MILLISECONDS = 6000;
const POINT_MILLISECONDS = 180;

const INVITATIONS = {
  small:
    "The learner plays games, and a teacher marks its moves. An optimal move throws nothing " +
    "away; a sharp one also wins soonest, or sets the best trap. Press Train.",
  large:
    "The net starts from the paper’s rules. It plays itself with a search, and learns the " +
    "search’s moves. Short matches measure it as it grows. Press Train.",
};

export class LearnView {
  #train = byId("learn-train", HTMLButtonElement);
  #stop = button("learn-stop", () => this.#stopOrSkip());
  #back = button("learn-back", () => this.#other && this.#turnBack(this.#other));
  #slider = byId("learn-slider", HTMLInputElement);
  #downloads = byId("learn-downloads", HTMLElement);

  #training = new Latest(byId("learn-error", HTMLElement));
  #errand = new Latest(byId("learn-error", HTMLElement));
  #keeping = new Latest(byId("learn-error", HTMLElement));
  #lastKept = Promise.resolve();
  #curve = new Curve(byId("learn-curve", HTMLElement), (games) => this.#pick(games));
  #form;
  #panel;

  /** @type {Run | null} */
  #run = null;
  /** @type {Run | null} The run that this one has replaced. */
  #other = null;
  /** The curve shows the points up to this many games. */
  #revealed = -1;
  /** @type {number | null} The games of the chosen stage; with none, the newest one shows. */
  #picked = null;
  /** @type {number | null} The games of the stage that went over to Play. */
  #lent = null;

  /**
   * @param {Catalogue} catalogue
   * @param {(handover: Handover) => void} onOpen
   */
  constructor(catalogue, onOpen) {
    this.#form = new LearnForm(
      catalogue,
      () => this.#follow(),
      () => this.#start(),
    );
    this.#panel = new StagePanel({
      onPlay: () => this.#holdStage(),
      onOpen: (handover) => {
        this.#lent = this.#current()?.games ?? null;
        this.#keepStages();
        onOpen(handover);
      },
    });

    this.#slider.addEventListener("input", () =>
      this.#pick(this.#shown()[this.#slider.valueAsNumber].games),
    );
    for (const saver of this.#downloads.querySelectorAll("button")) {
      saver.addEventListener("click", () => this.#download(saver.value));
    }

    // Leaving the page ends a run, so the browser is to ask first.
    addEventListener("beforeunload", (event) => this.#run?.isLive && event.preventDefault());
    this.#restore();
  }

  #restore() {
    const stored = remember("learn", () => ({
      wishes: this.#form.choices.wishes,
      run: this.#run,
      other: this.#other,
      picked: this.#picked,
      panel: this.#panel.sitting,
    }));

    this.#form.choices.wish(stored.wishes);
    this.#run = stored.run ? { ...stored.run, isLive: false } : null;
    this.#other = stored.other ?? null;
    [this.#revealed, this.#picked] = [Infinity, stored.picked ?? null];

    this.#follow();
    if (stored.panel) this.#panel.sitting = stored.panel;
  }

  #follow() {
    this.#training.forgetError();
    this.#form.fit();
    this.#render();
  }

  #start() {
    if (this.#run?.isLive) return;

    this.#training.start(async (signal) => {
      const form = this.#form;
      const settings = { ...form.fit(), seed: form.choices.number("seed") };
      const order = { settings, wishes: { ...form.choices.wishes }, method: form.method() };

      // The last run stays until the server has taken the new one.
      await train(order, signal, (run) => this.#turnTo(run, -1));
    });
  }

  /** @param {Run} run */
  #turnBack(run) {
    this.#form.choices.wishes = { ...run.wishes };
    this.#turnTo(run, Infinity);
    this.#follow();
  }

  /**
   * @param {Run} run
   * @param {number} revealed
   */
  #turnTo(run, revealed) {
    if (!this.#run || run === this.#other || !repeats(run, this.#run)) this.#other = this.#run;
    this.#run = run;
    [this.#revealed, this.#picked, this.#lent] = [revealed, null, null];

    this.#errand.cancel();
    this.#keeping.cancel();
    this.#panel.show(null, this.#board());
    this.#replay(run);
  }

  /** @param {Run} run */
  async #replay(run) {
    while (run === this.#run) {
      const next = run.points.find(({ games }) => games > this.#revealed);
      if (next) this.#revealed = next.games;

      // While a slow run makes its next point, only its clock is new.
      if (next || !run.isLive || run.points.length === 0) this.#render();
      else this.#renderReport();

      if (!next && !run.isLive) return;
      await pause(Math.min(POINT_MILLISECONDS, REPLAY_MILLISECONDS / run.points.length));
    }
  }

  #stopOrSkip() {
    const run = this.#run;
    if (!run) return;

    this.#errand.start(async () => {
      await tell(run, "stop", {});
      if (run !== this.#run) return;

      this.#revealed = Infinity;
      this.#render();
    });
  }

  /** @param {string} file */
  #download(file) {
    const [run, stage] = [this.#run, this.#current()];
    if (run && stage) this.#errand.start(() => downloadFrom(run, file, stage));
  }

  /** @param {number} games */
  #pick(games) {
    if (games === this.#picked) return;

    this.#picked = games;
    this.#errand.forgetError();
    this.#keepStages();
    this.#render();
  }

  /** A stage that is being played does not give way to the next. */
  #holdStage() {
    if (this.#picked !== null) return;

    this.#picked = this.#current()?.games ?? null;
    this.#keepStages();
  }

  /** A long run drops stages to make room. */
  #keepStages() {
    const [run, games] = [this.#run, [this.#picked, this.#lent].filter((it) => it !== null)];
    if (!run) return;

    // One request at a time, so that the newest wish is the last to arrive.
    this.#keeping.start((signal) => {
      const keep = () => (signal.aborted ? undefined : tell(run, "keep", { games }));
      return (this.#lastKept = this.#lastKept.then(keep, keep));
    });
  }

  #shown() {
    return this.#run?.points.filter(({ games }) => games <= this.#revealed) ?? [];
  }

  /** If the server dropped the stage just as it was chosen, the next one stands in. */
  #current() {
    const points = this.#shown();
    return points.find(({ games }) => games >= (this.#picked ?? Infinity)) ?? points.at(-1);
  }

  #board() {
    return (this.#run?.settings ?? this.#form.fit()).board;
  }

  #render() {
    const [run, shown, current] = [this.#run, this.#shown(), this.#current()];
    const { isLarge } = parseBoard(this.#board());

    this.#renderReport();
    this.#downloads.hidden = !run || run.isLive || shown.length === 0;

    this.#slider.disabled = !current;
    this.#slider.max = String(Math.max(0, shown.length - 1));
    this.#slider.value = String(current ? shown.indexOf(current) : 0);
    this.#slider.ariaValueText = counted(current?.games ?? 0, "game");

    this.#curve.show(learningCurve({ all: run?.points ?? [], shown, current, isLarge }));

    // A proof for each new point would slow the run down.
    const isPassing = run?.isLive && this.#picked === null && !isLarge;
    this.#panel.show(run && current && !isPassing ? stageOf(run, current) : null, this.#board());
  }

  #renderReport() {
    const run = this.#run;
    const isReplaying = run !== null && !run.isLive && this.#shown().length < run.points.length;

    this.#back.hidden = !this.#other;
    this.#back.disabled = this.#train.disabled = run?.isLive ?? false;
    this.#stop.disabled = !run?.isLive && !isReplaying;
    setText("learn-stop", isReplaying ? "Skip" : "Stop");

    const invitation = INVITATIONS[parseBoard(this.#board()).isLarge ? "large" : "small"];
    const [status, summary] = run ? report(run, isReplaying) : ["Watch it learn", invitation];
    setText("learn-status", status);
    setText("learn-summary", summary);
  }
}

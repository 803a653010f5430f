// The learner at one point of its curve: the game that beats it, or a game against it.

import { Latest, ask } from "./api.js";
import { byId, chosen, html } from "./dom.js";
import { Game } from "./game.js";
import { counted } from "./words.js";

/** @import { Proof } from "./api.js" */
/** @typedef {{ board: string, player: string, title: string }} Stage */

/** A quicker answer replaces the last one without a flicker in between. */
const PATIENCE_MILLISECONDS = 250;

export class StagePanel {
  #card = byId("stage", HTMLElement);
  #form = byId("stage-form", HTMLFormElement);
  #title = byId("stage-title", HTMLElement);
  #status = byId("stage-status", HTMLElement);
  #undo = byId("stage-undo", HTMLButtonElement);
  #asX = byId("stage-as-x", HTMLButtonElement);
  #asO = byId("stage-as-o", HTMLButtonElement);
  #open = byId("stage-open", HTMLButtonElement);
  #proving = new Latest(byId("stage-error", HTMLElement));

  #game = new Game({
    board: byId("stage-board", HTMLElement),
    status: this.#status,
    alert: byId("stage-error", HTMLElement),
    undo: this.#undo,
  });

  /** @type {Stage | null} */
  #stage = null;
  #side = "x";

  /** @param {(stage: Stage) => void} onOpen */
  constructor(onOpen) {
    this.#form.addEventListener("change", () => this.#refresh());
    this.#asX.addEventListener("click", () => this.#playAs("x"));
    this.#asO.addEventListener("click", () => this.#playAs("o"));
    this.#open.addEventListener("click", () => this.#stage && onOpen(this.#stage));

    this.#refresh();
  }

  /** @param {Stage | null} stage */
  show(stage) {
    if (stage?.player === this.#stage?.player) return;

    this.#stage = stage;
    this.#refresh();
  }

  /** @param {string} side */
  #playAs(side) {
    this.#side = side;
    this.#refresh();
  }

  #refresh() {
    const stage = this.#stage;
    const isPlaying = stage !== null && chosen(this.#form, "mode") === "play";

    this.#game.leave();
    this.#proving.cancel();

    this.#title.textContent = stage?.title ?? "Can it be beaten?";
    this.#undo.hidden = this.#asX.hidden = this.#asO.hidden = !isPlaying;
    this.#open.hidden = isPlaying;
    this.#open.disabled = !stage;

    if (!stage) {
      this.#game.view.show({ position: ".../.../...", winning_line: [] }, [], "numbered");
      this.#say("", "", "Pick a point of a curve, and the prover tries every game against it.");
    } else if (isPlaying) {
      this.#card.dataset.verdict = "playing";
      this.#game.start({ ...stage, side: this.#side });
    } else {
      this.#proving.start((signal) => this.#prove(stage, signal));
    }
  }

  /**
   * @param {Stage} stage
   * @param {AbortSignal} signal
   */
  async #prove({ board, player }, signal) {
    const empty = await ask("position", { board }, signal);

    const clear = (/** @type {string} */ message) => {
      if (signal.aborted) return;
      this.#game.view.show(empty, [], "numbered");
      this.#say("", "", message);
    };
    const waiting = setTimeout(clear, PATIENCE_MILLISECONDS, "Looking for a game that beats it…");

    try {
      const proof = await ask("proof", { board, player }, signal);
      const moves = proof.losing_line ?? [];
      const end = await ask("position", { board, moves }, signal);

      this.#game.view.show(end, moves, "numbered");
      this.#explain(proof, end.result);
    } catch (error) {
      // The last verdict was about another stage.
      clear("");
      throw error;
    } finally {
      clearTimeout(waiting);
    }
  }

  /**
   * @param {Proof} proof
   * @param {string} result
   */
  #explain({ unbeatable, side, claim, positions = 0 }, result) {
    if (unbeatable === null) {
      this.#say("", "Undecided.", "No game that beats it was found in time, and no proof either.");
    } else if (unbeatable) {
      const promise = claim === "wins_as_x" ? "always wins as X" : "never loses, as X or as O";
      const effort = counted(positions, "position");
      this.#say("proved", "No game beats it.", `It ${promise}: proved over ${effort}.`);
    } else {
      const fate = result === "draw" ? "only draws a game that X can win" : "loses this game";
      this.#say(
        "beaten",
        "✗ Beaten.",
        `As ${side?.toUpperCase()} it ${fate}. The numbers give the order.`,
      );
    }
  }

  /**
   * @param {string} verdict
   * @param {string} headline
   * @param {string} detail
   */
  #say(verdict, headline, detail) {
    this.#card.dataset.verdict = verdict;
    this.#status.replaceChildren(html("b", {}, headline), ` ${detail}`);
  }
}

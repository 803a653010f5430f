// The learner at one point of its curve: the game that beats it, or a game against it.

import { ask } from "./api.js";
import { Choices } from "./choices.js";
import { button, byId, html, setText } from "./dom.js";
import { Game } from "./game.js";
import { Latest } from "./latest.js";
import { CLASSIC, cellNames, parseBoard, positionAfter, sideAfter } from "./notation.js";
import { engineOf } from "./opponents.js";
import { counted } from "./words.js";

/** @import { Mark, Position, Proof } from "./api.js" */
/** @import { Handover } from "./play.js" */
/** @typedef {{ board: string, player: string, title: string }} Stage */

/** A quicker answer replaces the last one without a flicker in between. */
const PATIENCE_MILLISECONDS = 250;

export class StagePanel {
  #card = byId("stage", HTMLElement);
  #status = byId("stage-status", HTMLElement);
  #choices = new Choices("stage-form", () => this.#switchMode());
  #undo = button("stage-undo", () => this.#game.undo());
  #asX = button("stage-as-x", () => this.#restart("x"));
  #asO = button("stage-as-o", () => this.#restart("o"));
  #open = button("stage-open", () => this.#handOver());
  #proving = new Latest(byId("stage-error", HTMLElement));
  #listeners;

  /** @type {Game} */
  #game = new Game({
    board: byId("stage-board", HTMLElement),
    status: this.#status,
    alert: byId("stage-error", HTMLElement),
    onChange: () => this.#guide(),
  });

  /** @type {Stage | null} */
  #stage = null;
  #board = "";
  /** @type {{ proof: Proof, end: Position } | null} */
  #found = null;
  /** @type {Mark | null} The side that the person asked for. Otherwise it is the one that can win. */
  #side = null;
  /** @type {number[]} The game in hand, once the person has moved. */
  #moves = [];
  /** @type {number | undefined} The timer that takes the last stage's verdict away. */
  #patience;

  /** @param {{ onPlay: () => void, onOpen: (handover: Handover) => void }} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** What a reload must bring back. */
  get sitting() {
    return { wishes: this.#choices.wishes, side: this.#side, moves: this.#moves };
  }

  set sitting({ wishes, side, moves }) {
    this.#choices.wish(wishes);
    [this.#side, this.#moves] = [side, this.#stage ? moves : []];
    this.#refresh();
  }

  /**
   * Another stage of the run takes over an unfinished game.
   * @param {Stage | null} stage
   * @param {string} board
   */
  show(stage, board) {
    if (stage?.player === this.#stage?.player && board === this.#board) return;

    const isUnderWay = this.#isPlaying() && !this.#game.isOver;
    if (!stage || !isUnderWay) [this.#side, this.#moves] = [null, []];

    [this.#stage, this.#board, this.#found] = [stage, board, null];
    this.#proving.cancel();

    if (stage && !parseBoard(board).isLarge) {
      const giveUp = () => {
        this.#endPatience();
        if (!this.#isPlaying()) this.#showEmpty("");
      };
      this.#proving.start((signal) => this.#prove(stage, signal), giveUp);
    }
    this.#refresh({ awaitsProof: true });
  }

  /**
   * @param {Stage} stage
   * @param {AbortSignal} signal
   */
  async #prove({ board, player }, signal) {
    // Later picks do not put this off, or an old verdict would stand for a whole drag.
    this.#patience ??= setTimeout(() => {
      this.#patience = undefined;
      if (!this.#isPlaying()) this.#refresh();
    }, PATIENCE_MILLISECONDS);

    const proof = await ask("proof", { board, player }, signal);
    const end = await ask("position", { board, moves: proof.losing_line ?? [] }, signal);

    this.#endPatience();
    this.#found = { proof, end };
    this.#refresh();
  }

  #endPatience() {
    clearTimeout(this.#patience);
    this.#patience = undefined;
  }

  #switchMode() {
    this.#refresh();
    if (this.#isPlaying()) this.#listeners.onPlay();
  }

  /** @param {Mark} side */
  #restart(side) {
    [this.#side, this.#moves] = [side, []];
    this.#refresh();
  }

  #isPlaying() {
    const isAsked = parseBoard(this.#board).isLarge || this.#choices.wishes.mode === "play";
    return this.#stage !== null && isAsked;
  }

  #refresh({ awaitsProof = false } = {}) {
    const [stage, isPlaying, { isLarge }] = [
      this.#stage,
      this.#isPlaying(),
      parseBoard(this.#board),
    ];

    this.#choices.value("mode", "proof");
    this.#choices.value("search", "alone");
    this.#choices.show(!isLarge, "mode");
    this.#choices.show(isLarge, "search");

    setText("stage-title", stage?.title ?? (isLarge ? "Play any stage" : "Can it be beaten?"));
    this.#undo.hidden = this.#asX.hidden = this.#asO.hidden = !isPlaying;
    this.#open.disabled = !stage;

    if (stage && isPlaying) return this.#play(stage);

    this.#game.leave();
    setText("stage-guide", "");

    if (!stage) {
      const offer = isLarge
        ? "and play the net as it was then"
        : "and the prover tries every game against it";
      this.#showEmpty(`Pick a point of a curve, ${offer}.`);
    } else if (this.#found) {
      this.#showProof(this.#found);
    } else if (!awaitsProof) {
      this.#showEmpty("Looking for a game that beats it…");
    }
  }

  /** @param {Stage} stage */
  #play(stage) {
    const { side: beaten, losing_line } = this.#found?.proof ?? {};
    const side = this.#side ?? (beaten ? sideAfter(1, beaten) : "x");
    const script = (side !== beaten && losing_line) || undefined;

    this.#card.dataset.verdict = "playing";
    this.#game.start(
      { board: stage.board, side, script, player: () => this.#opponent(stage) },
      this.#moves,
    );
  }

  /** @param {Stage} stage */
  #opponent(stage) {
    const searches = parseBoard(stage.board).isLarge && this.#choices.wishes.search === "engine";
    return searches ? engineOf(stage) : stage.player;
  }

  /** Keeps the game that beats it in view during a game. */
  #guide() {
    const { hasOwnMoves, moves, scripted, setup } = this.#game;
    const proof = this.#found?.proof;

    this.#moves = hasOwnMoves ? moves : [];
    this.#undo.disabled = !hasOwnMoves;

    if (hasOwnMoves) {
      this.#side = setup.side;
      this.#listeners.onPlay();
    }
    if (!proof?.losing_line)
      return setText("stage-guide", proof?.unbeatable ? promiseOf(proof) : "");

    const winner = sideAfter(1, proof.side ?? "o").toUpperCase();
    const advice = !setup.script
      ? `Start as ${winner} to play it.`
      : scripted
        ? ""
        : "You have left it.";
    setText(
      "stage-guide",
      `The game that beats it: ${cellNames(setup.board, proof.losing_line)}. ${advice}`,
    );
  }

  #handOver() {
    const stage = this.#stage;
    if (!stage) return;

    const [moves, side] = [this.#isPlaying() ? this.#moves : [], this.#side ?? "x"];
    this.#listeners.onOpen({
      board: stage.board,
      moves,
      side,
      guest: stage,
      opponent: this.#opponent(stage),
    });
  }

  /** @param {string} message */
  #showEmpty(message) {
    this.#game.view.show({ position: positionAfter(this.#board || CLASSIC), isNumbered: true });
    this.#say("", "", message);
  }

  /** @param {{ proof: Proof, end: Position }} found */
  #showProof({ proof, end }) {
    this.#game.view.show({ ...end, moves: proof.losing_line ?? [], isNumbered: true });

    if (proof.unbeatable === null) {
      this.#say("", "Undecided.", "No game that beats it was found in time, and no proof either.");
    } else if (proof.unbeatable) {
      const isForX = proof.claim === "wins_as_x";

      setText("stage-seal", isForX ? "Wins as X" : "Unbeatable");
      this.#say("proved", isForX ? "It always wins as X." : "No game beats it.", promiseOf(proof));
    } else {
      const fate = end.result === "draw" ? "only draws a game that X can win" : "loses this game";
      this.#say(
        "beaten",
        "✗ Beaten.",
        `As ${proof.side?.toUpperCase()} it ${fate}. The numbers give the order.`,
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

/** @param {Proof} proof */
function promiseOf({ claim, positions }) {
  const effort = counted(positions ?? 0, "position");

  return claim === "wins_as_x"
    ? `That it wins as X is proved over ${effort}. As O it can be beaten, as any player can here.`
    : `It never loses, as X or as O: proved over ${effort}.`;
}

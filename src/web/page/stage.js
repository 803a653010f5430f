// The learner at one point of its curve: the game that beats it, or a game against it.

import { ask } from "./api.js";
import { Choices } from "./choices.js";
import { button, byId, html, setText } from "./dom.js";
import { Game, NEW_GAME } from "./game.js";
import { Latest } from "./latest.js";
import { CLASSIC, cellNames, parseBoard, positionAfter, sideAfter } from "./notation.js";
import { engineOf, engineTitle } from "./opponents.js";
import { counted } from "./words.js";

/** @import { Mark, Position, Proof } from "./api.js" */
/** @import { Story } from "./game.js" */
/** @import { Handover } from "./play.js" */
/** @typedef {{ board: string, player: string, title: string }} Stage */

/** A quicker answer replaces the last one without a flicker in between. */
const PATIENCE_MILLISECONDS = 250;

const TAKEN_OVER = "It took this game over from another stage. Start anew to test it alone.";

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
  /** @type {Story} The game in hand, once the person has moved. */
  #story = NEW_GAME;
  /** @type {number | undefined} The timer that takes the last stage's verdict away. */
  #patience;

  /** @param {{ onPlay: () => void, onOpen: (handover: Handover) => void }} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** What a reload must bring back. */
  get sitting() {
    return { wishes: this.#choices.wishes, side: this.#side, story: this.#story };
  }

  set sitting({ wishes, side, story }) {
    this.#choices.wish(wishes);
    [this.#side, this.#story] = [side, this.#stage ? story : NEW_GAME];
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
    if (!stage || !isUnderWay) [this.#side, this.#story] = [null, NEW_GAME];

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
    [this.#side, this.#story] = [side, NEW_GAME];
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
    const [player, title] = [() => this.#opponent(stage), () => this.#title(stage)];

    this.#card.dataset.verdict = "playing";
    this.#game.start({ board: stage.board, ...this.#seat(this.#side), player, title }, this.#story);
  }

  /**
   * The person's side, and the game that beats the stage from there.
   * @param {Mark | null} wanted
   */
  #seat(wanted) {
    const { side: beaten, losing_line } = this.#found?.proof ?? {};
    const side = wanted ?? (beaten ? sideAfter(1, beaten) : "x");

    return { side, script: (side !== beaten && losing_line) || undefined };
  }

  /** @param {Stage} stage */
  #title(stage) {
    return this.#opponent(stage) === stage.player ? stage.title : engineTitle(stage);
  }

  /** @param {Stage} stage */
  #opponent(stage) {
    const searches = parseBoard(stage.board).isLarge && this.#choices.wishes.search === "engine";
    return searches ? engineOf(stage) : stage.player;
  }

  /** Keeps the game that beats it in view during a game. */
  #guide() {
    const { hasOwnMoves, story, scripted, setup } = this.#game;
    const proof = this.#found?.proof;

    this.#story = hasOwnMoves ? story : NEW_GAME;
    this.#undo.disabled = !hasOwnMoves;

    if (hasOwnMoves) {
      this.#side = setup.side;
      this.#listeners.onPlay();
    }

    const movers = this.#game.moversOf(sideAfter(1, setup.side ?? "x"));
    if (movers.some((name) => name !== setup.title())) {
      return setText("stage-guide", TAKEN_OVER);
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

    const isPlaying = this.#isPlaying();
    this.#listeners.onOpen({
      board: stage.board,
      ...(isPlaying ? this.#game.story : NEW_GAME),
      ...this.#seat(isPlaying ? this.#game.setup.side : null),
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

// The Play view: the choice of board, opponent and side around a game.

import { ask } from "./api.js";
import { BoardPicker } from "./board-picker.js";
import { Choices } from "./choices.js";
import { button, byId, setText } from "./dom.js";
import { Game, NEW_GAME } from "./game.js";
import { Insight } from "./insight.js";
import { onShortcut } from "./keys.js";
import { Latest } from "./latest.js";
import { remember } from "./memory.js";
import { MOST_NUMBERED_CELLS, parseBoard } from "./notation.js";
import { PERSON, USUAL_ENGINE, opponents, scorerFor, titleOf } from "./opponents.js";
import { saveRecord } from "./records.js";
import { showThinking } from "./thinking.js";

/** @import { Catalogue, GameRecord, Mark } from "./api.js" */
/** @import { Option, Wishes } from "./choices.js" */
/** @import { Setup, Story } from "./game.js" */
/** @import { Stage } from "./stage.js" */

/**
 * All that makes a game what it is.
 * @typedef {{ wishes: Wishes, guest: Stage | null, script?: number[] }} Seating
 * @typedef {Seating & Story} Sitting
 *
 * A game that another view hands over.
 * @typedef {object} Handover
 * @property {string} board
 * @property {number[]} moves
 * @property {string[]} [movers] Who made each move, if that is known.
 * @property {Mark} side
 * @property {string} [opponent]
 * @property {Stage} [guest]
 * @property {number[]} [script] The game that beats the guest.
 */

const MOST_EARLIER_GAMES = 20;

export class PlayView {
  #choices = new Choices("play-form", () => this.#follow());
  #showsScores = byId("insight-switch", HTMLInputElement);
  #showsThinking = byId("thinking-switch", HTMLInputElement);
  #undo = button("play-undo", () => this.#takeBack());
  #review = button("play-review", () => this.#withRecord(this.#onReview));
  #save = button("play-save", () => this.#withRecord(saveRecord));
  #takers = [
    button("play-take-x", () => this.#game.take("x")),
    button("play-take-o", () => this.#game.take("o")),
  ];
  #errand = new Latest(byId("play-error", HTMLElement));
  #catalogue;
  #picker;
  #onReview;

  /** @type {Game} */
  #game = new Game({
    board: byId("play-board", HTMLElement),
    status: byId("play-status", HTMLElement),
    alert: byId("play-error", HTMLElement),
    onChange: () => this.#render(),
    showsLine: () => this.#showsThinking.checked,
  });
  #insight = new Insight(this.#game);

  /** @type {Stage | null} The learner that was brought over from the Learn view. */
  #guest = null;
  /** @type {Seating} The form as the game in hand was set up. */
  #seated = { wishes: {}, guest: null };
  /** @type {Sitting[]} The games that new ones have replaced, for Undo to bring back. */
  #earlier = [];
  /** @type {number[] | null} The moves of another view's game, if it has replaced one. */
  #handedOver = null;
  /** @type {Option[]} */
  #opponents = [];
  #opponent = "";

  /**
   * @param {Catalogue} catalogue
   * @param {(record: GameRecord) => void} onReview
   */
  constructor(catalogue, onReview) {
    this.#catalogue = catalogue;
    this.#onReview = onReview;
    this.#picker = new BoardPicker("play-picker", this.#choices, catalogue);

    const stored = remember("play", () => ({
      sitting: this.#sitting(),
      earlier: this.#earlier,
      showsScores: this.#showsScores.checked,
      showsThinking: this.#showsThinking.checked,
    }));
    this.#earlier = stored.earlier ?? [];
    this.#showsScores.checked = stored.showsScores ?? false;
    this.#showsThinking.checked = stored.showsThinking ?? true;

    for (const toggle of [this.#showsScores, this.#showsThinking]) {
      toggle.addEventListener("input", () => this.#game.draw());
    }
    button("play-new", () => this.#replace(NEW_GAME));
    onShortcut(byId("play-view", HTMLElement), (key, target) => this.#useKey(key, target));

    this.#restore(stored.sitting ?? this.#sitting());
  }

  get game() {
    return { board: this.#game.setup.board, moves: this.#game.moves };
  }

  /** @param {Handover} handover */
  takeOver({ board, moves, movers = moves.map(() => ""), side, opponent, guest, script }) {
    this.#picker.choose(board);
    this.#choices.wish({ side, opening: "free", ...(opponent && { opponent }) });

    if (guest) [this.#guest, this.#showsScores.checked] = [guest, true];

    this.#handedOver = this.#game.hasOwnMoves && !guest ? moves : null;
    this.#replace({ moves, movers }, script);
  }

  /** @returns {Sitting} */
  #sitting() {
    return { ...this.#seated, ...this.#game.story };
  }

  /** @param {Sitting} sitting */
  #restore({ wishes, guest, script, ...story }) {
    [this.#choices.wishes, this.#guest] = [{ ...wishes }, guest];
    this.#start(story, script);
  }

  /** Another opponent takes over the game in hand. Another board, side or opening starts a new one. */
  #follow() {
    const [before, after] = [this.#game.setup, this.#fitForm()];
    const keepsSide = !before.side || !after.side || before.side === after.side;
    const keepsRules = after.board === before.board && after.isSwap2 === before.isSwap2;

    if (keepsRules && keepsSide) this.#start(this.#game.story);
    else this.#replace(NEW_GAME);
  }

  /**
   * @param {Story} story
   * @param {number[]} [script]
   */
  #replace(story, script) {
    if (this.#game.hasOwnMoves) {
      this.#earlier = [...this.#earlier, this.#sitting()].slice(-MOST_EARLIER_GAMES);
    }
    this.#start(story, script);
  }

  /**
   * @param {Story} story
   * @param {number[]} [script]
   */
  #start(story, script) {
    this.#seated = { wishes: { ...this.#choices.wishes }, guest: this.#guest, script };
    this.#errand.cancel();
    this.#game.start({ ...this.#fitForm(), script }, story);
  }

  #undoBringsBack() {
    const { hasOwnMoves, moves } = this.#game;
    return this.#earlier.length > 0 && (!hasOwnMoves || moves === this.#handedOver);
  }

  #takeBack() {
    const earlier = this.#undoBringsBack() ? this.#earlier.pop() : undefined;

    if (earlier) this.#restore(earlier);
    else this.#game.undo();
  }

  /** @returns {Setup} */
  #fitForm() {
    const choices = this.#choices;
    const board = this.#picker.fit();

    this.#opponents = opponents(board, this.#catalogue, this.#guest);
    const opponent = choices.offer("opponent", this.#opponents, USUAL_ENGINE);
    this.#opponent = opponent;

    const side = choices.value("side", "x") === "x" ? "x" : "o";
    choices.value("alphabeta", "2");
    choices.value("mcts", "1000");

    choices.show(opponent !== PERSON, "side");
    choices.show(opponent === "alphabeta", "alphabeta");
    choices.show(opponent === "mcts", "mcts");

    // Two people need no help to agree on their sides.
    const offersSwap2 = opponent !== PERSON && parseBoard(board).isLarge;
    const isSwap2 = choices.value("opening", "free") === "swap2" && offersSwap2;

    choices.show(offersSwap2, "opening");
    setText("play-first", isSwap2 ? "Offer" : "X, first");
    setText("play-second", isSwap2 ? "Choose" : "O, second");

    const hasNumber = opponent === "alphabeta" || opponent === "mcts";
    const player = () => (hasNumber ? `${opponent}:${choices.number(opponent)}` : opponent);
    const title = () => titleOf(player(), this.#opponents);

    return { board, player, title, isSwap2, side: opponent === PERSON ? null : side };
  }

  #render() {
    const { setup, moves, thinking, hasOwnMoves, isOver, isChoosing } = this.#game;
    const bringsBack = this.#undoBringsBack();

    this.#errand.forgetError();
    this.#undo.disabled = !hasOwnMoves && !bringsBack;
    this.#review.disabled = this.#save.disabled = moves.length === 0;
    this.#review.hidden = this.#save.hidden = isChoosing;
    for (const taker of this.#takers) taker.hidden = !isChoosing;

    setText("play-note", bringsBack ? "Undo brings your last game back." : "");
    byId("play-digits", HTMLElement).hidden = this.#numberedCells() === 0;

    byId("thinking", HTMLElement).hidden = !this.#opponent.startsWith("engine") || isOver;
    byId("thinking-details", HTMLElement).hidden = !this.#showsThinking.checked;
    showThinking(thinking, setup.board);

    this.#insight.update(this.#showsScores.checked, scorerFor(this.#opponent, this.#opponents));
  }

  /** @param {(record: GameRecord) => void} use */
  #withRecord(use) {
    this.#errand.start(async (signal) => {
      const { question, players, story } = this.#game;
      use(await ask("record", { ...question, players, swap2: story.sides?.stones }, signal));
    });
  }

  #numberedCells() {
    const { rows, columns } = parseBoard(this.#game.setup.board);
    return rows * columns <= MOST_NUMBERED_CELLS ? rows * columns : 0;
  }

  /**
   * @param {string} key
   * @param {Element} target
   */
  #useKey(key, target) {
    if (key.startsWith("Arrow") && !target.closest(".scroll")) this.#game.view.focus();
    else if (key.toLowerCase() === "u") this.#takeBack();
    else if (key.toLowerCase() === "n") this.#replace(NEW_GAME);
    else if (!/^\d$/.test(key)) return false;
    else if (Number(key) >= 1 && Number(key) <= this.#numberedCells()) {
      // An Enter after the number then falls on a cell that is taken.
      this.#game.view.focus(Number(key));
      this.#game.play(Number(key));
    }

    return true;
  }
}

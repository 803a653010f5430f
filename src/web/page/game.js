// A game between the person and a player on the server, which also knows the rules.

import { ask, listen } from "./api.js";
import { BoardView } from "./board.js";
import { pause } from "./dom.js";
import { Latest } from "./latest.js";
import { CLASSIC, cellNames, positionAfter, sideAfter } from "./notation.js";

/** @import { Mark, Move, Position, Thought } from "./api.js" */
/** @import { Ghost } from "./cell.js" */

/**
 * @typedef {object} Setup
 * @property {string} board
 * @property {Mark | null} side The person's. With none, two people play.
 * @property {() => string} player The opponent's name. It throws if a field is wrong.
 * @property {number[]} [script] A game that the opponent keeps to, as long as the person does.
 *
 * What an engine thought of its latest turn. A slip is a move without a thought.
 * @typedef {{ side: Mark, thought?: Thought, move?: Move }} Thinking
 */

/** A reply that came at once would be hard to follow, and an engine's line takes longer to see. */
const REPLY_MILLISECONDS = 300;
const THOUGHT_MILLISECONDS = 600;

const MOST_GHOSTS = 7;

export class Game {
  /** @type {Setup} */
  setup = { board: CLASSIC, side: "x", player: () => "net" };
  /** @type {number[]} */
  moves = [];
  /** @type {Position | null} The position after the moves, once the server has judged it. */
  state = null;
  /** @type {Thinking | null} */
  thinking = null;

  #parts;
  #latest;
  #isStalled = false;
  /** @type {number[]} The person's moves that came before their turn. */
  #waiting = [];
  /** The cell of such a move that was taken in the meantime, or 0. */
  #lost = 0;

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.board
   * @param {HTMLElement} parts.status
   * @param {HTMLElement} parts.alert
   * @param {() => void} parts.onChange
   * @param {() => boolean} [parts.showsLine] Whether an engine's line is drawn while it thinks.
   */
  constructor(parts) {
    this.#parts = parts;
    this.#latest = new Latest(parts.alert);
    this.view = new BoardView(parts.board, (cell) => this.play(cell));
  }

  get hasOwnMoves() {
    return this.#lastOwnMove() >= 0;
  }

  get isOver() {
    return this.state !== null && this.state.result !== "ongoing";
  }

  get isPersonsTurn() {
    const { side } = this.setup;
    return this.state?.result === "ongoing" && (side ?? this.state.to_move) === this.state.to_move;
  }

  /** The rest of the script, or null if the game has left it. */
  get scripted() {
    const { script } = this.setup;
    const keepsToIt = script && this.moves.every((cell, turn) => cell === script[turn]);

    return keepsToIt ? script.slice(this.moves.length) : null;
  }

  /**
   * @param {Setup} setup
   * @param {number[]} moves
   */
  start(setup, moves = []) {
    [this.setup, this.thinking, this.#waiting, this.#lost] = [setup, null, [], 0];
    this.#goTo(moves);
  }

  /** Stops waiting for the opponent, and leaves the board to others. */
  leave() {
    this.#latest.cancel();
    this.state = null;
  }

  /** @param {number} cell */
  play(cell) {
    if (!this.#takesMoves() || this.moves.includes(cell) || this.#waiting.includes(cell)) return;
    this.#lost = 0;

    if (this.isPersonsTurn) return this.#goTo([...this.moves, cell]);

    this.#waiting.push(cell);
    this.draw();
  }

  /** Takes back the person's last move, and the reply to it. */
  undo() {
    if (this.#waiting.length > 0) {
      this.#waiting.pop();
      this.draw();
    } else if (this.hasOwnMoves) {
      this.start(this.setup, this.moves.slice(0, this.#lastOwnMove()));
    }
  }

  draw() {
    const { board, side } = this.setup;

    this.view.show({
      position: positionAfter(board, this.moves),
      winning_line: this.state?.winning_line,
      moves: this.moves,
      takes: this.#takesMoves() ? (side ?? sideAfter(this.moves.length)) : undefined,
      ghosts: this.#ghosts(),
    });

    const headline = this.#headline();
    if (this.#parts.status.textContent !== headline) this.#parts.status.textContent = headline;
    this.#parts.onChange();
  }

  #takesMoves() {
    return !this.#isStalled && !this.isOver;
  }

  #lastOwnMove() {
    const { side } = this.setup;
    return this.moves.findLastIndex((_, turn) => side === null || sideAfter(turn) === side);
  }

  /** @param {number[]} moves */
  #goTo(moves) {
    this.moves = moves;

    const stall = () => {
      [this.#isStalled, this.#waiting] = [true, []];
      this.draw();
    };
    this.#latest.start((signal) => this.#advance(signal), stall);
  }

  /** @param {AbortSignal} signal */
  async #advance(signal) {
    const { setup, moves } = this;

    [this.state, this.#isStalled] = [null, false];
    this.draw();
    this.state = await ask("position", { board: setup.board, moves }, signal);

    if (this.isOver) this.#waiting = [];
    const early = this.isPersonsTurn ? this.#waiting.shift() : undefined;

    if (early && !moves.includes(early)) return this.#goTo([...moves, early]);
    if (early) [this.#lost, this.#waiting] = [early, []];

    this.draw();
    if (this.isPersonsTurn || this.isOver) return;

    const cell = await this.#reply(signal);
    if (!signal.aborted) this.#goTo([...moves, cell]);
  }

  /** @param {AbortSignal} signal */
  async #reply(signal) {
    const { setup, moves } = this;
    const seed = Math.floor(Math.random() * 2 ** 32);
    const question = { board: setup.board, moves, player: setup.player(), seed };

    if (!question.player.startsWith("engine")) {
      const asked = ask("move", { ...question, prefer: this.scripted?.[0] }, signal);
      return (await Promise.all([asked, pause(REPLY_MILLISECONDS)]))[0].move;
    }

    /** @type {Thinking} */
    const thinking = { side: sideAfter(moves.length) };
    const heard = listen("think", question, signal, (thought) => {
      this.thinking = Object.assign(thinking, { thought });
      this.draw();
    });

    const [move] = await Promise.all([heard, pause(THOUGHT_MILLISECONDS)]);
    signal.throwIfAborted();
    this.thinking = { ...thinking, move };
    return move.move;
  }

  #ghosts() {
    const { thought, move } = this.thinking ?? {};
    const showsLine = thought && !move && !this.#isStalled && this.#parts.showsLine?.();

    const [line, before] = showsLine
      ? [thought.line.slice(0, MOST_GHOSTS), 0]
      : [this.scripted ?? [], this.moves.length];

    /** @type {Map<number, Ghost>} */
    const ghosts = new Map();
    line.forEach((cell, index) =>
      ghosts.set(cell, { mark: sideAfter(this.moves.length + index), turn: before + index + 1 }),
    );

    const { side } = this.setup;
    if (side) this.#waiting.forEach((cell) => ghosts.set(cell, { mark: side }));
    return ghosts;
  }

  #headline() {
    const { board, side } = this.setup;
    const [result, mover] = [this.state?.result, sideAfter(this.moves.length)];
    const letter = mover.toUpperCase();

    if (this.#isStalled) return "The game is paused";
    if (result === "draw") return "A draw";
    if (result === side) return "You win!";
    if (result === "x" || result === "o") return `${result.toUpperCase()} wins`;

    if (side === null) return `${letter} to move`;
    if (mover !== side) return `${letter} is thinking…`;

    const lost = this.#lost ? `Cell ${cellNames(board, [this.#lost])} was taken first. ` : "";
    return `${lost}Your move, as ${letter}`;
  }
}

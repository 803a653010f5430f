// A game between the person and a player on the server, which also knows the rules.

import { Latest, ask } from "./api.js";
import { BoardView } from "./board.js";
import { pause } from "./dom.js";

/** @import { Position } from "./api.js" */
/** @typedef {{ board: string, player: string, side: string }} Setup */

/** A reply that came at once would be hard to follow. */
const REPLY_MILLISECONDS = 300;

export class Game {
  /** @type {Setup} */
  setup = { board: "", player: "", side: "x" };
  /** @type {number[]} */
  moves = [];
  /** @type {Position | null} */
  state = null;

  #parts;
  #latest;
  #isOpen = false;

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.board
   * @param {HTMLElement} parts.status
   * @param {HTMLElement} parts.alert
   * @param {HTMLButtonElement} parts.undo
   * @param {() => void} [parts.onChange]
   */
  constructor(parts) {
    this.#parts = parts;
    this.#latest = new Latest(parts.alert);
    this.view = new BoardView(parts.board, (cell) => this.play(cell));

    parts.undo.addEventListener("click", () => this.undo());
  }

  /**
   * @param {Setup} setup
   * @param {number[]} moves
   */
  start(setup, moves = []) {
    this.setup = setup;
    this.#goTo(moves);
  }

  /** Stops waiting for the opponent. */
  leave() {
    this.#isOpen = false;
    this.#latest.cancel();
  }

  /** @param {number} cell */
  play(cell) {
    if (this.#isOpen && !this.moves.includes(cell)) this.#goTo([...this.moves, cell]);
  }

  /** Takes back the person's last move, and the reply to it. */
  undo() {
    const index = this.#lastOwnMove();
    if (index >= 0) this.#goTo(this.moves.slice(0, index));
  }

  #lastOwnMove() {
    const parity = this.setup.side === "x" ? 0 : 1;
    return this.moves.findLastIndex((_, index) => index % 2 === parity);
  }

  /** @param {number[]} moves */
  #goTo(moves) {
    const { board, player, side } = this.setup;
    this.moves = moves;
    this.#isOpen = false;

    this.#latest.start(async (signal) => {
      const state = await ask("position", { board, moves }, signal);
      this.#show(state);
      if (state.result !== "ongoing" || state.to_move === side) return;

      const seed = Math.floor(Math.random() * 2 ** 32);
      const reply = ask("move", { board, moves, player, seed }, signal).catch((error) => {
        if (!signal.aborted) this.#parts.status.textContent = "Your opponent cannot move";
        throw error;
      });

      const [{ move }] = await Promise.all([reply, pause(REPLY_MILLISECONDS)]);
      if (!signal.aborted) this.#goTo([...moves, move]);
    });
  }

  /** @param {Position} state */
  #show(state) {
    this.state = state;
    this.#isOpen = state.result === "ongoing" && state.to_move === this.setup.side;

    this.view.show(state, this.moves, this.#isOpen ? "open" : "closed");
    this.#parts.status.textContent = headline(state, this.setup.side);
    this.#parts.undo.disabled = this.#lastOwnMove() < 0;
    this.#parts.onChange?.();
  }
}

/**
 * @param {Position} state
 * @param {string} side The person's.
 */
function headline({ result, to_move }, side) {
  const mover = to_move.toUpperCase();

  if (result === "ongoing")
    return to_move === side ? `Your move, as ${mover}` : `${mover} is thinking…`;
  if (result === "draw") return "A draw";
  return result === side ? "You win!" : `${result.toUpperCase()} wins`;
}

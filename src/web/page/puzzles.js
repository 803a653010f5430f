// The missed wins that wait to be practised. The browser keeps them from one visit to the next.

import { ifAllowed } from "./memory.js";

/** @import { Origin } from "./notation.js" */
/** @typedef {Origin & { board: string, story: string, isSolved?: boolean }} Puzzle */

const MOST_PUZZLES = 200;

/** A queue: what has been tried goes to the back, and so comes again. */
export class Puzzles {
  /** @type {Puzzle[]} It stands in for a storage that is denied. */
  #last = [];

  /**
   * Another tab may have added some.
   * @returns {Puzzle[]}
   */
  get all() {
    return ifAllowed(() => JSON.parse(localStorage.getItem("puzzles") ?? "")) ?? this.#last;
  }

  set all(puzzles) {
    this.#last = puzzles.slice(0, MOST_PUZZLES);
    ifAllowed(() => localStorage.setItem("puzzles", JSON.stringify(this.#last)));
  }

  /** The first that is not solved, or else the first. */
  get next() {
    return this.all.find(({ isSolved }) => !isSolved) ?? this.all.at(0);
  }

  /** @param {Puzzle[]} puzzles Those that are known already stay as they are. */
  add(puzzles) {
    const { all } = this;
    this.all = [...puzzles.filter((puzzle) => !all.some((it) => isSame(it, puzzle))), ...all];
  }

  /** @param {Puzzle} puzzle */
  forget(puzzle) {
    this.all = this.all.filter((it) => !isSame(it, puzzle));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} [isSolved] Unless it stays as it was.
   */
  putBack(puzzle, isSolved) {
    const known = this.all.find((it) => isSame(it, puzzle)) ?? puzzle;

    this.forget(puzzle);
    this.all = [...this.all, { ...known, isSolved: isSolved ?? known.isSolved }];
  }
}

/**
 * @param {Puzzle} first
 * @param {Puzzle} second
 */
function isSame(first, second) {
  return (
    first.board === second.board && first.start === second.start && first.to_move === second.to_move
  );
}

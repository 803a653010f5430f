// Boards, cells and positions, written as the server and the terminal write them.

/** @import { Mark } from "./api.js" */
/** @typedef {{ start: string, to_move: Mark }} Origin A position that moves start from. */

export const CLASSIC = "3x3 k3";
export const FIVE_IN_A_ROW = "15x15 k5";

/** With a longer side, the game is five in a row. */
export const LONGEST_SMALL_SIDE = 8;

/** Larger boards have coordinates, such as d5. */
export const MOST_NUMBERED_CELLS = 9;

/** It stands for a pass in a list of cells, which count from 1. */
export const PASS = 0;

/** @param {string} board Such as `4x5 k4`, or `15x15 k5 standard`. */
export function parseBoard(board) {
  const [rows, columns, k] = (board.match(/\d+/g) ?? []).map(Number);
  const isLarge = Math.max(rows, columns) > LONGEST_SMALL_SIDE;

  return { rows, columns, k, isLarge, rule: board.split(" ")[2] ?? "freestyle" };
}

/** @param {string} board */
export function boardName(board) {
  const { rows, columns, k, rule } = parseBoard(board);
  const goal = rule === "renju" ? rule : `${rule === "standard" ? "exactly " : ""}${k} in a row`;

  return `${rows}×${columns}, ${goal}`;
}

/** @param {number} column From 0. */
export function columnName(column) {
  return String.fromCharCode("a".charCodeAt(0) + column);
}

/**
 * @param {{ rows: number, columns: number }} size
 * @param {number} cell
 */
export function cellName({ rows, columns }, cell) {
  if (cell === PASS) return "pass";
  if (rows * columns <= MOST_NUMBERED_CELLS) return String(cell);
  return `${columnName((cell - 1) % columns)}${Math.ceil(cell / columns)}`;
}

/**
 * @param {string} board
 * @param {number[]} cells
 */
export function cellNames(board, cells) {
  return cells.map((cell) => cellName(parseBoard(board), cell)).join(" ");
}

/**
 * The side that moves so many turns after `first`.
 * @param {number} turns
 * @param {Mark} first
 * @returns {Mark}
 */
export function sideAfter(turns, first = "x") {
  return (turns % 2 === 0) === (first === "x") ? "x" : "o";
}

/**
 * The rows after some moves, such as `xo./.x./...`.
 * @param {string} board
 * @param {number[]} moves
 * @param {Origin} [from] Unless it is the empty board.
 */
export function positionAfter(board, moves = [], from = undefined) {
  const { rows, columns } = parseBoard(board);
  const marks = [...(from?.start.replaceAll("/", "") ?? ".".repeat(rows * columns))];

  moves.forEach((cell, turn) => {
    if (cell !== PASS) marks[cell - 1] = sideAfter(turn, from?.to_move);
  });

  const rowAt = (/** @type {number} */ row) => marks.slice(row * columns, (row + 1) * columns);
  return Array.from({ length: rows }, (_, row) => rowAt(row).join("")).join("/");
}

/**
 * @param {string} position
 * @param {number} cell
 * @param {string} mark
 */
export function withMark(position, cell, mark) {
  let number = 0;
  return position.replace(/[^/]/g, (held) => (++number === cell ? mark : held));
}

/**
 * A name for a download, such as `15x15-k5-seed-1.csv`.
 * @param {string[]} words
 * @param {string} ending
 */
export function fileName(words, ending) {
  return `${words.join(" ").replaceAll(" ", "-")}.${ending}`;
}

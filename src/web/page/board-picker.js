// The fields that choose a board. They offer only boards that can be played.

import { byId, html } from "./dom.js";
import { LONGEST_SMALL_SIDE, boardName, parseBoard } from "./notation.js";

/** @import { Catalogue } from "./api.js" */
/** @import { Choices, Option } from "./choices.js" */

const OTHER = "other";
const LONGEST_SIDE = 20;
const LARGE_BOARDS = ["15x15 k5", "19x19 k5", "20x20 k5"];

/** @type {Option[]} */
const RULES = [
  ["freestyle", "Five or more"],
  ["standard", "Exactly five"],
  ["renju", "Renju"],
];

export class BoardPicker {
  #choices;
  /** @type {Option[]} */
  #options;

  /**
   * @param {string} id The element that gets the fields.
   * @param {Choices} choices
   * @param {Catalogue} catalogue
   * @param {Option[]} first Options that are no boards.
   */
  constructor(id, choices, { models }, first = []) {
    const small = [...new Set(models.map((model) => model.board))].sort();

    this.#choices = choices;
    this.#options = [
      ...first,
      ...listed(small, "Tic-tac-toe"),
      ...listed(LARGE_BOARDS, "Five in a row"),
      [OTHER, "Another board…"],
    ];

    byId(id, HTMLElement).append(
      field("board", "Board", ""),
      field("rows", "Rows", "narrow"),
      field("columns", "Columns", "narrow"),
      field("k", "In a row", "narrow"),
      field("rule", "What wins", "medium"),
    );
  }

  /** Brings the fields up to date, and gives the board as the server writes it: `4x5 k4`. */
  fit() {
    const choices = this.#choices;
    const picked = choices.offer("board", this.#options);
    const board = picked === OTHER ? this.#fitSizes() : picked;
    const { isLarge } = parseBoard(board);

    choices.show(picked === OTHER, "rows", "columns", "k");
    choices.show(isLarge, "rule");

    const rule = choices.offer("rule", RULES);
    return isLarge && rule !== "freestyle" ? `${board} ${rule}` : board;
  }

  /** @param {string} board */
  choose(board) {
    const { rows, columns, k, isLarge, rule } = parseBoard(board);
    const plain = `${rows}x${columns} k${k}`;

    this.#choices.wish(
      this.#options.some(([value]) => value === plain)
        ? { board: plain }
        : { board: OTHER, rows: String(rows), columns: String(columns), k: String(k) },
    );
    if (isLarge) this.#choices.wish({ rule });
  }

  #fitSizes() {
    const choices = this.#choices;
    const rows = Number(choices.offer("rows", range(1, LONGEST_SIDE), "4"));
    const columns = Number(choices.offer("columns", range(1, LONGEST_SIDE), "4"));

    const longest = Math.max(rows, columns);
    const lengths = longest > LONGEST_SMALL_SIDE ? range(5, 5) : range(1, longest);
    const nearest = Math.min(Number(choices.wishes.k ?? 3), longest);

    return `${rows}x${columns} k${choices.offer("k", lengths, String(nearest))}`;
  }
}

/**
 * @param {string} name
 * @param {string} title
 * @param {string} width
 */
function field(name, title, width) {
  return html("label", { class: width }, title, html("select", { name }));
}

/**
 * @param {string[]} boards
 * @param {string} group
 * @returns {Option[]}
 */
function listed(boards, group) {
  return boards.map((board) => [board, boardName(board), group]);
}

/**
 * @param {number} first
 * @param {number} last
 * @returns {Option[]}
 */
function range(first, last) {
  const numbers = Array.from({ length: last - first + 1 }, (_, index) => String(first + index));
  return numbers.map((number) => [number, number]);
}

// Chooses a board: one that has a built-in net, or any other.

import { html } from "./dom.js";
import { boardName } from "./words.js";

/** @import { BuiltIn } from "./api.js" */

export const CLASSIC = "3x3 k3";

const OTHER = "other";
const LONGEST_SIDE = 8;

export class BoardPicker {
  #select = html("select");
  #numbers = [4, 4, 3].map(numberSelect);
  #fields = ["Rows", "Columns", "In a row"].map((name, index) =>
    html("label", { class: "narrow", hidden: "" }, name, this.#numbers[index]),
  );

  /**
   * @param {HTMLElement} container
   * @param {BuiltIn[]} models
   */
  constructor(container, models) {
    const boards = [...new Set(models.map((model) => model.board))].sort();

    this.#select.append(...boards.map((board) => new Option(boardName(board), board)));
    this.#select.append(new Option("Another board…", OTHER));
    this.#select.addEventListener("change", () => this.#showFields());

    container.append(html("label", {}, "Board", this.#select), ...this.#fields);
  }

  /** The board as the server writes it: `4x5 k4`. */
  get value() {
    const [rows, columns, k] = this.#numbers.map((select) => select.value);
    return this.#select.value === OTHER ? `${rows}x${columns} k${k}` : this.#select.value;
  }

  set value(board) {
    const isListed = [...this.#select.options].some((option) => option.value === board);
    this.#select.value = isListed ? board : OTHER;

    board.match(/\d/g)?.forEach((digit, index) => (this.#numbers[index].value = digit));
    this.#showFields();
  }

  #showFields() {
    for (const field of this.#fields) field.hidden = this.#select.value !== OTHER;
  }
}

/** @param {number} initial */
function numberSelect(initial) {
  const select = html("select");

  for (let number = 1; number <= LONGEST_SIDE; number++) select.append(new Option(String(number)));
  select.value = String(initial);
  return select;
}

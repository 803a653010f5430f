// A board of buttons, for the mouse, the keyboard and the finger.

import { drawCell } from "./cell.js";
import { html } from "./dom.js";
import { LONGEST_SMALL_SIDE, MOST_NUMBERED_CELLS, cellName, columnName } from "./notation.js";

/** @import { Mark, Position } from "./api.js" */
/** @import { Ghost, Look, Overlay } from "./cell.js" */

/**
 * @typedef {object} Picture
 * @property {string} position
 * @property {number[]} [winning_line]
 * @property {Position["forbidden"]} [forbidden]
 * @property {number[]} [moves]
 * @property {boolean} [isNumbered] Whether each mark shows its move's number.
 * @property {Mark} [takes] The side whose moves it takes, if any.
 * @property {boolean} [isEditable] Whether a cell with a mark can be picked too.
 * @property {Map<number, Ghost>} [ghosts]
 */

const AIM_ADVICE = "Tap a cell to aim";

export class BoardView {
  #grid = html("div", { class: "board", role: "group", "aria-label": "The board" });
  #confirm = html("button", { type: "button", class: "confirm primary", hidden: "" });
  #onPick;
  #size = { rows: 0, columns: 0 };
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  /** @type {string[]} Each cell's look, as it was last drawn. */
  #drawn = [];

  /** @type {Picture} */
  #picture = { position: "" };
  /** @type {Map<number, Overlay>} */
  #overlays = new Map();
  /** A finger covers several small cells, so it aims first. 0 is no cell. */
  #aimed = 0;

  /**
   * @param {HTMLElement} frame
   * @param {(cell: number) => void} [onPick] Without it, the board is only to look at.
   */
  constructor(frame, onPick) {
    this.#onPick = onPick;
    frame.append(this.#grid);
    if (!onPick) return;

    frame.after(this.#confirm);
    this.#confirm.addEventListener("click", () => this.#pick(this.#aimed));
    this.#grid.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  /** @param {Picture} picture */
  show(picture) {
    const rows = picture.position.split("/");
    this.#resize(rows.length, rows[0].length);

    if (picture.position !== this.#picture.position) this.#overlays = new Map();

    this.#picture = picture;
    if (!this.#takes(rows.join("")[this.#aimed - 1])) this.#aimed = 0;
    this.#draw();
  }

  /** @param {Map<number, Overlay>} overlays By cell. They go when the position changes. */
  overlay(overlays) {
    this.#overlays = overlays;
    this.#draw();
  }

  /**
   * Puts the keyboard on the board.
   * @param {number} [cell] Unless it is to be where it was last.
   */
  focus(cell = 0) {
    (this.#cells[cell - 1] ?? this.#cells.find((button) => button.tabIndex === 0))?.focus();
  }

  /** @param {string | undefined} mark The one that a cell holds. */
  #takes(mark) {
    const { takes, isEditable } = this.#picture;
    return takes !== undefined && (mark === "." || isEditable === true);
  }

  #draw() {
    const marks = this.#picture.position.replaceAll("/", "");

    this.#cells.forEach((button, index) => {
      const look = this.#lookOf(index + 1, marks[index]);
      button.ariaDisabled = String(!this.#takes(look.mark));

      if (this.#drawn[index] !== JSON.stringify(look)) drawCell(button, look);
      this.#drawn[index] = JSON.stringify(look);
    });

    this.#confirm.disabled = !this.#aimed;
    this.#confirm.textContent = this.#aimed
      ? `${this.#picture.isEditable ? "Change" : "Play"} ${cellName(this.#size, this.#aimed)}`
      : AIM_ADVICE;
  }

  /**
   * @param {number} cell
   * @param {string} mark
   * @returns {Look}
   */
  #lookOf(cell, mark) {
    const { moves = [], winning_line = [], isNumbered, takes, ghosts } = this.#picture;
    const [aimed, { columns }] = [this.#aimed, this.#size];

    const isInSight =
      (cell - aimed) % columns === 0 || Math.ceil(cell / columns) === Math.ceil(aimed / columns);
    const ghost = takes && cell === aimed ? { mark: takes } : ghosts?.get(cell);

    return {
      name: cellName(this.#size, cell),
      mark,
      foul: this.#picture.forbidden?.find((it) => it.cell === cell)?.reason,
      showsName: this.#cells.length <= MOST_NUMBERED_CELLS && !isNumbered,
      turn: isNumbered ? moves.indexOf(cell) + 1 : 0,
      ...(mark === "." && { ghost, overlay: this.#overlays.get(cell) }),
      flags: {
        last: cell === moves.at(-1),
        winning: winning_line.includes(cell),
        aimed: cell === aimed,
        "in-sight": aimed > 0 && isInSight,
      },
    };
  }

  /**
   * @param {number} rows
   * @param {number} columns
   */
  #resize(rows, columns) {
    if (rows === this.#size.rows && columns === this.#size.columns) return;

    const hasCoordinates = rows * columns > MOST_NUMBERED_CELLS;
    const isDense = Math.max(rows, columns) > LONGEST_SMALL_SIDE;
    const entry = isDense ? Math.floor(rows / 2) * columns + Math.floor(columns / 2) : 0;

    this.#size = { rows, columns };
    this.#cells = Array.from({ length: rows * columns }, (_, index) => this.#makeCell(index + 1));
    [this.#drawn, this.#aimed] = [[], 0];

    if (this.#onPick) this.#cells[entry].tabIndex = 0;
    this.#confirm.hidden = !isDense;

    this.#grid.classList.toggle("dense", isDense);
    this.#grid.classList.toggle("with-coordinates", hasCoordinates);
    this.#grid.style.setProperty("--rows", String(rows));
    this.#grid.style.setProperty("--columns", String(columns));
    this.#grid.replaceChildren(...(hasCoordinates ? framed(this.#cells, columns) : this.#cells));
  }

  /** @param {number} cell */
  #makeCell(cell) {
    const button = html("button", { type: "button", tabindex: -1 });

    button.addEventListener("click", (event) => {
      if (button.ariaDisabled === "true") return;

      // The style sheet shows the button where the pointer is a finger. A key makes no clicks to count.
      const isTap = this.#confirm.offsetParent !== null && event.detail > 0;
      if (!isTap || cell === this.#aimed) return this.#pick(cell);

      this.#aimed = cell;
      this.#draw();
    });

    // The whole board is one stop for the Tab key.
    button.addEventListener("focus", () => {
      for (const other of this.#cells) other.tabIndex = other === button ? 0 : -1;
    });
    return button;
  }

  /** @param {number} cell */
  #pick(cell) {
    this.#aimed = 0;
    this.#draw();
    this.#onPick?.(cell);
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const { columns } = this.#size;
    const index = this.#cells.findIndex((button) => button === event.target);
    const column = index % columns;

    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowLeft: column > 0 ? -1 : 0,
      ArrowRight: column < columns - 1 ? 1 : 0,
      ArrowUp: -columns,
      ArrowDown: columns,
    };

    const step = steps[event.key];
    if (step === undefined || event.altKey) return;

    event.preventDefault();
    this.#cells[index + step]?.focus();
  }
}

/**
 * The cells, with letters above them and a number before each row.
 * @param {HTMLElement[]} cells
 * @param {number} columns
 */
function framed(cells, columns) {
  const label = (text = "") => html("span", { class: "coordinate", "aria-hidden": "true" }, text);

  const letters = cells.slice(0, columns).map((_, column) => label(columnName(column)));
  const rows = cells.flatMap((cell, index) =>
    index % columns === 0 ? [label(String(index / columns + 1)), cell] : [cell],
  );
  return [label(), ...letters, ...rows];
}

// A board of buttons, for the mouse and the keyboard.

import { html, svg } from "./dom.js";

/** @import { Position } from "./api.js" */

/**
 * What is laid over a free cell.
 * @typedef {object} Overlay
 * @property {number} heat From 0 to 1.
 * @property {HTMLElement[]} parts
 * @property {string} spoken The same in words.
 */

/**
 * An X or an O in a square of 100 units.
 * @param {string} mark
 */
export function markShape(mark) {
  return mark === "x"
    ? svg("path", { class: "mark x", d: "M27 27L73 73M73 27L27 73" })
    : svg("circle", { class: "mark o", cx: 50, cy: 50, r: 26 });
}

export class BoardView {
  #grid;
  #onPick;
  #columns = 0;
  #marks = "";
  /** @type {HTMLButtonElement[]} */
  #cells = [];

  /**
   * @param {HTMLElement} container
   * @param {(cell: number) => void} onPick
   */
  constructor(container, onPick) {
    this.#onPick = onPick;
    this.#grid = html("div", { class: "board", role: "group", "aria-label": "The board" });
    this.#grid.addEventListener("keydown", (event) => this.#moveFocus(event));
    container.append(this.#grid);
  }

  /**
   * @param {Pick<Position, "position" | "winning_line">} state
   * @param {number[]} moves
   * @param {"open" | "closed" | "numbered"} mode Only an open board takes moves.
   */
  show(state, moves, mode) {
    const rows = state.position.split("/");
    this.#marks = rows.join("");
    this.#resize(rows.length, rows[0].length);

    this.#cells.forEach((button, index) => {
      const [cell, mark] = [index + 1, this.#marks[index]];
      const turn = mode === "numbered" ? moves.indexOf(cell) + 1 : 0;
      const isWinning = state.winning_line.includes(cell);

      button.className = "cell";
      button.classList.toggle("winning", isWinning);
      button.classList.toggle("last", cell === moves.at(-1));
      button.ariaDisabled = String(mode !== "open" || mark !== ".");
      button.dataset.mark = mark;

      const face = html("span", { class: "face", "aria-hidden": "true" });
      if (mark !== ".") face.append(svg("svg", { viewBox: "0 0 100 100" }, markShape(mark)));
      if (turn > 0) face.append(html("b", { class: "turn" }, String(turn)));
      if (mode !== "numbered") face.append(html("span", { class: "number" }, String(cell)));

      const content = mark === "." ? "free" : mark.toUpperCase();
      const notes = `${turn > 0 ? `, move ${turn}` : ""}${isWinning ? ", in the winning line" : ""}`;
      button.replaceChildren(
        face,
        html("span", { class: "spoken" }, `Cell ${cell}, ${content}${notes}`),
      );
    });
  }

  /** @param {Map<number, Overlay>} overlays By cell. Other free cells lose theirs. */
  overlay(overlays) {
    this.#cells.forEach((button, index) => {
      if (this.#marks[index] !== ".") return;
      const overlay = overlays.get(index + 1);
      const [face, spoken] = button.children;

      button.querySelector(".overlay")?.remove();
      button.classList.toggle("heated", overlay !== undefined);
      spoken.textContent = `Cell ${index + 1}, free${overlay ? `, ${overlay.spoken}` : ""}`;

      if (overlay) {
        button.style.setProperty("--heat", `${overlay.heat * 100}%`);
        face.append(html("span", { class: "overlay" }, ...overlay.parts));
      }
    });
  }

  /** Puts the keyboard on the board, unless it is there. Tells whether it moved. */
  focus() {
    if (this.#grid.contains(document.activeElement)) return false;

    this.#cells.find((button) => button.tabIndex === 0)?.focus();
    return true;
  }

  /**
   * @param {number} rows
   * @param {number} columns
   */
  #resize(rows, columns) {
    if (columns === this.#columns && rows * columns === this.#cells.length) return;

    this.#columns = columns;
    this.#cells = Array.from({ length: rows * columns }, (_, index) => this.#makeCell(index));

    this.#grid.style.setProperty("--rows", String(rows));
    this.#grid.style.setProperty("--columns", String(columns));
    this.#grid.replaceChildren(...this.#cells);
  }

  /** @param {number} index */
  #makeCell(index) {
    const button = html("button", { type: "button", tabindex: index === 0 ? 0 : -1 });

    button.addEventListener("click", () => {
      if (button.ariaDisabled === "false") this.#onPick(index + 1);
    });

    // The whole board is one stop for the Tab key.
    button.addEventListener("focus", () => {
      for (const other of this.#cells) other.tabIndex = other === button ? 0 : -1;
    });
    return button;
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const index = this.#cells.findIndex((button) => button === event.target);
    const column = index % this.#columns;

    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowLeft: column > 0 ? -1 : 0,
      ArrowRight: column < this.#columns - 1 ? 1 : 0,
      ArrowUp: -this.#columns,
      ArrowDown: this.#columns,
    };

    const step = steps[event.key];
    if (step === undefined || event.altKey) return;

    event.preventDefault();
    this.#cells[index + step]?.focus();
  }
}

// The fields of a search. The root, the depth and k belong to one tree, and go when it does.

import { Choices } from "./choices.js";
import { byId } from "./dom.js";
import { parseBoard, positionAfter, sideAfter } from "./notation.js";

/** @import { Trace, TreeNode } from "./api.js" */
/** @import { Wishes } from "./choices.js" */
/** @typedef {() => { board: string, moves: number[] }} GameSource */

/** The values of "Start from" that are not themselves a tree. */
const [OWN, EARLIER, GAME, NODE] = ["", "earlier", "game", "node"];

const USUAL = { root: "max", depth: "", k: "3" };

/** With more free cells than this, a search to the end of the game is too long. */
const FEW_FREE_CELLS = 9;

export class SearchForm {
  #input = byId("search-input", HTMLTextAreaElement);
  #root = byId("search-root", HTMLSelectElement);
  #choices;
  #game;
  #onChange;
  /** @type {Wishes} What the person typed last, for "Your own text" to bring back. */
  #own = { ...USUAL, input: "" };
  /** @type {Wishes} What they had typed before they began to edit an example. */
  #earlier = this.#own;
  /** Whether the edit under way replaces the whole text. */
  #startsAfresh = false;

  /**
   * @param {GameSource} game
   * @param {(isTyping: boolean) => void} onChange
   */
  constructor(game, onChange) {
    this.#game = game;
    this.#onChange = onChange;
    this.#choices = new Choices(
      "search-form",
      (name) => this.#follow(name),
      () => onChange(false),
    );

    const example = byId("search-example", HTMLSelectElement).options[0].value;
    this.#choices.wish({ ...USUAL, example, input: example, algorithm: "alphabeta" });

    this.#input.addEventListener("beforeinput", () => {
      const { value, selectionStart, selectionEnd } = this.#input;
      const rest = value.slice(0, selectionStart) + value.slice(selectionEnd);

      // What was chosen beside an empty field is meant for the text to come.
      this.#startsAfresh = value.trim() !== "" && rest.trim() === "";
    });
    this.#input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      onChange(false);
    });
  }

  /** What a reload must bring back. */
  get sitting() {
    return { wishes: this.#choices.wishes, own: this.#own, earlier: this.#earlier };
  }

  set sitting({ wishes, own, earlier }) {
    this.#choices.wish(wishes);
    [this.#own, this.#earlier] = [own, earlier];
  }

  get text() {
    return this.#choices.wishes.input ?? "";
  }

  /** Brings the fields up to date. */
  fit() {
    for (const name of ["example", "input", "algorithm", "root", "depth", "k"])
      this.#choices.value(name);

    byId("search-earlier", HTMLOptionElement).hidden = !this.#earlier.input;
    this.#root.disabled = false;
    this.#choices.show(mayBePosition(this.text), "k");
  }

  /** What the fields ask. It throws if one is wrong. */
  question() {
    const { algorithm, root } = this.#choices.wishes;
    const k = mayBePosition(this.text) ? this.#choices.number("k") : null;

    return {
      input: this.text,
      algorithm,
      min: root === "min",
      depth: this.#choices.number("depth"),
      k,
    };
  }

  /**
   * A tree whose nodes are called min and max leaves no choice of the root.
   * @param {Trace} trace
   */
  showRootOf({ tree }) {
    this.#root.disabled = tree[0].side !== this.#choices.wishes.root;
    this.#root.value = tree[0].side;
  }

  /** The game may have moved on since it was taken. */
  refresh() {
    const { example, input, k } = this.#choices.wishes;
    const now = this.#gameWishes();

    if (example === GAME && (now.input !== input || now.k !== k)) this.#follow("example");
  }

  /**
   * Makes a position of a search the root of the next.
   * @param {TreeNode} node
   * @param {Trace} trace
   */
  startAt({ position, side, depth }, { max }) {
    const limit = Number(this.#choices.wishes.depth);

    this.#choices.wish({
      example: NODE,
      input: `${position} ${sideAfter(side === "max" ? 0 : 1, max)}`,
      root: side,
      depth: limit ? String(limit - depth) : "",
    });
    this.#onChange(false);
  }

  /** @param {string} name */
  #follow(name) {
    const choices = this.#choices;
    const { example } = choices.wishes;

    if (name === "example") this.#take(example);
    if (name === "input" && (this.#startsAfresh || this.text === "")) choices.wish(USUAL);

    if (example !== OWN && (name === "input" || (name === "k" && example === GAME))) {
      if (this.#own.input) this.#earlier = this.#own;
      choices.wish({ example: OWN });
    }

    const { input, root, depth, k } = choices.wishes;
    if (choices.wishes.example === OWN) this.#own = { input, root, depth, k };

    this.#startsAfresh = false;
    this.#onChange(name === "input");
  }

  /** @param {string | undefined} example */
  #take(example) {
    if (example === EARLIER) [this.#own, this.#earlier] = [this.#earlier, this.#own];

    if (example === OWN || example === EARLIER) {
      this.#choices.wish({ ...this.#own, example: OWN });
      if (this.text === "") this.#input.focus();
    } else {
      this.#choices.wish(example === GAME ? this.#gameWishes() : { ...USUAL, input: example });
    }
  }

  #gameWishes() {
    const { board, moves } = this.#game();
    const { rows, columns, k } = parseBoard(board);
    const depth = rows * columns - moves.length > FEW_FREE_CELLS ? "2" : "";

    return { ...USUAL, input: positionAfter(board, moves), k: String(k), depth };
  }
}

/** @param {string} text */
function mayBePosition(text) {
  return !/[[({［（]|^\s*$/.test(text);
}

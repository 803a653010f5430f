// The fields of a search. The root, the depth and k that an example brought go when it does.

import { Choices } from "./choices.js";
import { byId } from "./dom.js";
import { parseBoard, positionAfter, sideAfter } from "./notation.js";

/** @import { Trace, TreeNode } from "./api.js" */
/** @import { Option, Wishes } from "./choices.js" */
/** @typedef {() => { board: string, moves: number[] }} GameSource */

/** The values of "Start from" that are not themselves a tree. */
const [OWN, EARLIER, GAME, LAST_GAME, NODE] = ["", "earlier ", "game", "last game", "node"];

/** @type {Option[]} */
const EXAMPLES = [
  ["[[3,12,8],[2,4,6],[14,5,2]]", "Three moves each", "The lessons’ trees"],
  ["[[3,6],[2,8]]", "The smallest cut", "The lessons’ trees"],
  ["[[4,6],[-3,7]]", "A negative leaf", "The lessons’ trees"],
  ["A[B[D[3,5],E[6,9]],C[F[1,2],G[0,-1]]]", "Both kinds of cut", "More"],
  ["o.x/x../xoo", "A 3×3 endgame", "More"],
];

const MOST_EARLIER_TEXTS = 20;
const LONGEST_TITLE = 40;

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
  /** @type {Wishes[]} What they had typed before they edited examples, the newest first. */
  #earlier = [];
  /** @type {Wishes} The root, the depth and k, as far as the person has set them. */
  #chosen = {};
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

    const [[example]] = EXAMPLES;
    this.#choices.wish({ ...USUAL, example, input: example, algorithm: "alphabeta" });

    this.#input.addEventListener("beforeinput", () => {
      const { value, selectionStart, selectionEnd } = this.#input;
      const rest = value.slice(0, selectionStart) + value.slice(selectionEnd);

      // What was chosen beside an empty field is meant for the text to come.
      this.#startsAfresh = value.trim() !== "" && rest.trim() === "";
    });
  }

  /** What a reload must bring back. */
  get sitting() {
    return {
      wishes: this.#choices.wishes,
      own: this.#own,
      earlier: this.#earlier,
      chosen: this.#chosen,
    };
  }

  set sitting({ wishes, own, earlier, chosen }) {
    this.#choices.wish(wishes);
    [this.#own, this.#earlier, this.#chosen] = [own, earlier, chosen];
  }

  /** All that makes the search what it is. */
  get wishes() {
    const { input, root, depth, k, algorithm } = this.#choices.wishes;
    return { input, root, depth, k, algorithm };
  }

  /**
   * Takes a search from elsewhere as the person's own.
   * @param {Wishes} wishes
   */
  open(wishes) {
    this.#shelveOwn();
    this.#choices.wish({ ...USUAL, ...wishes, example: OWN });
    this.#follow("");
  }

  get text() {
    return this.#choices.wishes.input ?? "";
  }

  /** Brings the fields up to date. */
  fit() {
    this.#choices.offer("example", this.#starts());
    for (const name of ["input", "algorithm", "root", "depth", "k"]) this.#choices.value(name);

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

    if (example === GAME && !now) this.#choices.wish({ example: LAST_GAME });
    this.#choices.offer("example", this.#starts());

    if (example === GAME && now && (now.input !== input || now.k !== k)) this.#follow("example");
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
      input: `${withRowEnd(position ?? "")} ${sideAfter(side === "max" ? 0 : 1, max)}`,
      root: side,
      depth: limit ? String(limit - depth) : "",
    });
    this.#chosen = {};
    this.#onChange(false);
  }

  /** @returns {Option[]} */
  #starts() {
    const { example } = this.#choices.wishes;

    /** @type {(Option | false)[]} */
    const options = [
      ...EXAMPLES,
      this.#gameWishes() !== null && [GAME, "The game in Play", "More"],
      example === LAST_GAME && [LAST_GAME, "An earlier game", "More"],
      example === NODE && [NODE, "A node of the last search", "More"],
      [OWN, "Your own text", "More"],
    ];
    this.#earlier.forEach(({ input = "" }, index) =>
      options.push([EARLIER + index, input.slice(0, LONGEST_TITLE), "Your earlier texts"]),
    );
    return options.filter((option) => option !== false);
  }

  /** @param {string} name */
  #follow(name) {
    const choices = this.#choices;
    const { example } = choices.wishes;

    if (name === "example") this.#take(example);
    if (name in USUAL) this.#chosen[name] = choices.wishes[name];
    if (name === "input" && (this.#startsAfresh || this.text === "")) {
      choices.wish({ ...USUAL, ...this.#chosen });
    }

    if (example !== OWN && (name === "input" || (name === "k" && example === GAME))) {
      this.#shelveOwn();
      choices.wish({ example: OWN });
    }

    const { input, root, depth, k } = choices.wishes;
    if (choices.wishes.example === OWN) this.#own = { input, root, depth, k };

    this.#startsAfresh = false;
    this.#onChange(name === "input");
  }

  #shelveOwn() {
    const own = this.#own;
    const others = this.#earlier.filter(({ input }) => input !== own.input);

    if (own.input) this.#earlier = [own, ...others].slice(0, MOST_EARLIER_TEXTS);
  }

  /** @param {string | undefined} example */
  #take(example = OWN) {
    if (example.startsWith(EARLIER)) {
      const [own] = this.#earlier.splice(Number(example.slice(EARLIER.length)), 1);
      this.#shelveOwn();
      [this.#own, example] = [own, OWN];
    }
    const wishes = example === OWN ? this.#own : example === GAME ? this.#gameWishes() : null;

    this.#choices.wish({ ...USUAL, input: example, ...wishes, example });
    if (example !== OWN) this.#chosen = {};
    if (this.text === "") this.#input.focus();
  }

  /** Five in a row is too large for these searches. */
  #gameWishes() {
    const { board, moves } = this.#game();
    const { rows, columns, k, isLarge } = parseBoard(board);
    const depth = rows * columns - moves.length > FEW_FREE_CELLS ? "2" : "";
    const input = withRowEnd(positionAfter(board, moves));

    return isLarge ? null : { ...USUAL, input, k: String(k), depth };
  }
}

/**
 * Without its slash, a single row would be read as a square.
 * @param {string} position
 */
function withRowEnd(position) {
  return position.includes("/") ? position : `${position}/`;
}

/** @param {string} text */
function mayBePosition(text) {
  return !/[[({［（]|^\s*$/.test(text);
}

// The Search view: asks for a recorded search, and steps through it.

import { Latest, ask } from "./api.js";
import { byId, chosen, onShortcut } from "./dom.js";
import { TreeView } from "./tree.js";
import { count, counted } from "./words.js";

/** @import { Trace } from "./api.js" */
/** @typedef {() => { position: string, k: string }} GameSource */

/** With more free cells than this, a search to the end of the game is too long. */
const FEW_FREE_CELLS = 9;

const MOST_LISTED_LEAVES = 12;

export class SearchView {
  #form = byId("search-form", HTMLFormElement);
  #example = byId("search-example", HTMLSelectElement);
  #input = byId("search-input", HTMLTextAreaElement);
  #depth = byId("search-depth", HTMLInputElement);
  #k = byId("search-k", HTMLInputElement);
  #slider = byId("search-slider", HTMLInputElement);
  #result = byId("search-result", HTMLElement);

  #latest = new Latest(byId("search-error", HTMLElement));
  #tree = new TreeView(byId("search-tree", HTMLElement));
  #game;
  /** @type {Trace | null} */
  #trace = null;
  /** How many steps are taken. */
  #taken = 0;

  /** @param {GameSource} game */
  constructor(game) {
    this.#game = game;

    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#search();
    });
    this.#form.addEventListener("change", ({ target }) => {
      if (target === this.#example) this.#takeExample();
      else if (target !== this.#input) this.#search();
    });

    this.#input.addEventListener("input", () => {
      this.#example.value = "";
      this.#fitFields();
    });
    this.#input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.#search();
    });

    // The game may have moved on since it was taken.
    addEventListener("hashchange", () => {
      const isStale = this.#example.value === "game" && this.#input.value !== game().position;
      if (isStale && location.hash === "#search") this.#takeExample();
    });

    this.#listenForSteps();
    this.#takeExample();
  }

  #listenForSteps() {
    const moves = [
      { id: "search-first", key: "Home", by: -Infinity },
      { id: "search-back", key: "ArrowLeft", by: -1 },
      { id: "search-next", key: "ArrowRight", by: 1 },
      { id: "search-last", key: "End", by: Infinity },
    ];

    for (const { id, by } of moves) {
      byId(id, HTMLElement).addEventListener("click", () => this.#goTo(this.#taken + by));
    }
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));

    onShortcut(byId("search-view", HTMLElement), (pressed) => {
      const move = moves.find(({ key }) => key === pressed);
      if (move) this.#goTo(this.#taken + move.by);
      return move !== undefined;
    });
  }

  #takeExample() {
    const example = this.#example.value;
    if (example === "") return this.#input.focus();

    const { position, k } = example === "game" ? this.#game() : { position: example, k: "3" };
    const freeCells = position.split(".").length - 1;

    this.#input.value = position;
    this.#k.value = k;
    this.#depth.value = freeCells > FEW_FREE_CELLS ? "2" : "";
    this.#search();
  }

  #fitFields() {
    byId("search-k-field", HTMLElement).hidden = /[[({]|^\s*$/.test(this.#input.value);
  }

  #search() {
    const question = {
      input: this.#input.value,
      algorithm: chosen(this.#form, "algorithm"),
      min: byId("search-root", HTMLSelectElement).value === "min",
    };
    this.#fitFields();

    this.#latest.start(async (signal) => {
      try {
        const numbers = { depth: wholeNumber(this.#depth), k: wholeNumber(this.#k) };
        this.#trace = await ask("search", { ...question, ...numbers }, signal);
      } catch (error) {
        // The last tree would seem to be the answer.
        if (!signal.aborted) this.#result.hidden = true;
        throw error;
      }

      this.#result.hidden = false;
      this.#slider.max = String(this.#trace.steps.length);
      this.#tree.load(this.#trace);
      this.#goTo(0);
    });
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    const trace = this.#trace;
    if (!trace) return;

    const total = trace.steps.length;
    const taken = Math.max(0, Math.min(total, wanted));
    const step = taken > 0 ? trace.steps[taken - 1] : undefined;

    this.#taken = taken;
    this.#slider.value = String(taken);
    byId("search-count", HTMLElement).textContent = `Step ${count(taken)} of ${count(total)}`;

    const text = byId("search-text", HTMLElement);
    text.textContent = step?.text ?? "Press Next to start at the root.";
    text.dataset.event = step?.event ?? "";

    const summary = byId("search-summary", HTMLElement);
    summary.textContent = taken === total ? conclusion(trace) : reminder(trace);
    summary.classList.toggle("reminder", taken < total);

    this.#tree.show(taken);
  }
}

/**
 * An empty field is null.
 * @param {HTMLInputElement} field
 */
function wholeNumber(field) {
  if (!field.validity.valid) {
    const name = field.labels?.[0].textContent.trim();
    throw new Error(`${name}: give a whole number from ${field.min} to ${field.max}`);
  }
  return field.value === "" ? null : field.valueAsNumber;
}

/** @param {Trace} trace */
function reminder({ steps, max }) {
  const sides = max
    ? `MAX is ${max.toUpperCase()}: 1 is its win, 0 a draw, and -1 its loss.`
    : "MAX takes the highest value below it, and MIN the lowest.";
  const bounds = " α is the most that MAX is sure of so far, and β the least that MIN is sure of.";

  return steps[0]?.window ? sides + bounds : sides;
}

/** @param {Trace} trace */
function conclusion({ best, exact, nodes, pruned, steps, tree, max }) {
  // A large board's cells go by their coordinates.
  const cell = tree.find(({ depth, chosen: isBest }) => depth === 1 && isBest)?.name ?? best;
  const value = `The ${exact ? "value" : "estimate"} is ${steps.at(-1)?.score}`;
  const move = best === null ? "" : `, by ${max ? `cell ${cell}` : `move ${best}`}`;

  const more = pruned.length > MOST_LISTED_LEAVES ? ", …" : "";
  const leaves = `${pruned.slice(0, MOST_LISTED_LEAVES).join(", ")}${more}`;
  const skipped = pruned.length > 0 ? ` Leaves skipped: ${leaves}.` : "";

  return `${value}${move}. The search visited ${counted(nodes, "node")}.${skipped}`;
}

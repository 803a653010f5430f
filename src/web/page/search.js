// The Search view: asks for a recorded search, and steps through it.

import { BadInput, ask } from "./api.js";
import { TYPING_MILLISECONDS, byId, html, pause, setText } from "./dom.js";
import { Latest } from "./latest.js";
import { remember } from "./memory.js";
import { sideAfter } from "./notation.js";
import { SearchForm } from "./search-form.js";
import { Stepper } from "./stepper.js";
import { TreeView } from "./tree.js";
import { count, counted, withMinus } from "./words.js";

/** @import { Trace, TreeNode } from "./api.js" */
/** @import { Wishes } from "./choices.js" */
/** @import { GameSource } from "./search-form.js" */

const MOST_LISTED_LEAVES = 12;

/** How many characters an error shows on each side of the fault. */
const EXCERPT_REACH = 30;

export class SearchView {
  #result = byId("search-result", HTMLElement);
  #latest = new Latest(byId("search-error", HTMLElement));
  #stepper = new Stepper("search", "Step", () => this.#render());
  #tree = new TreeView(byId("search-tree", HTMLElement), (node, trace) =>
    this.#form.startAt(node, trace),
  );
  /** @type {SearchForm} */
  #form;
  /** @type {Trace | null} The answer to what the form says now. */
  #trace = null;

  /** @param {GameSource} game */
  constructor(game) {
    this.#form = new SearchForm(game, (isTyping) =>
      this.#search(isTyping ? TYPING_MILLISECONDS : 0),
    );

    const stored = remember("search", () => ({
      form: this.#form.sitting,
      taken: this.#stepper.taken,
    }));
    if (stored.form) this.#form.sitting = stored.form;
    this.#search(0, stored.taken);
  }

  get wishes() {
    return this.#form.wishes;
  }

  /** @param {Wishes} wishes */
  open(wishes) {
    this.#form.open(wishes);
  }

  refresh() {
    this.#form.refresh();
  }

  /**
   * @param {number} delay
   * @param {number} taken
   */
  #search(delay, taken = 0) {
    const form = this.#form;

    form.fit();
    this.#trace = null;
    this.#stepper.reset(taken);

    const search = async (/** @type {AbortSignal} */ signal) => {
      await pause(delay);
      const trace = await ask("search", form.question(), signal);

      this.#trace = trace;
      this.#result.hidden = false;
      this.#result.classList.toggle("of-game", trace.max !== undefined);
      form.showRootOf(trace);
      this.#stepper.load(trace.steps.length);
    };

    this.#latest.start(search, (error) => {
      this.#result.hidden = true;
      return error instanceof BadInput ? excerpt(form.text, error.spot) : undefined;
    });
  }

  #render() {
    const [trace, { taken }] = [this.#trace, this.#stepper];
    const step = trace?.steps[taken - 1];
    const isDone = taken === trace?.steps.length;

    const opening = trace ? "Press Next to start at the root." : "Searching…";
    const summary = !trace ? "" : isDone ? conclusion(trace) : reminder(trace);

    setText("search-text", withMinus(step?.text ?? opening));
    setText("search-summary", withMinus(summary));
    setText(
      "search-owner",
      `Values are MAX’s${trace?.max ? `, which is ${trace.max.toUpperCase()}` : ""}`,
    );
    byId("search-estimates", HTMLElement).hidden = !trace?.steps.some(
      ({ event }) => event === "estimate",
    );

    const narration = byId("search-narration", HTMLElement);
    narration.classList.toggle("alarming", step?.event === "cut");
    narration.classList.toggle("under-way", step !== undefined && !isDone);

    this.#tree.show(trace, taken);
  }
}

/**
 * The text around a fault, with the fault marked.
 * @param {string} text
 * @param {BadInput["spot"]} spot
 */
function excerpt(text, { line, column }) {
  if (!line || !column) return undefined;

  const letters = [...(text.replace(/^\uFEFF/, "").split("\n")[line - 1] ?? "")];
  const [start, end] = [Math.max(0, column - 1 - EXCERPT_REACH), column + EXCERPT_REACH];

  return html(
    "code",
    {},
    `${start > 0 ? "…" : ""}${letters.slice(start, column - 1).join("")}`,
    html("mark", {}, letters[column - 1] ?? " "),
    `${letters.slice(column, end).join("")}${end < letters.length ? "…" : ""}`,
  );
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
function conclusion(trace) {
  const { best, exact, nodes, pruned, steps, tree, max } = trace;
  const score = steps.at(-1)?.score;
  const owner = max ? `${max.toUpperCase()}, as MAX,` : "MAX";
  const value = `The ${exact ? "value" : "estimate"} for ${owner} is ${score}`;

  // A large board's cells go by their coordinates.
  const cell = tree.find(({ depth, chosen }) => depth === 1 && chosen)?.name ?? best;
  const move = best === null ? "" : `, by ${max ? `cell ${cell}` : `move ${best}`}`;

  const winner = sideAfter(score === "1" ? 0 : 1, max).toUpperCase();
  const outcome = max && exact ? `: ${score === "0" ? "a draw" : `${winner} wins`}` : "";

  const more = pruned.length > MOST_LISTED_LEAVES ? ", …" : "";
  const leaves = `${pruned.slice(0, MOST_LISTED_LEAVES).join(", ")}${more}`;
  const skipped = pruned.length > 0 ? ` Leaves skipped: ${leaves}.` : "";

  const effort = `The search visited ${counted(nodes, "node")}.${skipped}`;
  return `${value}${move}${outcome}. ${ties(trace)}${effort}`;
}

/**
 * The star goes to the first of equal moves, even if a later one wins at once.
 * @param {Trace} trace
 */
function ties({ steps, tree, max }) {
  const scores = new Map(steps.map(({ id, score }) => [id, score]));
  const equals = tree.filter(
    ({ depth, chosen }, id) => depth === 1 && !chosen && scores.get(id) === scores.get(0),
  );
  if (equals.length === 0) return "";

  const name = (/** @type {TreeNode} */ node) =>
    max ? `cell ${node.name}` : `move ${node.action}`;
  const win = max && equals.find(({ terminal, utility }) => terminal && utility !== 0);
  const more = equals.length > 1 ? ` and ${count(equals.length - 1)} more` : "";

  const other = win ? `${name(win)} (a win at once)` : name(equals[0]);
  return `It ties with ${other}${more}: the ★ goes to the first. `;
}

// Buttons, a slider and keys that go through a row of steps.

import { byId, html } from "./dom.js";
import { onShortcut } from "./keys.js";
import { count } from "./words.js";

export const LAST_STEP = Number.MAX_SAFE_INTEGER;

const MOVES = [
  { title: "Start", key: "Home", by: -LAST_STEP },
  { title: "← Back", key: "ArrowLeft", by: -1 },
  { title: "Next →", key: "ArrowRight", by: 1 },
  { title: "End", key: "End", by: LAST_STEP },
];

export class Stepper {
  /** How many steps are taken. Those taken while the steps are awaited count once they come. */
  taken = 0;

  /** @type {number | null} */
  #total = null;
  #slider = html("input", { type: "range", min: 0, max: 0 });
  #count;
  #noun;
  #onStep;

  /**
   * @param {string} view Such as `search`.
   * @param {string} noun
   * @param {() => void} onStep
   */
  constructor(view, noun, onStep) {
    this.#count = html("span", { id: `${view}-count` });
    this.#noun = noun;
    this.#onStep = onStep;

    const buttons = MOVES.map(({ title, by }) => {
      const button = html("button", { type: "button", class: by === 1 ? "primary" : "" }, title);
      button.addEventListener("click", () => this.goTo(this.taken + by));
      return button;
    });
    byId(`${view}-stepper`, HTMLElement).append(
      html("div", { class: "buttons" }, ...buttons),
      html("label", { class: "slider" }, this.#count, this.#slider),
    );

    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    onShortcut(byId(`${view}-view`, HTMLElement), (pressed) => {
      const move = MOVES.find(({ key }) => key === pressed);
      if (move) this.goTo(this.taken + move.by);
      return move !== undefined;
    });
  }

  /** @param {number} taken Where to start once the new steps are there. */
  reset(taken) {
    this.#total = null;
    this.goTo(taken);
  }

  /** @param {number} total */
  load(total) {
    this.#total = total;
    this.goTo(this.taken);
  }

  /** @param {number} wanted */
  goTo(wanted) {
    const total = this.#total;
    this.taken = Math.max(0, Math.min(total ?? LAST_STEP, wanted));

    this.#slider.disabled = total === null;
    this.#slider.max = String(total ?? 0);
    this.#slider.value = String(this.taken);

    const place = total === null ? "…" : `${count(this.taken)} of ${count(total)}`;
    this.#count.textContent = `${this.#noun} ${place}`;
    this.#onStep();
  }
}

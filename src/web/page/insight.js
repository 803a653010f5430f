// What the net and minimax think of each move: a heat map on the board, and a table.

import { Latest, ask } from "./api.js";
import { byId, html } from "./dom.js";
import { decimal, LEARNERS } from "./words.js";

/** @import { Scores, Value, Verdict } from "./api.js" */
/** @import { Game } from "./game.js" */
/** @typedef {{ player: string, title: string }} Scorer */

const SIGNS = { win: "▲", draw: "=", loss: "▼" };

const INVITATION =
  "The net gives each free cell a score, and plays the highest. Minimax knows where each move " +
  "leads with perfect play. A score has four parts:";

export class Insight {
  #switch = byId("insight-switch", HTMLInputElement);
  #note = byId("insight-note", HTMLElement);
  #details = byId("insight-details", HTMLElement);
  #glossary = byId("insight-glossary", HTMLElement);
  #rows = byId("insight-rows", HTMLElement);
  #latest = new Latest(byId("page-error", HTMLElement));
  #game;
  #scorer;

  /**
   * @param {Game} game
   * @param {() => Scorer | undefined} scorer
   */
  constructor(game, scorer) {
    this.#game = game;
    this.#scorer = scorer;
    this.#switch.addEventListener("change", () => this.update());
  }

  switchOn() {
    this.#switch.checked = true;
  }

  update() {
    const { state, moves, setup, view } = this.#game;

    if (!this.#switch.checked || state?.result !== "ongoing") {
      this.#latest.cancel();
      view.overlay(new Map());
      this.#details.hidden = true;
      this.#glossary.hidden = false;
      this.#note.textContent = this.#switch.checked
        ? "The game is over: undo a move to see its scores. A score has four parts:"
        : INVITATION;
      return;
    }

    this.#latest.start(async (signal) => {
      const [question, scorer] = [{ board: setup.board, moves }, this.#scorer()];
      const mover = state.to_move.toUpperCase();
      const lead = scorer
        ? `${scorer.title} scores ${mover}’s moves. The parts add up, before rounding.`
        : "No net is built in for this board: train one under Learn.";

      // The scores come at once, and the verdict may take seconds.
      const scores =
        scorer && (await ask("scores", { ...question, player: scorer.player }, signal));
      this.#note.textContent = lead;
      this.#show(scores, undefined);

      const verdict = await ask("verdict", question, signal);
      this.#show(scores, verdict);

      if (verdict.moves.some((move) => move.value === null)) {
        this.#note.append(" A ? marks a move that minimax could not search to the end in time.");
      }
    });
  }

  /**
   * @param {Scores | undefined} scores
   * @param {Verdict | undefined} verdict
   */
  #show(scores, verdict) {
    const ranked = scores?.scores.toSorted((first, second) => second.total - first.total) ?? [];
    const [highest, lowest] = [ranked.at(0)?.total ?? 0, ranked.at(-1)?.total ?? 0];
    const cells = (scores ? ranked : (verdict?.moves ?? [])).map(({ cell }) => cell);

    const overlays = new Map();
    this.#rows.replaceChildren();

    cells.forEach((cell, rank) => {
      const score = ranked.at(rank);
      const value = verdict?.moves.find((move) => move.cell === cell)?.value;
      const isChoice = scores?.choices.includes(cell) ?? false;
      const star = isChoice ? "★" : "";

      const numbers = [score?.win, score?.block, score?.position, score?.hidden, score?.total];
      const texts = numbers.map((number) => (number === undefined ? "" : decimal(number)));
      const total = texts[4];

      this.#rows.append(
        html(
          "tr",
          { class: isChoice ? "choice" : "" },
          html("th", { scope: "row" }, `${cell} ${star}`),
          ...texts.map((text) => html("td", { class: text === "0.0" ? "nothing" : "" }, text)),
          html("td", {}, badge(value)),
        ),
      );

      const spoken = [total && `score ${total}`, star && "the net’s choice", value && `a ${value}`];
      overlays.set(cell, {
        heat: score ? (score.total - lowest + 1e-4) / (highest - lowest + 1e-4) : 0,
        parts: [html("span", { class: "star" }, star), html("b", {}, total), badge(value)],
        spoken: spoken.filter(Boolean).join(", "),
      });
    });

    byId("insight-learned", HTMLElement).textContent =
      LEARNERS[scores?.learner ?? "perceptron"].learned;
    this.#details.hidden = false;
    this.#glossary.hidden = true;
    this.#game.view.overlay(overlays);
  }
}

/** @param {Value | null | undefined} value Null if it is out of reach, undefined while it is sought. */
function badge(value) {
  if (!value) return html("span", { class: "verdict" }, value === null ? "?" : "…");
  return html("span", { class: `verdict ${value}` }, SIGNS[value], html("span", {}, ` ${value}`));
}

// What the net and perfect play think of each move: a heat map on the board, and a table.

import { ask } from "./api.js";
import { badge } from "./cell.js";
import { byId, html, setText } from "./dom.js";
import { Latest } from "./latest.js";
import { cellNames, parseBoard, sideAfter } from "./notation.js";
import { decimal, LEARNERS } from "./words.js";

/** @import { Scores, Verdict } from "./api.js" */
/** @import { Overlay } from "./cell.js" */
/** @import { Game } from "./game.js" */
/** @typedef {{ player: string, title: string }} Scorer */

const INVITATION = "The net gives each free cell a score, and alone it plays the highest.";

/** In five in a row, most cells are far from the game. Heat halves with each such fall in score. */
const HALVING_SCORE = 2.5;
const MOST_LARGE_ROWS = 12;

export class Insight {
  #details = byId("insight-details", HTMLElement);
  #glossary = byId("insight-glossary", HTMLElement);
  #rows = byId("insight-rows", HTMLElement);
  #latest = new Latest(byId("insight-error", HTMLElement));
  #game;
  /** What the scores on show are about. */
  #subject = "";

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /**
   * @param {boolean} isOn
   * @param {Scorer | undefined} scorer
   */
  update(isOn, scorer) {
    const { state, moves, setup, view, isOver, isPersonsTurn } = this.#game;
    const subject = JSON.stringify([
      isOn,
      scorer,
      setup.board,
      moves,
      state?.result,
      isPersonsTurn,
    ]);

    if (subject === this.#subject) return;
    this.#subject = subject;

    this.#latest.cancel();
    this.#rows.replaceChildren();
    view.overlay(new Map());

    this.#details.hidden = !isOn || isOver;
    this.#glossary.hidden = !this.#details.hidden;

    if (this.#details.hidden) {
      const lead = isOn ? "The game is over: undo a move to see its scores." : INVITATION;
      setText("insight-note", `${lead} A score has four parts:`);
    } else {
      setText("insight-note", "Scoring the moves…");
      const giveUp = () => setText("insight-note", "");
      if (state) this.#latest.start((signal) => this.#fetch(scorer, signal), giveUp);
    }
  }

  /**
   * @param {Scorer | undefined} scorer
   * @param {AbortSignal} signal
   */
  async #fetch(scorer, signal) {
    const { moves, setup, isPersonsTurn } = this.#game;
    const question = { ...this.#game.question, player: scorer?.player };
    const [mover, { isLarge }] = [sideAfter(moves.length), parseBoard(setup.board)];

    const lead = scorer
      ? `${scorer.title} scores ${mover.toUpperCase()}’s moves. The parts add up, before rounding.`
      : "No net is built in for this board: train one under Learn.";

    // The scores come at once, and the verdict may take seconds.
    const scores = scorer && (await ask("scores", question, signal));
    setText("insight-note", lead);
    this.#show(scores, undefined);

    // The prover would take time from a thinking engine.
    if (isLarge && !isPersonsTurn) return;

    const verdict = await ask("verdict", question, signal);
    this.#show(scores, verdict);
    setText("insight-note", `${lead} ${remarkOn(verdict, setup.board, moves.length)}`);
  }

  /**
   * @param {Scores | undefined} scores
   * @param {Verdict | undefined} verdict
   */
  #show(scores, verdict) {
    const { setup, view } = this.#game;
    const { isLarge } = parseBoard(setup.board);

    const ranked = scores?.scores.toSorted((first, second) => second.total - first.total) ?? [];
    const [highest, lowest] = [ranked.at(0)?.total ?? 0, ranked.at(-1)?.total ?? 0];
    const cells = (scores ? ranked : (verdict?.moves ?? [])).map(({ cell }) => cell);
    const values = new Map(verdict?.moves.map(({ cell, value }) => [cell, value]));

    const heatOf = (/** @type {number} */ total) =>
      isLarge
        ? 2 ** ((total - highest) / HALVING_SCORE)
        : (total - lowest + 1e-4) / (highest - lowest + 1e-4);

    /** @type {Map<number, Overlay>} */
    const overlays = new Map();
    this.#rows.replaceChildren();

    cells.forEach((cell, rank) => {
      const score = ranked.at(rank);
      const value = verdict ? (values.get(cell) ?? null) : "sought";
      const isChoice = scores?.choices.includes(cell) ?? false;

      overlays.set(cell, {
        heat: score ? heatOf(score.total) : 0,
        score: score?.total,
        star: isChoice ? "the highest score" : undefined,
        value: isLarge && value !== "win" ? undefined : value,
      });
      if (isLarge && rank >= MOST_LARGE_ROWS && value !== "win") return;

      const numbers = [score?.win, score?.block, score?.position, score?.hidden, score?.total];
      const texts = numbers.map((number) => (number === undefined ? "" : decimal(number)));

      this.#rows.append(
        html(
          "tr",
          { class: isChoice ? "choice" : "" },
          html("th", { scope: "row" }, `${cellNames(setup.board, [cell])} ${isChoice ? "★" : ""}`),
          ...texts.map((text) => html("td", { class: text === "0.0" ? "nothing" : "" }, text)),
          html("td", {}, badge(value)),
        ),
      );
    });

    setText("insight-learned", LEARNERS[scores?.learner ?? "perceptron"].learned);
    setText("insight-judge", isLarge ? "Proved" : "Minimax");
    view.overlay(overlays);
  }
}

/**
 * @param {Verdict} verdict
 * @param {string} board
 * @param {number} turns
 */
function remarkOn({ moves }, board, turns) {
  const isUndecided = moves.some(({ value }) => value === null);

  if (!parseBoard(board).isLarge) {
    return isUndecided ? "A ? marks a move that minimax could not search to the end in time." : "";
  }

  const [mover, other] = [turns, turns + 1].map((turn) => sideAfter(turn).toUpperCase());
  const win = moves.find(({ value }) => value === "win");

  if (win) return `${mover} has a proved win, by ${cellNames(board, [win.cell])}.`;
  return isUndecided ? "No win was proved for either side." : `${other} has a proved win.`;
}

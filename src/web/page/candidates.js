// The best moves of a position, as a list of lines and as labels on the board.

import { SIGNS, badge } from "./cell.js";
import { html } from "./dom.js";
import { cellNames, sideAfter } from "./notation.js";
import { counted, hundredths } from "./words.js";

/** @import { Candidate, Comparison, Mark } from "./api.js" */
/** @import { Overlay } from "./cell.js" */

/**
 * Where lines start from, and what to do with the part of one that is picked.
 * @typedef {{ board: string, mover: Mark, follow: (moves: number[]) => void }} Outset
 */

const MOST_LISTED_MOVES = 12;

/** @param {Candidate[]} candidates */
export function overlaysOf(candidates) {
  /** @type {Map<number, Overlay>} */
  const overlays = new Map();

  candidates.forEach(({ move, value, win_chance }, rank) => {
    const chance = win_chance === null ? null : hundredths(win_chance);
    const short = value ? SIGNS[value] : String(chance ?? "?");
    const worth = value ? `a proved ${value}` : chance ? `about ${chance}%` : "undecided";

    overlays.set(move, {
      heat: 1 / (1 + rank),
      label: { short, spoken: `choice ${rank + 1}, ${worth}` },
    });
  });
  return overlays;
}

/**
 * A button for each move, which plays the line up to there.
 * @param {number[]} line
 * @param {Outset} outset
 */
export function moveButtons(line, { board, mover, follow }) {
  return line.map((cell, turn) => {
    const side = sideAfter(turn, mover);
    const button = html("button", { type: "button", class: side }, cellNames(board, [cell]));

    button.addEventListener("click", () => follow(line.slice(0, turn + 1)));
    return button;
  });
}

/**
 * @param {Candidate} candidate
 * @param {Outset} outset
 */
export function candidateRow({ value, win_chance, line }, outset) {
  const worth = value || win_chance === null ? badge(value) : `≈ ${hundredths(win_chance)}%`;
  const moves = moveButtons(line.slice(0, MOST_LISTED_MOVES), outset);

  return html("li", {}, html("b", {}, worth), html("span", {}, ...moves));
}

/**
 * What the other side is about to do, which moves stop it, and how the others lose.
 * @param {Comparison} comparison
 * @param {Outset} outset
 * @param {boolean} isOpen Whether the losing moves are listed at once.
 */
export function threatParts({ threat }, outset, isOpen) {
  if (!threat) return [];

  const { line, defences, losing } = threat;
  const attacker = sideAfter(1, outset.mover).toUpperCase();
  const names = cellNames(
    outset.board,
    defences.map(({ move }) => move),
  );
  const answer = names ? `No loss was found after ${names}.` : "No defence was found.";

  const warning = `${attacker} threatens to win by ${cellNames(outset.board, line)}. ${answer}`;
  const list = html("ol", { class: "lines" });
  const details = html(
    "details",
    {},
    html("summary", {}, `${counted(losing.length, "losing move")}`),
    list,
  );

  const fill = () =>
    list.replaceChildren(...losing.map((candidate) => candidateRow(candidate, outset)));
  details.toggleAttribute("open", isOpen);
  if (isOpen) fill();
  else details.addEventListener("toggle", fill, { once: true });

  return [html("p", { class: "threat" }, warning), details];
}

// What the engine thinks: its win chance and its line.

import { byId, setText } from "./dom.js";
import { cellNames, sideAfter } from "./notation.js";
import { counted, roughly } from "./words.js";

/** @import { Thinking } from "./game.js" */

const MOST_LISTED_MOVES = 12;

/**
 * @param {Thinking | null} thinking
 * @param {string} board
 */
export function showThinking(thinking, board) {
  const { thought, move, side } = thinking ?? {};
  const [headline, basis] = inWords(thinking);

  setText("thinking-headline", headline);
  setText("thinking-basis", basis);

  const line = cellNames(board, thought?.line.slice(0, MOST_LISTED_MOVES) ?? []);
  setText("thinking-line", line && `Its line: ${line}`);

  const chance = move?.value ? Number(move.value === "win") : (thought?.win_chance ?? 0.5);
  const bar = byId("thinking-bar", HTMLElement);

  bar.style.setProperty("--share", `${100 * (side === "x" ? chance : 1 - chance)}%`);
  bar.classList.toggle("idle", !thought);
}

/** @param {Thinking | null} thinking */
function inWords(thinking) {
  if (!thinking) return ["The engine is waiting", "Its next turn shows its win chance and line."];

  const { side, thought, move } = thinking;
  if (!thought) return ["A slip", "At this level, the engine makes some moves without a search."];

  const isAhead = move?.value ? move.value === "win" : thought.win_chance > 0.5;
  const leader = sideAfter(isAhead ? 0 : 1, side).toUpperCase();
  const estimate = `The engine’s estimate, after ${counted(thought.nodes, "position")}.`;

  if (move?.value) return [`${leader} has a proved win`, "Every defence was covered."];
  if (thought.moves_to_five) {
    return [`${leader} seems to win within ${counted(thought.moves_to_five, "move")}`, estimate];
  }
  return [`${side.toUpperCase()}’s win chance: ${roughly(thought.win_chance)}`, estimate];
}

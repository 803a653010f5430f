// One node of a drawn search, in the drawing's own units.

import { markShape } from "./board.js";
import { svg } from "./dom.js";
import { count } from "./words.js";

/** @import { Step, TreeNode } from "./api.js" */

const PILL_HEIGHT = 34;
const BOARD_GAP = 5;
const LETTER_WIDTH = 10;
const WINDOW_WIDTH = 104;
const LONGEST_NAME = 16;

/** A node without a name of its own is called by the moves that lead to it, such as 2→1. */
const PATH = /^(root|[\d→…]+)$/;

/**
 * A node's size, wide enough for all that it will ever show.
 * @param {TreeNode} node
 * @param {Step[]} steps Its own.
 */
export function measure(node, steps) {
  const rows = node.position?.split("/") ?? [];
  const cell = rows.length > 0 ? Math.max(11, 54 / Math.max(rows.length, rows[0].length)) : 0;
  const boardWidth = rows.length > 0 ? cell * rows[0].length + BOARD_GAP : 0;

  const letters = Math.max(
    String(node.utility ?? "").length,
    ...steps.map((step) => step.score?.length ?? 0),
  );
  const pill = Math.max(PILL_HEIGHT, LETTER_WIDTH * letters + (node.terminal ? 14 : 34));

  const windows = steps.map(({ window, cut }) => (cut ? cut.length + 5 : (window?.length ?? 0)));
  const notes = Math.max(...windows, shortName(node).length, foldNote(node).length) * 7.5;
  const room = Math.max(
    boardWidth + pill + (boardWidth > 0 ? 20 : 8),
    notes + 8,
    windows.some(Boolean) ? WINDOW_WIDTH : 0,
  );

  const height = Math.max(cell * rows.length, PILL_HEIGHT);
  return { rows, cell, boardWidth, pill, room, height, hasWindow: windows.some(Boolean) };
}

/** @typedef {ReturnType<typeof measure> & { x: number, y: number }} Place */

/** One node on the screen, with the edge that leads to it. */
export class Sprite {
  #node;
  #value;
  #window;

  /**
   * @param {TreeNode} node
   * @param {Place} place
   * @param {Place | null} parent
   */
  constructor(node, place, parent) {
    const { x, y, pill, height, boardWidth } = place;
    const box = {
      x: (boardWidth - pill) / 2,
      y: (height - PILL_HEIGHT) / 2,
      width: pill,
      height: PILL_HEIGHT,
    };

    this.#node = node;
    this.#value = svg("text", { class: "value", x: boardWidth / 2, y: height / 2 });
    this.#window = svg("text", { class: "window", y: height + 12 });

    this.edge = svg("path", { d: parent ? bend(parent, place) : "" });
    this.body = svg(
      "g",
      { transform: `translate(${x} ${y})` },
      svg("title", {}, node.name),
      svg("text", { class: PATH.test(node.name) ? "name path" : "name", y: -9 }, shortName(node)),
      ...(node.position ? [littleBoard(place, node.action)] : []),
      svg("rect", { class: "pill", rx: node.terminal ? 5 : PILL_HEIGHT / 2, ...box }),
      this.#value,
      this.#window,
      svg("text", { class: "folded", y: height + (place.hasWindow ? 28 : 12) }, foldNote(node)),
    );
  }

  /**
   * @param {Step | undefined} step The last one at this node.
   * @param {string | undefined} cut
   * @param {Record<string, boolean>} flags
   */
  show(step, cut, flags) {
    const { side, terminal, utility, position } = this.#node;
    const state = Object.keys(flags).filter((flag) => flags[flag]);
    if (step) state.push("seen");
    if (cut) state.push("cut");

    this.edge.setAttribute("class", ["edge", ...state].join(" "));
    this.body.setAttribute("class", ["node", terminal ? "leaf" : side, ...state].join(" "));

    // A written leaf shows its number from the start, as it does in a textbook.
    const known = step?.score ?? (position ? "" : String(utility ?? ""));
    const sign = terminal ? "" : side === "max" ? "▲" : "▼";

    this.#value.replaceChildren(svg("tspan", {}, sign), sign && known ? ` ${known}` : known);
    this.#window.textContent = cut ? `cut: ${cut}` : (step?.window ?? "");
  }
}

/**
 * An edge starts below the parent's α and β, and ends above the child's name.
 * @param {Place} from
 * @param {Place} to
 */
function bend(from, to) {
  const [start, end] = [from.y + from.height + (from.hasWindow ? 22 : 0), to.y - 18];
  const middle = (start + end) / 2;

  return `M${from.x} ${start}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${end}`;
}

/**
 * @param {Place} place
 * @param {number | null} played The cell of the move that led here.
 */
function littleBoard({ rows, cell, boardWidth, pill }, played) {
  const columns = rows[0].length;
  const board = svg("g", {
    class: "little",
    transform: `translate(${-(boardWidth + pill) / 2}) scale(${cell / 100})`,
  });

  // A path for all the lines keeps a tree of large boards light.
  const across = rows.map((_, row) => `M0 ${row * 100}h${columns * 100}`);
  const down = [...rows[0]].map((_, column) => `M${column * 100} 0v${rows.length * 100}`);
  board.append(
    svg("rect", { width: columns * 100, height: rows.length * 100 }),
    svg("path", { class: "lines", d: [...across, ...down].join("") }),
  );

  [...rows.join("")].forEach((mark, index) => {
    if (mark === ".") return;
    const square = svg("g", {
      transform: `translate(${(index % columns) * 100} ${Math.floor(index / columns) * 100})`,
    });

    if (index + 1 === played)
      square.append(svg("rect", { class: "played", width: 100, height: 100 }));
    square.append(markShape(mark));
    board.append(square);
  });
  return board;
}

/** @param {TreeNode} node */
function shortName({ name }) {
  const letters = [...name];
  if (letters.length <= LONGEST_NAME) return name;

  const [start, end] = [letters.slice(0, LONGEST_NAME - 1), letters.slice(1 - LONGEST_NAME)];
  return PATH.test(name) ? `…${end.join("")}` : `${start.join("")}…`;
}

/** @param {TreeNode} node */
function foldNote({ folded }) {
  return folded > 0 ? `+${count(folded)} below` : "";
}

// One node of a drawn search, in the drawing's own units.

import { markShape } from "./cell.js";
import { svg } from "./dom.js";
import { count, withMinus } from "./words.js";

/** @import { Step, TreeNode } from "./api.js" */
/** @import { Spot } from "./tree-layout.js" */

/**
 * A node with what the trace says of it.
 * @typedef {TreeNode & { steps: Step[], isEstimate: boolean }} Entry
 *
 * How much of a node is drawn. In a folded tree, only the current path shows α and β, and a
 * position with many siblings shows only its name and value.
 * @typedef {"whole" | "folded" | "crowded"} Detail
 *
 * @typedef {object} Look
 * @property {Step} [step] The last one at this node.
 * @property {string} caption Its α and β, or its cut.
 * @property {number} captionScale
 * @property {string} handle What its button says, if it has one.
 * @property {boolean} isBest
 */

const PILL_HEIGHT = 34;
const SMALL_PILL_HEIGHT = 22;
const BOARD_GAP = 5;
const LETTER_WIDTH = 10;
const SMALL_LETTER_WIDTH = 7.5;
const WINDOW_WIDTH = 104;
const LONGEST_NAME = 16;

/** A node without a name of its own is called by the moves that lead to it, such as 2→1. */
const PATH = /^(root|\d+|.*→[a-z]?\d+)$/;

/**
 * A node's size, wide enough for all that it will ever show.
 * @param {Entry} node
 * @param {Detail} detail
 */
export function measure(node, detail) {
  const isSmall = detail === "crowded";
  const rows = (!isSmall && node.position?.split("/")) || [];
  const cell = rows.length > 0 ? Math.max(11, 54 / Math.max(rows.length, rows[0].length)) : 0;
  const boardWidth = rows.length > 0 ? cell * rows[0].length + BOARD_GAP : 0;

  const letters = Math.max(...[undefined, ...node.steps].map((step) => valueOf(node, step).length));
  const text = isSmall ? SMALL_LETTER_WIDTH * letters : LETTER_WIDTH * letters;
  const pill = Math.max(PILL_HEIGHT, text + (node.terminal || isSmall ? 14 : 38));

  const name = shortName(node, detail);
  const windows = detail === "whole" ? node.steps.map((step) => captionOf(step).length) : [];
  const notes =
    Math.max(...windows, name.length, isSmall ? 0 : foldNote(node).length) * SMALL_LETTER_WIDTH;

  const hasWindow = windows.some(Boolean);
  const room = Math.max(
    boardWidth + pill + (boardWidth > 0 ? 16 : 8),
    notes + 8,
    hasWindow ? WINDOW_WIDTH : 0,
  );
  const height = isSmall ? SMALL_PILL_HEIGHT : Math.max(cell * rows.length, PILL_HEIGHT);

  return { rows, cell, boardWidth, pill, room, height, name, hasWindow, isSmall };
}

/** @typedef {ReturnType<typeof measure> & Spot} Place */

/** @param {Step | undefined} step */
export function captionOf(step) {
  return withMinus(step?.cut ? `cut: ${step.cut}` : (step?.window ?? ""));
}

/** @param {TreeNode} node */
export function foldNote({ folded }) {
  return folded > 0 ? `${count(folded)} below` : "";
}

/**
 * @param {Entry} node
 * @param {Place} place
 * @param {Look} look
 * @param {number} width The drawing's.
 */
export function drawNode(node, place, look, width) {
  const { step, caption, captionScale, handle, isBest } = look;
  const { x, y, pill, height, boardWidth, name, isSmall } = place;
  const pillHeight = Math.min(height, PILL_HEIGHT);
  const box = {
    x: (boardWidth - pill) / 2,
    y: (height - pillHeight) / 2,
    width: pill,
    height: pillHeight,
  };

  const value = valueOf(node, step);
  const sign = node.terminal || isSmall ? "" : node.side === "max" ? "▲" : "▼";
  const nameClass = PATH.test(node.name) && !isBest ? "name path" : "name";

  const body = svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("title", {}, node.name),
    svg("rect", {
      class: "reach",
      rx: 10,
      x: -place.room / 2,
      y: -18,
      width: place.room,
      height: height + (isSmall ? 18 : 42),
    }),
    svg("text", { class: nameClass, y: -9 }, isBest ? `★ ${name}` : name),
    ...(place.rows.length > 0 ? [littleBoard(place, node.action)] : []),
    svg("rect", { class: "pill", rx: node.terminal ? 5 : pillHeight / 2, ...box }),
    svg(
      "text",
      { class: isSmall ? "value small" : "value", x: boardWidth / 2, y: height / 2 },
      svg("tspan", {}, sign),
      sign && value ? ` ${value}` : value,
    ),
  );

  if (caption)
    body.append(
      tag("window", caption, { x, y: height + 3 + 9 * captionScale }, width, captionScale),
    );
  if (handle && !isSmall)
    body.append(tag("handle", handle, { x, y: height + (place.hasWindow ? 30 : 12) }, width));
  return body;
}

/**
 * An edge ends above the child's name.
 * @param {Spot} from
 * @param {Spot} to
 */
export function bend(from, to) {
  const [start, end] = [from.y, to.y - 18];
  const middle = (start + end) / 2;

  return `M${from.x} ${start}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${end}`;
}

/**
 * A written leaf shows its number from the start, as it does in a textbook.
 * @param {Entry} node
 * @param {Step | undefined} step
 */
function valueOf({ utility, position, isEstimate }, step) {
  const known = withMinus(step?.score ?? (position ? "" : String(utility ?? "")));
  if (!known || !isEstimate) return known;

  return /^[≤≥]/.test(known) ? known.replace("≤", "≲").replace("≥", "≳") : `≈ ${known}`;
}

/**
 * A short text on a ground of its own, below a node at `x` and within the drawing.
 * @param {string} kind
 * @param {string} text
 * @param {Spot} spot
 * @param {number} drawingWidth
 * @param {number} scale
 */
function tag(kind, text, { x, y }, drawingWidth, scale = 1) {
  const width = Math.max(28, text.length * SMALL_LETTER_WIDTH + (kind === "handle" ? 10 : 0));
  const reach = (scale * width) / 2;
  const shift = Math.max(reach, Math.min(drawingWidth - reach, x)) - x;

  return svg(
    "g",
    { class: kind, transform: `translate(${shift} ${y}) scale(${scale})` },
    svg("rect", { x: -width / 2, y: -9, width, height: 18, rx: 9 }),
    svg("text", {}, text),
  );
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

/**
 * @param {TreeNode} node
 * @param {Detail} detail
 */
function shortName({ name, terminal, depth }, detail) {
  // The whole path would make a deep leaf wider than its number.
  const isBrief = detail !== "whole" || (terminal && depth > 2);
  if (isBrief && PATH.test(name)) return name.slice(name.lastIndexOf("→") + 1);

  const letters = [...name];
  if (letters.length <= LONGEST_NAME) return name;

  const [start, end] = [letters.slice(0, LONGEST_NAME - 1), letters.slice(1 - LONGEST_NAME)];
  return PATH.test(name) ? `…${end.join("")}` : `${start.join("")}…`;
}

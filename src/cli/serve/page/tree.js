// Draws a recorded search as it stood after some step.

import { markShape } from "./board.js";
import { rem, svg } from "./dom.js";
import { layOut } from "./tree-layout.js";
import { count } from "./words.js";

/** @import { Step, Trace, TreeNode } from "./api.js" */

// The drawing's own units. Its text is about 14 of them high.
const MARGIN = 26;
const LEVEL_GAP = 66;
const PILL_HEIGHT = 34;
const LETTER_WIDTH = 10;
const WINDOW_WIDTH = 104;
const LONGEST_NAME = 16;

/** The drawing scrolls rather than shrink below this, and grows no larger than that. */
const SCALES = { least: 0.72, most: 1.6 };

export class TreeView {
  #container;
  #picture = svg("svg", {
    role: "img",
    "aria-label": "The search tree. The steps say it in words.",
  });
  #size = { width: 0, height: 0 };
  /** @type {Trace | null} */
  #trace = null;
  /** @type {Sprite[]} */
  #sprites = [];
  #current = 0;

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#container = container;
    container.append(this.#picture);
    new ResizeObserver(() => this.#fit()).observe(container);
  }

  /** @param {Trace} trace */
  load(trace) {
    const { tree, steps } = trace;
    const shapes = tree.map((node, id) =>
      measure(
        node,
        steps.filter((step) => step.id === id),
      ),
    );
    const { width, centres } = layOut(tree, (id) => shapes[id].room);

    const level = Math.max(...shapes.map((shape) => shape.height)) + LEVEL_GAP;
    const places = tree.map((node, id) => ({
      ...shapes[id],
      x: MARGIN + centres[id],
      y: MARGIN + node.depth * level,
    }));

    this.#trace = trace;
    this.#sprites = tree.map(
      (node, id) => new Sprite(node, places[id], node.parent === null ? null : places[node.parent]),
    );
    this.#size = {
      width: width + 2 * MARGIN,
      height: Math.max(...places.map(({ y, height }) => y + height)) + 1.6 * MARGIN,
    };

    this.#picture.setAttribute("viewBox", `0 0 ${this.#size.width} ${this.#size.height}`);
    this.#picture.replaceChildren(
      ...this.#sprites.map((sprite) => sprite.edge),
      ...this.#sprites.map((sprite) => sprite.body),
    );
    this.#current = 0;
    this.#fit();
  }

  /** @param {number} taken How many steps are taken. */
  show(taken) {
    if (!this.#trace) return;
    const { tree, steps } = this.#trace;
    const past = steps.slice(0, taken);

    const latest = new Map(past.map((step) => [step.id, step]));
    const cuts = new Map(past.flatMap(({ id, cut }) => (cut ? [[id, cut]] : [])));
    this.#current = past.at(-1)?.id ?? 0;

    const path = new Set();
    for (let id = this.#current; id !== 0; id = tree[id].parent ?? 0) path.add(id);

    const pruned = new Set();
    tree.forEach(({ parent, visited, chosen }, id) => {
      if (!visited && (pruned.has(parent) || cuts.has(parent ?? -1))) pruned.add(id);

      this.#sprites[id].show(latest.get(id), cuts.get(id), {
        current: taken > 0 && id === this.#current,
        pruned: pruned.has(id),
        path: taken === steps.length ? chosen : path.has(id),
      });
    });
    this.#follow();
  }

  #fit() {
    const { width, height } = this.#size;
    const { clientWidth, clientHeight } = this.#container;

    const unit = rem() / 16;
    const fitting = Math.min(clientWidth / width, clientHeight / height);
    const scale = Math.max(SCALES.least * unit, Math.min(SCALES.most * unit, fitting));
    if (!Number.isFinite(scale)) return;

    this.#picture.setAttribute("width", String(Math.floor(width * scale)));
    this.#picture.setAttribute("height", String(Math.floor(height * scale)));
    this.#follow();
  }

  /** Scrolls the drawing, and never the page, if the current node is near an edge. */
  #follow() {
    const node = this.#sprites[this.#current]?.body.getBoundingClientRect();
    const frame = this.#container.getBoundingClientRect();
    if (!node) return;

    if (node.left < frame.left || node.right > frame.right) {
      this.#container.scrollLeft += node.left + node.width / 2 - (frame.left + frame.width / 2);
    }
    if (node.top < frame.top || node.bottom > frame.bottom) {
      this.#container.scrollTop += node.top + node.height / 2 - (frame.top + frame.height / 2);
    }
  }
}

/**
 * A node's size, wide enough for all that it will ever show.
 * @param {TreeNode} node
 * @param {Step[]} steps Its own.
 */
function measure(node, steps) {
  const rows = node.position?.split("/") ?? [];
  const cell = rows.length > 0 ? Math.max(11, 54 / Math.max(rows.length, rows[0].length)) : 0;
  const boardWidth = cell * (rows.at(0)?.length ?? 0);
  const boardHeight = rows.length > 0 ? cell * rows.length + 6 : 0;

  const letters = Math.max(
    String(node.utility ?? "").length,
    ...steps.map((step) => step.score?.length ?? 0),
  );
  const pill = Math.max(
    PILL_HEIGHT,
    LETTER_WIDTH * letters + (node.terminal ? 14 : 34),
    boardWidth,
  );

  const windows = steps.map(({ window, cut }) => (cut ? cut.length + 5 : (window?.length ?? 0)));
  const notes = Math.max(...windows, shortName(node).length, foldNote(node).length) * 7.5;
  const room = Math.max(pill + 8, notes + 8, windows.some(Boolean) ? WINDOW_WIDTH : 0);

  return { rows, cell, boardHeight, pill, room, height: boardHeight + PILL_HEIGHT };
}

/** @typedef {ReturnType<typeof measure> & { x: number, y: number }} Place */

/** One node on the screen, with the edge that leads to it. */
class Sprite {
  #node;
  #value;
  #window;

  /**
   * @param {TreeNode} node
   * @param {Place} place
   * @param {Place | null} parent
   */
  constructor(node, place, parent) {
    const { x, y, pill, height, boardHeight } = place;
    const box = { x: -pill / 2, y: boardHeight, width: pill, height: PILL_HEIGHT };

    this.#node = node;
    this.#value = svg("text", { class: "value", y: boardHeight + PILL_HEIGHT / 2 });
    this.#window = svg("text", { class: "window", y: height + 12 });

    this.edge = svg("path", { d: parent ? bend(parent, place) : "" });
    this.body = svg(
      "g",
      { transform: `translate(${x} ${y})` },
      svg("title", {}, node.name ?? ""),
      svg("text", { class: "name", y: -10 }, shortName(node)),
      ...(node.position ? [littleBoard(place, node.action)] : []),
      svg("rect", { class: "pill", rx: node.terminal ? 5 : PILL_HEIGHT / 2, ...box }),
      this.#value,
      this.#window,
      svg("text", { class: "folded", y: height + (node.visited ? 28 : 12) }, foldNote(node)),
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
  const start = from.y + from.height;
  const fork = start + 22;
  const middle = (fork + to.y) / 2;

  return `M${from.x} ${start}V${fork}C${from.x} ${middle} ${to.x} ${middle - 8} ${to.x} ${to.y}`;
}

/**
 * @param {Place} place
 * @param {number | null} played The cell of the move that led here.
 */
function littleBoard({ rows, cell }, played) {
  const columns = rows[0].length;
  const board = svg("g", {
    class: "little",
    transform: `translate(${(-cell * columns) / 2}) scale(${cell / 100})`,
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
function shortName({ name, position, action }) {
  const letters = [...(name ?? (position && action ? `cell ${action}` : ""))];
  return letters.length > LONGEST_NAME
    ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…`
    : letters.join("");
}

/** @param {TreeNode} node */
function foldNote({ folded }) {
  return folded > 0 ? `+${count(folded)} below` : "";
}

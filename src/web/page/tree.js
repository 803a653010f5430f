// Draws a recorded search as it stood after some step.

import { rem, svg } from "./dom.js";
import { layOut } from "./tree-layout.js";
import { Sprite, measure } from "./tree-node.js";

/** @import { Trace } from "./api.js" */

// The drawing's own units. Its text is about 14 of them high.
const MARGIN = 26;
const LEVEL_GAP = 68;

/** A narrow tree is spread out to about this width, but to no more than twice its own. */
const ROOMY_WIDTH = 860;

/** The drawing scrolls rather than shrink below this, and grows no larger than that. */
const SCALES = { least: 0.75, scrolling: 1.1, most: 1.6 };
const SCROLL_BAR = 16;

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
    const spread = Math.max(1, Math.min(2, Math.min(ROOMY_WIDTH, innerWidth) / width));

    const level = Math.max(...shapes.map((shape) => shape.height)) + LEVEL_GAP;
    const places = tree.map((node, id) => ({
      ...shapes[id],
      x: MARGIN + centres[id] * spread,
      y: MARGIN + node.depth * level,
    }));

    this.#trace = trace;
    this.#sprites = tree.map(
      (node, id) => new Sprite(node, places[id], node.parent === null ? null : places[node.parent]),
    );
    this.#size = {
      width: width * spread + 2 * MARGIN,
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
    const { offsetWidth, offsetHeight } = this.#container;

    const unit = rem() / 16;
    // A tree that must scroll sideways anyway may as well be easy to read.
    const isTooWide = offsetWidth / width < SCALES.least * unit * 0.6;
    const across = isTooWide ? SCALES.scrolling * unit : offsetWidth / width;
    const fitting = Math.min(across, (offsetHeight - SCROLL_BAR) / height);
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

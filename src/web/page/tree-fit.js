// Fits a recorded search to its frame: whole if there is room, and otherwise folded.

import { foldUp, spreadOut } from "./tree-layout.js";
import { measure } from "./tree-node.js";

/** @import { Trace } from "./api.js" */
/** @import { Plan } from "./tree-layout.js" */
/** @import { Entry } from "./tree-node.js" */
/** @typedef {{ width: number, height: number }} Frame In units of a sixteenth of a rem. */

const ROOMY_WIDTH = 860;

/** With more siblings, a node shows no board. */
const MOST_BOARDS_IN_A_ROW = 12;

/** A whole tree is drawn within these scales. */
const [LEAST_SCALE, MOST_SCALE] = [0.72, 1.6];
const LEAST_SCROLLED_SCALE = 0.78;
const FOLDED_SCALES = [1.5, 1.35, 1.2, 1.1, 1, 0.9, 0.8, LEAST_SCALE];

export class Outline {
  /** @type {Entry[]} */
  nodes;
  /** @type {number[][]} */
  children;

  #wholeShapes;
  #foldedShapes;

  /** @param {Trace} trace */
  constructor(trace) {
    const { tree, steps, exact } = trace;
    this.trace = trace;

    // What is folded away may rest on the heuristic too.
    this.nodes = tree.map((node) => ({
      ...node,
      steps: [],
      isEstimate: !exact && node.folded > 0,
    }));
    this.children = tree.map(() => []);

    for (const step of steps) {
      this.nodes[step.id].steps.push(step);
      this.nodes[step.id].isEstimate ||= step.event === "estimate";
    }
    for (let id = tree.length - 1; id > 0; id--) {
      const { parent, isEstimate, visited } = this.nodes[id];

      this.children[parent ?? 0].unshift(id);
      this.nodes[parent ?? 0].isEstimate ||= isEstimate && visited;
      this.nodes[id].isEstimate &&= visited;
    }

    const isCrowded = (/** @type {Entry} */ { parent, position }) =>
      position !== null && parent !== null && this.children[parent].length > MOST_BOARDS_IN_A_ROW;

    this.#wholeShapes = this.nodes.map((node) => measure(node, "whole"));
    this.#foldedShapes = this.nodes.map((node) =>
      measure(node, isCrowded(node) ? "crowded" : "folded"),
    );
  }

  /**
   * A node and all above it.
   * @param {number} id
   */
  pathTo(id) {
    const path = new Set([0]);
    for (let next = id; next !== 0; next = this.nodes[next].parent ?? 0) path.add(next);
    return path;
  }

  /**
   * @param {Frame} frame
   * @param {Set<number>} open
   * @param {boolean} isDone Until then, the scale stays the same at every step.
   */
  fit(frame, open, isDone) {
    const whole = spreadOut(
      this.children,
      this.#wholeShapes,
      Math.min(ROOMY_WIDTH, frame.width - 20),
    );

    if (whole.width * LEAST_SCALE <= frame.width) {
      const fitting = Math.min(frame.width / whole.width, frame.height / whole.height, MOST_SCALE);
      const scale = Math.max(LEAST_SCALE, fitting);
      return { ...placed(whole, this.#wholeShapes), scale, isFolded: false };
    }

    // A finished exercise is checked node by node, so all of it is drawn, and it scrolls.
    if (isDone && !this.trace.max) {
      const scale = Math.max(LEAST_SCROLLED_SCALE, Math.min(frame.height / whole.height, 1.2));
      return { ...placed(whole, this.#wholeShapes), scale, isFolded: false };
    }

    const depths = this.nodes.map(({ depth }) => depth);
    const deepest = depths.indexOf(Math.max(...depths));
    const scale = this.#foldedScale(frame, isDone ? open : this.pathTo(deepest));

    const plan = foldUp(this.children, this.#foldedShapes, open, frame.width / scale);
    return { ...placed(plan, this.#foldedShapes), scale, isFolded: true };
  }

  /**
   * The largest that needs no scrolling, and if possible no second row of siblings.
   * @param {Frame} frame
   * @param {Set<number>} open
   */
  #foldedScale(frame, open) {
    const fitting = FOLDED_SCALES.map((scale) => ({
      scale,
      ...foldUp(this.children, this.#foldedShapes, open, frame.width / scale),
    })).filter(({ scale, height }) => scale * height <= frame.height);

    const best = fitting.find(({ trays }) => trays.length === 0) ?? fitting.at(0);
    return best?.scale ?? LEAST_SCALE;
  }
}

/**
 * @param {Plan} plan
 * @param {ReturnType<typeof measure>[]} shapes
 */
function placed(plan, shapes) {
  const placeOf = (/** @type {number} */ id) => ({
    x: 0,
    y: 0,
    ...shapes[id],
    ...plan.spots.get(id),
  });
  return { ...plan, placeOf };
}

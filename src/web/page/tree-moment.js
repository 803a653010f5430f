// How a recorded search stood after some step.

/** @import { Outline } from "./tree-fit.js" */

export class Moment {
  #taken;
  #pruned = new Set();

  /**
   * @param {Outline} outline
   * @param {number} taken How many steps are taken.
   */
  constructor(outline, taken) {
    const { tree, steps } = outline.trace;
    const past = steps.slice(0, taken);

    this.#taken = taken;
    this.outline = outline;
    this.isDone = taken === steps.length;
    this.current = past.at(-1)?.id ?? 0;
    this.path = outline.pathTo(this.current);

    /** The root's best move, once that is known. */
    this.best = this.isDone ? outline.children[0].find((id) => tree[id].chosen) : undefined;

    /** Each node's last step, and its cut. */
    this.latest = new Map(past.map((step) => [step.id, step]));
    this.cuts = new Map(past.filter(({ cut }) => cut).map((step) => [step.id, step]));

    tree.forEach(({ parent, visited }, id) => {
      const isCutOff = this.#pruned.has(parent) || this.cuts.has(parent ?? -1);
      if (!visited && isCutOff) this.#pruned.add(id);
    });
  }

  /**
   * The classes of a node, and of the edge that leads to it.
   * @param {number} id
   */
  stateOf(id) {
    const states = {
      current: this.#taken > 0 && id === this.current,
      best: id === this.best,
      seen: this.latest.has(id),
      cut: this.cuts.has(id),
      pruned: this.#pruned.has(id),
      path: this.isDone ? this.outline.nodes[id].chosen : this.path.has(id),
    };

    const held = Object.entries(states).filter(([, holds]) => holds);
    return held.map(([state]) => state).join(" ");
  }
}

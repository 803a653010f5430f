// Where the nodes of a tree go, from left to right.

/**
 * Leaves stand side by side, and a parent is centred over its children.
 * @param {{ parent: number | null }[]} nodes The root is first, and a parent precedes its children.
 * @param {(id: number) => number} widthOf The room that a node needs for itself.
 */
export function layOut(nodes, widthOf) {
  const children = nodes.map(() => /** @type {number[]} */ ([]));
  nodes.forEach(({ parent }, id) => parent !== null && children[parent].push(id));

  const spans = nodes.map(() => 0);
  const below = (/** @type {number} */ id) =>
    children[id].reduce((sum, child) => sum + spans[child], 0);
  for (let id = nodes.length - 1; id >= 0; id--) spans[id] = Math.max(widthOf(id), below(id));

  const lefts = nodes.map(() => 0);
  children.forEach((row, id) => {
    let left = lefts[id] + (spans[id] - below(id)) / 2;

    for (const child of row) {
      lefts[child] = left;
      left += spans[child];
    }
  });

  return { width: spans[0], centres: lefts.map((left, id) => left + spans[id] / 2) };
}

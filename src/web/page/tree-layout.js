// Where the nodes of a tree go, in the drawing's own units. Its text is about 14 of them high.

/**
 * @typedef {{ room: number, height: number, isSmall: boolean }} Size A small node has nothing below it.
 * @typedef {{ x: number, y: number }} Spot The middle of a node's top.
 *
 * A frame around a node's children, where they take several rows.
 * @typedef {{ parent: number, x: number, y: number, width: number, height: number }} Tray
 * @typedef {{ spots: Map<number, Spot>, trays: Tray[], width: number, height: number }} Plan
 */

const MARGIN = 26;
const LEVEL_GAP = 68;
const FOLDED_LEVEL_GAP = 60;

/** The room above a node for its name, and below it for its α and β. */
const [ABOVE, BELOW] = [22, 26];
const PADDING = 6;

/**
 * The whole tree. Leaves stand side by side, and a parent is centred over its children.
 * @param {number[][]} children By node. The root is first, and a parent precedes its children.
 * @param {Size[]} sizes
 * @param {number} roomyWidth A narrow tree is spread to this, but to no more than twice its own.
 * @returns {Plan}
 */
export function spreadOut(children, sizes, roomyWidth) {
  const spans = sizes.map(() => 0);
  const below = (/** @type {number} */ id) => sum(children[id].map((child) => spans[child]));
  for (let id = sizes.length - 1; id >= 0; id--) spans[id] = Math.max(sizes[id].room, below(id));

  const spread = Math.max(1, Math.min(2, roomyWidth / spans[0]));
  const level = Math.max(...sizes.map(({ height }) => height)) + LEVEL_GAP;
  const spots = new Map();

  /** @type {(id: number, left: number, y: number) => void} */
  const place = (id, left, y) => {
    spots.set(id, { x: PADDING + (left + spans[id] / 2) * spread, y });
    let next = left + (spans[id] - below(id)) / 2;

    for (const child of children[id]) {
      place(child, next, y + level);
      next += spans[child];
    }
  };
  place(0, 0, MARGIN);

  const bottom = Math.max(...[...spots].map(([id, { y }]) => y + sizes[id].height));
  return {
    spots,
    trays: [],
    width: spans[0] * spread + 2 * PADDING,
    height: bottom + 1.6 * MARGIN,
  };
}

/**
 * Only the children of the open nodes, level by level, within a width.
 * @param {number[][]} children
 * @param {Size[]} sizes
 * @param {Set<number>} open
 * @param {number} width
 * @returns {Plan}
 */
export function foldUp(children, sizes, open, width) {
  const spots = new Map([[0, { x: width / 2, y: MARGIN }]]);
  /** @type {Tray[]} */
  const trays = [];

  const opens = (/** @type {number} */ id) => open.has(id) && children[id].length > 0;
  let bottom = MARGIN + sizes[0].height;

  for (let parents = [0].filter(opens); parents.length > 0;) {
    const families = parents.map((parent) => ({
      parent,
      ...gridOf(children[parent], sizes, width),
    }));

    for (const line of wrapped(families, width)) {
      // A line stands below its parents, as far as the edges allow.
      const span = sum(line.map((family) => family.width));
      const middle = sum(line.map(({ parent }) => spots.get(parent)?.x ?? 0)) / line.length;
      let x = Math.max(0, Math.min(width - span, middle - span / 2));
      const y = bottom + FOLDED_LEVEL_GAP;

      for (const { parent, offsets, rows, ...size } of line) {
        offsets.forEach((offset, place) =>
          spots.set(children[parent][place], { x: x + offset.x, y: y + offset.y }),
        );
        if (rows > 1) {
          const height = size.height + ABOVE + BELOW;
          trays.push({ parent, x: x + 1, y: y - ABOVE, width: size.width - 2, height });
        }
        x += size.width;
      }
      bottom = y + Math.max(...line.map(({ height }) => height));
    }
    parents = parents.flatMap((parent) => children[parent]).filter(opens);
  }
  return { spots, trays, width, height: bottom + BELOW + PADDING };
}

/**
 * Siblings in as few rows as fit, which are about equally long.
 * @param {number[]} siblings
 * @param {Size[]} sizes
 * @param {number} width
 */
function gridOf(siblings, sizes, width) {
  const room = Math.max(...siblings.map((id) => sizes[id].room));
  const height = Math.max(...siblings.map((id) => sizes[id].height));
  const pitch = height + ABOVE + (sizes[siblings[0]].isSmall ? 0 : BELOW) - PADDING / 2;

  const rows = Math.ceil(siblings.length / Math.max(1, Math.floor((width - 2 * PADDING) / room)));
  const columns = Math.ceil(siblings.length / rows);

  const offsets = siblings.map((_, place) => ({
    x: PADDING + room * ((place % columns) + 0.5),
    y: pitch * Math.floor(place / columns),
  }));
  return {
    offsets,
    rows,
    width: room * columns + 2 * PADDING,
    height: pitch * (rows - 1) + height,
  };
}

/**
 * @template {{ width: number }} Block
 * @param {Block[]} blocks
 * @param {number} width
 */
function wrapped(blocks, width) {
  /** @type {Block[][]} */
  const lines = [];

  for (const block of blocks) {
    const line = lines.at(-1);

    if (line && sum([...line, block].map((it) => it.width)) <= width) line.push(block);
    else lines.push([block]);
  }
  return lines;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

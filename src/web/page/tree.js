// Draws a recorded search as it stood after some step.

import { rem, svg } from "./dom.js";
import { Outline } from "./tree-fit.js";
import { Moment } from "./tree-moment.js";
import { bend, captionOf, drawNode, foldNote } from "./tree-node.js";

/** @import { Trace, TreeNode } from "./api.js" */
/** @typedef {ReturnType<Outline["fit"]>} Plan */

const CAPTION_HEIGHT = 22;
const LEAST_CAPTION_SCALE = 1.15;

export class TreeView {
  #container;
  #onSearchFrom;
  #picture = svg("svg", {
    role: "group",
    "aria-label": "The search tree. The steps say it in words.",
  });

  /** @type {Moment | null} */
  #moment = null;
  /** @type {Set<number>} The nodes that the person has opened. */
  #opened = new Set();
  /** @type {Map<number, SVGElement>} */
  #bodies = new Map();

  /**
   * @param {HTMLElement} container
   * @param {(node: TreeNode, trace: Trace) => void} onSearchFrom For a position whose moves are not recorded.
   */
  constructor(container, onSearchFrom) {
    this.#container = container;
    this.#onSearchFrom = onSearchFrom;
    container.append(this.#picture);

    // Drawing may bring a scroll bar, which an observer must not do at once.
    let frame = "";
    new ResizeObserver(() => {
      if (frame !== JSON.stringify(this.#frame())) requestAnimationFrame(() => this.#draw());
      frame = JSON.stringify(this.#frame());
    }).observe(container);
  }

  /**
   * @param {Trace | null} trace
   * @param {number} taken How many steps are taken.
   */
  show(trace, taken) {
    const last = this.#moment?.outline;
    this.#moment = trace && new Moment(last?.trace === trace ? last : new Outline(trace), taken);

    // What was opened by hand would bury the steps.
    this.#opened.clear();
    this.#draw();
  }

  #frame() {
    const { clientWidth, offsetHeight } = this.#container;
    const unit = rem() / 16;

    return { width: clientWidth / unit, height: (offsetHeight - 2) / unit, unit };
  }

  /** @param {number} [toggled] The node to keep in sight, unless it is the step's. */
  #draw(toggled) {
    const [moment, frame] = [this.#moment, this.#frame()];
    if (!moment || frame.width <= 0) return this.#picture.replaceChildren();

    const { outline, path } = moment;
    const plan = outline.fit(frame, new Set([...path, ...this.#opened]), moment.isDone);

    // The current path comes last, so that its α and β lie on top.
    const order = [...[...plan.spots.keys()].filter((id) => !path.has(id)), ...path];
    this.#bodies = new Map(order.map((id) => [id, this.#body(id, moment, plan)]));

    const scale = plan.scale * frame.unit;
    this.#picture.setAttribute("viewBox", `0 0 ${plan.width} ${plan.height}`);
    this.#picture.setAttribute("width", String(Math.floor(plan.width * scale)));
    this.#picture.setAttribute("height", String(Math.floor(plan.height * scale)));
    this.#picture.replaceChildren(...drawEdges(moment, plan), ...this.#bodies.values());

    // If not all of these fit the frame, the last one counts.
    const attended = toggled ?? moment.best ?? moment.current;
    for (const id of [0, outline.children[attended].at(-1), attended]) this.#bringIntoSight(id);
  }

  /**
   * @param {number} id
   * @param {Moment} moment
   * @param {Plan} plan
   */
  #body(id, moment, { isFolded, width, scale, placeOf }) {
    const { nodes, children, trace } = moment.outline;
    const [node, isOnPath, isOpened] = [nodes[id], moment.path.has(id), this.#opened.has(id)];

    const step = moment.latest.get(id);
    const caption = !isFolded || isOnPath ? captionOf(moment.cuts.get(id) ?? step) : "";

    const opens = isFolded && children[id].length > 0 && !isOnPath;
    const note = isFolded && caption ? "" : foldNote(node);
    const handle = opens ? (isOpened ? "close" : `${children[id].length} more`) : note;

    // However small the nodes are drawn, α and β can be read where the search is.
    const isLifted = isFolded || (id === moment.current && !moment.isDone);
    const captionScale = isLifted ? Math.max(1, LEAST_CAPTION_SCALE / scale) : 1;

    const body = drawNode(
      node,
      placeOf(id),
      { step, caption, captionScale, handle, isBest: id === moment.best },
      width,
    );
    body.setAttribute("class", `node ${node.terminal ? "leaf" : node.side} ${moment.stateOf(id)}`);
    body.classList.toggle("open", isFolded && id !== 0 && (isOnPath || isOpened));

    if (opens) {
      body.ariaExpanded = String(isOpened);
      makeButton(body, `The moves after ${node.name}`, () => this.#toggle(id));
    } else if (note && node.position) {
      makeButton(body, `Search from ${node.name}`, () => this.#onSearchFrom(node, trace));
    }
    return body;
  }

  /** @param {number} id */
  #toggle(id) {
    if (!this.#opened.delete(id)) this.#opened.add(id);

    this.#draw(id);
    this.#bodies.get(id)?.focus({ preventScroll: true });
  }

  /**
   * Scrolls the drawing, and never the page.
   * @param {number | undefined} id
   */
  #bringIntoSight(id) {
    const node = this.#bodies.get(id ?? -1)?.getBoundingClientRect();
    const frame = this.#container.getBoundingClientRect();
    if (!node) return;

    this.#container.scrollTop += Math.min(
      node.top - frame.top - 4,
      Math.max(0, node.bottom - frame.bottom + 4),
    );
    this.#container.scrollLeft += (node.left + node.right - frame.left - frame.right) / 2;
  }
}

/**
 * Children in a tray share one edge.
 * @param {Moment} moment
 * @param {Plan} plan
 */
function drawEdges(moment, { trays, spots, isFolded, placeOf }) {
  /** @type {(parent: number, end: { x: number, y: number }, state: string) => SVGElement} */
  const edge = (parent, end, state) => {
    const { x, y, height, hasWindow } = placeOf(parent);

    // From inside a tray, an edge would cross the rows below.
    const own = trays.find((tray) => tray.parent === moment.outline.nodes[parent].parent);
    const bottom = own
      ? own.y + own.height
      : y + height + (isFolded || hasWindow ? CAPTION_HEIGHT : 0);

    return svg("path", { class: `edge ${state}`, d: bend({ x, y: bottom }, end) });
  };

  const toTrays = trays.flatMap(({ parent, ...box }) => [
    svg("rect", { class: "tray", rx: 12, ...box }),
    edge(
      parent,
      { x: box.x + box.width / 2, y: box.y + 18 },
      moment.path.has(parent) ? "path" : "seen",
    ),
  ]);

  const toNodes = [...spots].flatMap(([id, spot]) => {
    const { parent } = moment.outline.nodes[id];
    const hasEdge = parent !== null && !trays.some((tray) => tray.parent === parent);
    return hasEdge ? [edge(parent, spot, moment.stateOf(id))] : [];
  });
  return [...toTrays, ...toNodes];
}

/**
 * @param {SVGElement} element
 * @param {string} label
 * @param {() => void} act
 */
function makeButton(element, label, act) {
  Object.assign(element, { role: "button", tabIndex: 0 });
  element.querySelector("title")?.replaceChildren(label);

  element.addEventListener("click", act);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  });
}

// The learning curve: two charts over one logarithmic axis of games, with a cursor to drag.

import { html, rem, svg } from "./dom.js";
import { count, counted, percent } from "./words.js";

/** @import { Point } from "./api.js" */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {Record<string, string>} lines The name of each metric, in order.
 * @property {"top" | "bottom"} goal Where a perfect learner ends up.
 * @property {boolean} isShare
 *
 * @typedef {{ all: Point[], shown: Point[], current?: Point }} Data
 */

/** @type {Chart[]} A run gets the first two whose metrics it measures. */
const CHARTS = [
  {
    title: "Positions played right",
    lines: { optimal: "optimal", sharp: "sharp" },
    goal: "top",
    isShare: true,
  },
  {
    title: "Chance to lose, as O",
    lines: { minimax_loss_o: "to minimax", random_loss_o: "to random moves" },
    goal: "bottom",
    isShare: true,
  },
  {
    title: "Unseen positions played right",
    lines: { held_out_sound: "sound", held_out_best: "the teacher’s favourite" },
    goal: "top",
    isShare: true,
  },
  {
    title: "Unseen positions played right, by estimate",
    lines: { estimated_sound: "sound", estimated_best: "the teacher’s favourite" },
    goal: "top",
    isShare: true,
  },
  {
    title: "Loss on those positions",
    lines: { loss: "mean loss" },
    goal: "bottom",
    isShare: false,
  },
  { title: "Memory", lines: { examples: "stored steps" }, goal: "bottom", isShare: false },
];

export class Curve {
  #container;
  #onPick;
  /** @type {Data} */
  #data = { all: [], shown: [] };

  /**
   * @param {HTMLElement} container
   * @param {(point: Point) => void} onPick
   */
  constructor(container, onPick) {
    this.#container = container;
    this.#onPick = onPick;

    container.addEventListener("pointerdown", (event) => {
      container.setPointerCapture(event.pointerId);
      this.#pickAt(event);
    });
    container.addEventListener("pointermove", (event) => {
      if (container.hasPointerCapture(event.pointerId)) this.#pickAt(event);
    });
    new ResizeObserver(() => this.#draw()).observe(container);
  }

  /** @param {Data} data */
  show(data) {
    this.#data = data;
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #pickAt(event) {
    const x = event.clientX - this.#container.getBoundingClientRect().left;
    const place = this.#gamesScale();
    const distance = (/** @type {Point} */ point) => Math.abs(place(point.games) - x);

    const [nearest] = this.#data.shown.toSorted(
      (first, second) => distance(first) - distance(second),
    );
    if (nearest) this.#onPick(nearest);
  }

  #mostGames() {
    return Math.max(this.#data.all.at(-1)?.games ?? 1000, 10);
  }

  #gamesScale() {
    const [left, right] = [3.2 * rem(), this.#container.clientWidth - rem()];
    const span = Math.log1p(this.#mostGames());

    return (/** @type {number} */ games) => left + ((right - left) * Math.log1p(games)) / span;
  }

  #draw() {
    if (this.#container.clientWidth === 0) return;

    const { all, current } = this.#data;
    const isMeasured = (/** @type {Chart} */ { lines }) =>
      all.length === 0 || all.some(({ metrics }) => Object.keys(lines)[0] in metrics);
    const charts = CHARTS.filter(isMeasured).slice(0, 2);

    const plots = charts.map(() => html("div", { class: "plot" }));
    this.#container.replaceChildren(
      ...charts.flatMap((chart, index) => [legend(chart, current), plots[index]]),
      this.#axis(),
    );

    // The layout has now given each plot its height.
    plots.forEach((plot, index) => plot.append(this.#plot(charts[index], plot.clientHeight)));
  }

  /**
   * @param {Chart} chart
   * @param {number} height
   */
  #plot(chart, height) {
    const { all, shown, current } = this.#data;
    const metrics = Object.keys(chart.lines);
    const values = all.flatMap((point) => metrics.flatMap((name) => point.metrics[name] ?? []));
    const ticks = ticksFor(chart, values);

    const [low, high, margin] = [ticks[0], ticks[ticks.length - 1], rem() / 2];
    const x = this.#gamesScale();
    const y = (/** @type {number} */ value) =>
      margin + ((height - 2 * margin) * (high - value)) / (high - low);

    const picture = svg("svg", {
      role: "img",
      "aria-label": `${chart.title}, over the games played`,
    });
    const [x1, x2] = [x(0), x(this.#mostGames())];

    for (const tick of ticks) {
      const label = chart.isShare ? `${Number((tick * 100).toFixed(1))}%` : compact(tick);
      picture.append(
        svg("line", { class: "grid", x1, x2, y1: y(tick), y2: y(tick) }),
        svg("text", { class: "tick", x: x1 - margin, y: y(tick) }, label),
      );
    }

    if (current) {
      const at = x(current.games);
      picture.append(svg("line", { class: "cursor", x1: at, x2: at, y1: 0, y2: height }));
    }

    metrics.forEach((name, index) => {
      const measured = shown.filter((point) => name in point.metrics);
      const points = measured
        .map((point) => `${x(point.games)},${y(point.metrics[name])}`)
        .join(" ");
      picture.append(svg("polyline", { class: `series-${index}`, points }));

      if (current && name in current.metrics) {
        const centre = { cx: x(current.games), cy: y(current.metrics[name]) };
        picture.append(svg("circle", { class: `series-${index}`, r: 0.3 * rem(), ...centre }));
      }
    });
    return picture;
  }

  #axis() {
    const x = this.#gamesScale();
    const axis = svg("svg", { class: "axis", "aria-hidden": "true" });

    for (let games = 0; games <= this.#mostGames(); games = Math.max(games, 1) * 10) {
      axis.append(svg("text", { x: x(games), y: "1em" }, compact(games)));
    }

    const { current } = this.#data;
    const title = `games played, on a log scale${current ? ` · at ${counted(current.games, "game")}` : ""}`;
    axis.append(svg("text", { x: "50%", y: "2.4em" }, title));
    return axis;
  }
}

/**
 * @param {Chart} chart
 * @param {Point | undefined} point
 */
function legend({ title, lines, isShare }, point) {
  const entries = Object.entries(lines).map(([metric, name], index) => {
    const value = point?.metrics[metric];
    const text = value === undefined ? "" : isShare ? percent(value) : count(value);

    return html(
      "span",
      {},
      html("i", { class: `stroke series-${index}` }),
      ` ${name} `,
      html("b", {}, text),
    );
  });

  return html("div", { class: "legend" }, html("h3", {}, title), ...entries);
}

/**
 * Round values from the chart's goal to just beyond the value that is farthest from it.
 * @param {Chart} chart
 * @param {number[]} values
 */
function ticksFor({ goal, isShare }, values) {
  const distances = values.map((value) => (goal === "top" ? 1 - value : value));
  const reach = values.length > 0 ? Math.max(0.01, ...distances) : 1;

  const power = 10 ** Math.floor(Math.log10(reach / 4));
  const factors = isShare && reach > 0.8 ? [2.5] : [1, 2, 5, 10];
  const step = power * (factors.find((factor) => factor * power * 4 >= reach) ?? 2.5);

  const ticks = Array.from(
    { length: Math.ceil(reach / step - 1e-9) + 1 },
    (_, index) => index * step,
  );
  return goal === "top" ? ticks.map((tick) => 1 - tick).reverse() : ticks;
}

/** @param {number} number */
function compact(number) {
  return number < 10_000 ? count(number) : number.toLocaleString("en", { notation: "compact" });
}

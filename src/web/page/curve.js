// Charts over one axis, with a cursor to drag.

import { html, rem, svg } from "./dom.js";
import { count, percent } from "./words.js";

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {Record<string, string>} lines The name of each metric, in order. "" needs no legend.
 * @property {Record<string, string>} [flags] The name of each kind of marked point.
 * @property {"top" | "bottom"} goal Where the best value lies.
 * @property {boolean} isShare
 * @property {number[]} [ticks] Unless they are to fit the values.
 *
 * @typedef {{ at: number, metrics: Record<string, number>, flag?: string }} Sample
 * @typedef {{ title: string, ticks: number[], place: (at: number) => number }} Axis From 0 to 1.
 * @typedef {{ charts: Chart[], axis: Axis, all: Sample[], shown: Sample[], current?: Sample }} Drawing
 */

export class Curve {
  #container;
  #onPick;
  /** @type {Drawing} */
  #drawing = { charts: [], axis: { title: "", ticks: [], place: () => 0 }, all: [], shown: [] };

  /**
   * @param {HTMLElement} container
   * @param {(at: number) => void} onPick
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

  /** @param {Drawing} drawing */
  show(drawing) {
    this.#drawing = drawing;
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #pickAt(event) {
    const x = event.clientX - this.#container.getBoundingClientRect().left;
    const place = this.#scale();
    const distance = (/** @type {Sample} */ sample) => Math.abs(place(sample.at) - x);

    const [nearest] = this.#drawing.shown.toSorted(
      (first, second) => distance(first) - distance(second),
    );
    if (nearest) this.#onPick(nearest.at);
  }

  #ends() {
    return [3.2 * rem(), this.#container.clientWidth - rem()];
  }

  #scale() {
    const [left, right] = this.#ends();
    return (/** @type {number} */ at) => left + (right - left) * this.#drawing.axis.place(at);
  }

  #draw() {
    if (this.#container.clientWidth === 0) return;

    const { charts, current } = this.#drawing;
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
    const { all, shown, current, axis } = this.#drawing;
    const metrics = Object.keys(chart.lines);
    const values = all.flatMap((sample) => metrics.flatMap((name) => sample.metrics[name] ?? []));
    const ticks = chart.ticks ?? ticksFor(chart, values);

    const [low, high, margin] = [ticks[0], ticks[ticks.length - 1], rem() / 2];
    const [x, [x1, x2]] = [this.#scale(), this.#ends()];
    const y = (/** @type {number} */ value) =>
      margin + ((height - 2 * margin) * (high - value)) / (high - low);

    const picture = svg("svg", { role: "img", "aria-label": `${chart.title}, by ${axis.title}` });

    for (const tick of ticks) {
      const label = chart.isShare ? `${Number((tick * 100).toFixed(1))}%` : compact(tick);
      picture.append(
        svg("line", { class: "grid", x1, x2, y1: y(tick), y2: y(tick) }),
        svg("text", { class: "tick", x: x1 - margin, y: y(tick) }, label),
      );
    }

    if (current) {
      const at = x(current.at);
      picture.append(svg("line", { class: "cursor", x1: at, x2: at, y1: 0, y2: height }));
    }

    metrics.forEach((name, index) => {
      const measured = shown.filter((sample) => name in sample.metrics);
      const points = measured.map(({ at, metrics: own }) => `${x(at)},${y(own[name])}`).join(" ");
      picture.append(svg("polyline", { class: `series-${index}`, points }));

      for (const sample of measured.filter((it) => it.flag || it === current)) {
        const centre = { cx: x(sample.at), cy: y(sample.metrics[name]) };
        const r = (sample === current ? 0.32 : 0.18) * rem();
        picture.append(svg("circle", { class: sample.flag ?? `series-${index}`, r, ...centre }));
      }
    });
    return picture;
  }

  #axis() {
    const [x, { ticks, title }] = [this.#scale(), this.#drawing.axis];

    return svg(
      "svg",
      { class: "axis", "aria-hidden": "true" },
      ...ticks.map((tick) => svg("text", { x: x(tick), y: "1em" }, compact(tick))),
      svg("text", { x: "50%", y: "2.4em" }, title),
    );
  }
}

/**
 * @param {Chart} chart
 * @param {Sample | undefined} sample
 */
function legend({ title, lines, flags = {}, isShare }, sample) {
  const strokes = Object.entries(lines).map(([metric, name], index) => {
    const value = sample?.metrics[metric];
    const text = value === undefined ? "" : isShare ? percent(value) : count(value);
    const stroke = html("i", { class: `stroke series-${index}` });

    return name && html("span", {}, stroke, ` ${name} `, html("b", {}, text));
  });
  const dots = Object.entries(flags).map(([flag, name]) =>
    html("span", {}, html("i", { class: `dot ${flag}` }), ` ${name}`),
  );

  return html("div", { class: "legend" }, html("h3", {}, title), ...strokes, ...dots);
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

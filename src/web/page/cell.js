// What one cell of a board looks like, and sounds like to a screen reader.

import { html, svg } from "./dom.js";
import { decimal } from "./words.js";

/** @import { Mark, Value } from "./api.js" */

/**
 * What is laid over a free cell.
 * @typedef {object} Overlay
 * @property {number} heat From 0 to 1.
 * @property {number} [score]
 * @property {{ short: string, spoken: string }} [label] In place of a score.
 * @property {string} [star] Why it has a star, in words.
 * @property {Value | null | "sought"} [value] Null if it is out of reach.
 *
 * A move that is not made yet.
 * @typedef {{ mark: Mark, turn?: number }} Ghost
 *
 * @typedef {object} Look
 * @property {string} name
 * @property {string} mark
 * @property {boolean} showsName
 * @property {number} turn Its move's number, or 0.
 * @property {string} [foul] Why it is forbidden.
 * @property {Ghost} [ghost]
 * @property {Overlay} [overlay]
 * @property {Record<"last" | "winning" | "aimed" | "in-sight", boolean>} flags
 */

export const SIGNS = { win: "▲", draw: "=", loss: "▼" };

/**
 * An X or an O in a square of 100 units.
 * @param {string} mark
 */
export function markShape(mark) {
  return mark === "x"
    ? svg("path", { class: "mark x", d: "M27 27L73 73M73 27L27 73" })
    : svg("circle", { class: "mark o", cx: 50, cy: 50, r: 26 });
}

/** @param {Value | null | "sought"} value */
export function badge(value) {
  if (value === null) return html("span", { class: "verdict" }, "?");
  if (value === "sought") return html("span", { class: "verdict" }, "…");

  return html("span", { class: `verdict ${value}` }, SIGNS[value], html("span", {}, ` ${value}`));
}

/**
 * @param {HTMLElement} button
 * @param {Look} look
 */
export function drawCell(button, look) {
  const { name, mark, foul, ghost, overlay, flags } = look;
  const [shape, turn] = [ghost?.mark ?? mark, ghost?.turn ?? look.turn];
  const states = Object.entries({ ...flags, ghost, heated: overlay }).filter(([, is]) => is);

  button.className = ["cell", ...states.map(([state]) => state)].join(" ");
  button.dataset.mark = mark;
  button.title = foul ? `Forbidden: ${foul}` : "";
  button.style.setProperty("--heat", `${(overlay?.heat ?? 0) * 100}%`);

  const face = html("span", { class: "face", "aria-hidden": "true" });
  if (shape !== ".") face.append(svg("svg", { viewBox: "0 0 100 100" }, markShape(shape)));
  if (foul && !ghost) face.append(html("b", { class: "foul" }, "!"));
  if (overlay) face.append(drawOverlay(overlay));

  if (turn > 0) face.append(html("b", { class: "turn" }, String(turn)));
  else if (look.showsName) face.append(html("span", { class: "number" }, name));

  button.replaceChildren(face, html("span", { class: "spoken" }, spoken(look)));
}

/** @param {Overlay} overlay */
function drawOverlay({ score, label, star, value }) {
  const parts = [];

  if (label) parts.push(html("strong", {}, label.short));
  if (star) parts.push(html("span", { class: "star" }, "★"));
  if (score !== undefined) {
    const rounded = decimal(Math.round(score)).slice(0, -2);
    parts.push(
      html("b", { class: "long" }, decimal(score)),
      html("b", { class: "short" }, rounded),
    );
  }
  if (value !== undefined) parts.push(badge(value));

  return html("span", { class: "overlay" }, ...parts);
}

/** @param {Look} look */
function spoken({ name, mark, foul, turn, overlay, flags }) {
  const { score, label, star, value } = overlay ?? {};

  const words = [
    `Cell ${name}`,
    foul ? `forbidden: ${foul}` : mark === "." ? "free" : mark.toUpperCase(),
    turn > 0 && `move ${turn}`,
    flags.last && "the last move",
    flags.winning && "in the winning line",
    score !== undefined && `score ${decimal(score)}`,
    label?.spoken,
    star,
    value && value !== "sought" && `a ${value}`,
  ];
  return words.filter(Boolean).join(", ");
}

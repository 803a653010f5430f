// What to tell the person during swap2. The server says whose turn it is, and what may be done.

import { counted } from "./words.js";

/** @import { Mark, Swap2 } from "./api.js" */

/**
 * How a swap2 opening ended.
 * @typedef {object} Sides
 * @property {Mark} side The person's.
 * @property {number} stones How many were placed before the choice.
 * @property {boolean} isOwnChoice
 */

/** @param {Swap2} swap2 */
export function offersSides({ step, placed }) {
  return step !== "offer" && placed === 0;
}

/** @param {Swap2} swap2 */
export function instruction({ step, placed }) {
  if (step === "offer") return `Place ${counted(3 - placed, "stone")} of an even opening`;
  if (step === "choose") return "Take a side: O moves next";

  return placed === 0 ? "Take a side, or add two stones" : "Add one more stone";
}

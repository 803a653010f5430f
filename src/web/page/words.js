// How numbers, boards and messages are written.

/** @param {number} number */
export function count(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Only none is 0%, and only all is 100%.
 * @param {number} share
 */
export function percent(share) {
  if (share < 1e-9) return "0%";
  if (share > 1 - 1e-9) return "100%";
  if (share < 0.0005) return "<0.1%";
  return share >= 0.9995 ? ">99.9%" : `${(share * 100).toFixed(1)}%`;
}

/** @param {number} number */
export function decimal(number) {
  return number
    .toFixed(1)
    .replace(/^-0\.0$/, "0.0")
    .replace("-", "−");
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) return `${Math.ceil(seconds * 1000)} ms`;
  return seconds < 120 ? `${seconds.toFixed(1)} s` : `${(seconds / 60).toFixed(1)} min`;
}

/** @param {string} board Such as `4x5 k4`. */
export function boardName(board) {
  return board.replace(/(\d)x(\d) k(\d)/, "$1×$2, $3 in a row");
}

/** @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;
}

/**
 * What to call each learner, its numbers, and the learned part of its scores.
 * @type {Record<string, { noun: string, unit: string, learned: string }>}
 */
export const LEARNERS = {
  perceptron: { noun: "net", unit: "weights", learned: "Hidden" },
  classic: { noun: "classic perceptron", unit: "weights", learned: "Cells" },
  paths: { noun: "path memory", unit: "stored steps", learned: "Memory" },
  q: { noun: "Q-table", unit: "values", learned: "Q" },
};

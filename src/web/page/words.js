// How numbers and messages are written.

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

/**
 * A hyphen is too short to be seen as a sign from the back of a room.
 * @param {string} text
 */
export function withMinus(text) {
  return text.replace(/(?<![\p{L}\d])-(?=[\d∞])/gu, "−");
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 1) return `${Math.ceil(seconds * 1000)} ms`;
  return seconds < 120 ? `${seconds.toFixed(1)} s` : `${(seconds / 60).toFixed(1)} min`;
}

/**
 * An estimated win chance is never all or nothing.
 * @param {number} share
 */
export function hundredths(share) {
  return Math.min(99, Math.max(1, Math.round(share * 100)));
}

/** @param {number} share */
export function roughly(share) {
  return `about ${hundredths(share)}%`;
}

/** @param {string} text */
export function sentence(text) {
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

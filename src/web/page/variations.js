// The lines that were tried from one position. No line is the beginning of another.

const MOST_LINES = 50;

/**
 * @param {number[]} line
 * @param {number[]} moves
 */
export function startsWith(line, moves) {
  return moves.every((cell, turn) => cell === line[turn]);
}

/**
 * The lines once these moves are tried too. They lengthen a line, or else branch off from one.
 * @param {number[][]} lines
 * @param {number[]} moves
 */
export function withLine(lines, moves) {
  if (moves.length === 0 || lines.some((line) => startsWith(line, moves))) return lines;

  const shorter = lines.findIndex((line) => startsWith(moves, line));
  return shorter < 0 ? [...lines, moves].slice(-MOST_LINES) : lines.with(shorter, moves);
}

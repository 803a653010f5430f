// Files of games.

import { BadInput } from "./api.js";
import { download } from "./dom.js";
import { fileName } from "./notation.js";

/** @import { GameRecord } from "./api.js" */

/** The server takes no more. */
const MOST_KIBIBYTES = 64;

/** @param {GameRecord} record */
export function saveRecord({ board, sgf }) {
  // Swedish dates sort: 2031-05-17 09:30:00.
  const now = new Date().toLocaleString("sv").replaceAll(":", "");

  download(new Blob([sgf], { type: "application/x-go-sgf" }), fileName([board, now], "sgf"));
}

/**
 * A file's text, or else its bytes: the server knows the other encodings.
 * @param {File} file
 */
export async function readRecord(file) {
  checkSize(file, MOST_KIBIBYTES, "the file");

  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder().decode(bytes);
  if (!text.includes("\0") && !text.includes("\uFFFD")) return text;

  // As JSON, a byte takes up to four.
  checkSize(file, MOST_KIBIBYTES / 4, "a file that is not UTF-8");
  return [...bytes];
}

/**
 * @param {File} file
 * @param {number} kibibytes
 * @param {string} kind
 */
function checkSize({ size }, kibibytes, kind) {
  if (size > kibibytes * 1024) {
    throw new BadInput(`${kind} may take ${kibibytes} KiB: paste one game of it`);
  }
}

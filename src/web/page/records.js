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
  if (file.size > MOST_KIBIBYTES * 1024) {
    throw new BadInput(`the file passes the limit of ${MOST_KIBIBYTES} KiB: paste one game of it`);
  }

  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return bytes.includes(0) ? [...bytes] : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return [...bytes];
  }
}

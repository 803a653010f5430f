// Links that hold a position, a game or a tree: `#VIEW?FIELD=VALUE&…`.
//
// A link is untrusted. Its fields only go where a person could have typed them, and the library
// reads them. They stand after the #, so no host ever sees them.

import { BadInput, ask } from "./api.js";
import { button, byId, setText } from "./dom.js";
import { Latest } from "./latest.js";
import { CLASSIC, cellNames, positionAfter, sideAfter } from "./notation.js";

/** @import { PlayView } from "./play.js" */
/** @import { ReviewView } from "./review.js" */
/** @import { SearchView } from "./search.js" */
/** @import { StudyView } from "./study.js" */

/**
 * @typedef {Record<string, string | undefined>} Fields
 *
 * How a view goes into a link, and comes out again.
 * @typedef {object} Linkable
 * @property {string} holds What the link holds, in words.
 * @property {Record<string, RegExp>} fields What each may be.
 * @property {() => Fields | null} read Null if there is nothing to hand out yet.
 * @property {(fields: Fields, signal: AbortSignal) => Promise<void> | void} open
 */

/** After the #. The record of a full 20×20 board fits. */
const MOST_CHARACTERS = 8000;

const [TEXT, NUMBER] = [/^/, /^\d{0,2}$/];

/**
 * @param {{ play: PlayView, review: ReviewView, study: StudyView, search: SearchView }} views
 * @returns {Record<string, Linkable>}
 */
export function linkables({ play, review, study, search }) {
  return {
    play: {
      holds: "this position, with its moves. Whoever opens it plays the side that is to move",
      fields: { board: TEXT, moves: TEXT },
      read: () => ({ board: play.game.board, moves: cellNames(play.game.board, play.game.moves) }),
      open: async (fields, signal) => play.takeOver(await gameOf(fields, signal)),
    },
    review: {
      holds: "this game, with its players’ names",
      fields: { record: TEXT },
      read: () => (review.sgf ? { record: review.sgf } : null),
      open: ({ record = "" }) => review.open(record),
    },
    study: {
      holds: "this position, and who is to move",
      fields: { board: TEXT, position: TEXT, side: /^[xo]$/ },
      read: () => study.shown,
      open: async ({ board, position: start, side: to_move }, signal) => {
        const read = await ask("position", { board, start, to_move }, signal);
        study.open(read.board, { start: read.position, to_move: read.to_move });
      },
    },
    search: {
      holds: "this search, before its first step",
      fields: {
        input: TEXT,
        root: /^(max|min)$/,
        depth: NUMBER,
        k: NUMBER,
        algorithm: /^(minimax|alphabeta)$/,
      },
      read: () => (search.wishes.input ? search.wishes : null),
      open: (fields) => search.open({ input: "", algorithm: "alphabeta", ...fields }),
    },
  };
}

export class Links {
  #opening = new Latest(byId("page-error", HTMLElement));
  #dialog = byId("link", HTMLDialogElement);
  #address = byId("link-address", HTMLTextAreaElement);
  #copy = button("link-copy", () => this.#copyAddress());
  #views;

  /** @param {Record<string, Linkable>} views By their names in the address. */
  constructor(views) {
    this.#views = new Map(Object.entries(views));
    button("link-make", () => this.#offer());
    button("link-close", () => this.#dialog.close());

    // The view behind the dialog is not to take its keys.
    this.#dialog.addEventListener("keydown", (event) => event.stopPropagation());
  }

  /** Opens what the address holds, and takes it out, so that a reload keeps the later work. */
  follow() {
    const { hash } = location;
    const [, name, query] = hash.match(/^#([^?]*)\?(.*)/) ?? [];

    this.#opening.cancel();
    if (query === undefined) return;
    history.replaceState(null, "", `#${this.#views.has(name) ? name : "play"}`);

    this.#opening.start(async (signal) => {
      try {
        const view = this.#views.get(name);
        if (hash.length > MOST_CHARACTERS) throw new BadInput(`it is ${tooLong()}`);
        if (!view) throw new BadInput("it names no view that takes one");

        await view.open(fieldsOf(query, view), signal);
      } catch (error) {
        if (error instanceof Error) error.message = `cannot open the link: ${error.message}`;
        throw error;
      }
    });
  }

  #offer() {
    const name = document.querySelector("section:not([hidden])")?.id.replace("-view", "") ?? "";
    const view = this.#views.get(name);
    const fields = view?.read();

    const given = Object.entries(fields ?? {}).flatMap(([key, it]) => (it ? [[key, it]] : []));
    const hash = fields ? `#${name}?${new URLSearchParams(given)}` : `#${name}`;
    const isTooLong = hash.length > MOST_CHARACTERS;

    const holds = fields ? `It holds ${view?.holds}.` : "It opens this view, and holds no more.";
    const reach = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname)
      ? " This address works on this computer only."
      : "";
    setText("link-note", isTooLong ? `The link would be ${tooLong()}.` : holds + reach);
    setText("link-copy", "Copy");

    this.#address.value = new URL(hash, location.href).href;
    this.#address.hidden = isTooLong;
    this.#copy.hidden = isTooLong || !navigator.clipboard;
    this.#dialog.showModal();
    this.#address.select();
  }

  #copyAddress() {
    navigator.clipboard.writeText(this.#address.value).then(
      () => setText("link-copy", "Copied"),
      () => setText("link-note", "The browser does not allow that: copy the address by hand."),
    );
  }
}

function tooLong() {
  return `longer than the limit of ${MOST_CHARACTERS.toLocaleString("en")} characters`;
}

/**
 * @param {string} query
 * @param {Linkable} view
 */
function fieldsOf(query, view) {
  const fields = [...new URLSearchParams(query)];

  for (const [name, value] of fields) {
    if (!Object.hasOwn(view.fields, name)) {
      throw new BadInput(`its fields can only be ${Object.keys(view.fields).join(", ")}`);
    }
    if (!view.fields[name].test(value)) throw new BadInput(`its “${name}” has no possible value`);
  }
  return Object.fromEntries(fields);
}

/**
 * @param {Fields} fields
 * @param {AbortSignal} signal
 */
async function gameOf({ board = CLASSIC, moves: list }, signal) {
  const game = await ask("record", { board, record: list?.trim() || null }, signal);
  if (
    game.start !== positionAfter(game.board) ||
    game.to_move !== "x" ||
    !game.moves.every(Boolean)
  ) {
    throw new BadInput("Play starts from the empty board, with X, and has no passes");
  }

  // A record may end with a move that the rules forbid.
  const moves = game.moves.map(Number);
  await ask("position", { board: game.board, moves }, signal);
  return { board: game.board, moves, side: sideAfter(moves.length) };
}

// Who can be played on a board.

import { parseBoard } from "./notation.js";
import { counted } from "./words.js";

/** @import { Catalogue } from "./api.js" */
/** @import { Option } from "./choices.js" */
/** @import { Stage } from "./stage.js" */

export const PERSON = "person";
export const USUAL_ENGINE = "engine:easy";

const TRAINED = "A net alone";
const ENGINE = "The engine: a net with a search";
const PROGRAMMED = "Programmed";

/** @type {Option[]} */
const SEARCHES = [
  ["minimax", "Minimax", PROGRAMMED],
  ["alphabeta", "Alpha-beta, to a depth", PROGRAMMED],
  ["mcts", "Monte Carlo search", PROGRAMMED],
];

/** @param {Stage} stage */
export function engineOf({ player }) {
  return `engine:medium:${player}`;
}

/** @param {Stage} stage */
export function engineTitle({ title }) {
  return `Engine, medium, with ${title[0].toLowerCase()}${title.slice(1)}`;
}

/**
 * @param {string} board
 * @param {Catalogue} catalogue
 * @param {Stage | null} guest The learner that was brought over from the Learn view.
 * @returns {Option[]}
 */
export function opponents(board, catalogue, guest) {
  const { isLarge } = parseBoard(board);

  return [
    ...(isLarge ? engines(catalogue, guest) : []),
    ...nets(board, catalogue, guest),
    ["rules", "The paper’s rules", PROGRAMMED],
    ["random", "Random moves", PROGRAMMED],
    ...(isLarge ? [] : SEARCHES),
    [PERSON, "Another person"],
  ];
}

/**
 * What a record calls a player.
 * @param {string} player
 * @param {Option[]} options
 */
export function titleOf(player, options) {
  const [search, amount] = player.split(":");

  if (search === "alphabeta") return `Alpha-beta, depth ${amount}`;
  if (search === "mcts") return `Monte Carlo search, ${counted(Number(amount), "playout")}`;
  return options.find(([name]) => name === player)?.[1] ?? player;
}

/**
 * The player whose scores are shown: the opponent's, else the first net for this board, if any.
 * @param {string} opponent
 * @param {Option[]} options
 */
export function scorerFor(opponent, options) {
  if (opponent === "rules") return { player: opponent, title: "The rule player" };

  const trained = options.filter(([, , group]) => group === TRAINED);
  const own = opponent.startsWith("engine") ? (opponent.match(/run:.*/)?.[0] ?? "net") : opponent;
  const net = trained.find(([player]) => player === own) ?? trained.at(0);

  return net && { player: net[0], title: net[1] };
}

/**
 * @param {Catalogue} catalogue
 * @param {Stage | null} guest
 */
function engines({ levels }, guest) {
  /** @type {Option[]} */
  const options = [
    ...levels.map((level) => [`engine:${level}`, `Engine, ${level}`]),
    ["engine:1s", "Engine, 1 second"],
    ["engine:4s", "Engine, 4 seconds"],
  ].map(([player, title]) => [player, title, ENGINE]);

  if (guest && parseBoard(guest.board).isLarge) {
    options.push([engineOf(guest), engineTitle(guest), ENGINE]);
  }
  return options;
}

/**
 * @param {string} board
 * @param {Catalogue} catalogue
 * @param {Stage | null} guest
 */
function nets(board, { models }, guest) {
  const { isLarge } = parseBoard(board);
  const names = models.filter((model) => model.board === board).map(({ name }) => name);
  const others = names.filter((name) => name !== board.replace(" ", "-"));

  /** @type {Option[]} */
  const options = others.map((name) => [name, `The net ${name}`, TRAINED]);
  if (isLarge || names.length > 0) options.unshift(["net", "The built-in net", TRAINED]);

  // A net for five in a row plays on every large board.
  if (guest && (guest.board === board || (isLarge && parseBoard(guest.board).isLarge))) {
    options.unshift([guest.player, guest.title, TRAINED]);
  }
  return options;
}

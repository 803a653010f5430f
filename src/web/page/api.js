// The routes, and the shapes of their answers. docs/page.md describes them.

import { send } from "./transport.js";

/**
 * @typedef {"x" | "o"} Mark
 * @typedef {"win" | "draw" | "loss"} Value
 * @typedef {"never_loses" | "wins_as_x"} Claim
 * @typedef {{ models: { name: string, board: string }[], levels: string[] }} Catalogue
 *
 * @typedef {object} Position
 * @property {string} board
 * @property {string} position
 * @property {Mark} to_move
 * @property {Mark | "draw" | "ongoing"} result
 * @property {number[]} winning_line
 * @property {{ cell: number, reason: string }[]} forbidden To the side to move, under renju.
 *
 * @typedef {object} Swap2
 * @property {"offer" | "choose_or_add" | "choose"} step
 * @property {Mark} asked The player who is to answer. The first one goes by X.
 * @property {number} placed How many stones of that answer are on the board.
 * @property {{ stones: number[], side: Mark | null } | null} answer A player's, if one was named.
 *
 * @typedef {Standing & { move: number, line: number[] }} Candidate
 * @typedef {object} Comparison
 * @property {Candidate[]} candidates
 * @property {{ line: number[], defences: Candidate[], losing: Candidate[] } | null} threat
 * @property {number | null} nodes
 *
 * @typedef {Record<"cell" | "total" | "win" | "block" | "position" | "hidden", number>} Score
 * @typedef {{ learner: string, scores: Score[], choices: number[] }} Scores
 * @typedef {{ moves: { cell: number, value: Value | null }[] }} Verdict
 *
 * @typedef {object} Proof
 * @property {boolean | null} unbeatable
 * @property {number[] | null} losing_line
 * @property {Mark | null} side
 * @property {Claim | null} claim
 * @property {number | null} positions
 *
 * @typedef {object} Thought
 * @property {"thought"} event
 * @property {number} win_chance The mover's, by estimate.
 * @property {number[]} line
 * @property {number | null} moves_to_five
 * @property {number} nodes
 * @typedef {{ event: "move", move: number, value: Value | null }} Move
 *
 * @typedef {object} GameRecord
 * @property {number} games
 * @property {string} board
 * @property {[string, string]} players
 * @property {string} start
 * @property {Mark} to_move At the start.
 * @property {(number | null)[]} moves A pass is null.
 * @property {number[]} winning_line
 * @property {string} sgf
 *
 * @typedef {{ win_chance: number | null, value: Value | null }} Standing
 * @typedef {object} ReviewedMove
 * @property {number} number
 * @property {Mark} side
 * @property {number | null} played
 * @property {number | null} best
 * @property {boolean} mistake
 * @property {boolean} missed_win
 * @property {string | null} foul
 * @property {string | null} remark
 * @typedef {object} Review
 * @property {"review"} event
 * @property {string[]} summary
 * @property {string[]} [notes] What was assumed in reading the record.
 * @property {Standing[]} standings X's, at the start and after each move.
 * @property {ReviewedMove[]} moves
 * @property {string} sgf With the remarks.
 *
 * @typedef {object} TreeNode
 * @property {number | null} parent
 * @property {number | null} action
 * @property {number} depth
 * @property {"max" | "min"} side
 * @property {string} name
 * @property {string | null} position
 * @property {boolean} terminal
 * @property {number | null} utility
 * @property {boolean} visited
 * @property {boolean} chosen
 * @property {number} folded
 *
 * @typedef {object} Step
 * @property {number} id
 * @property {string} event
 * @property {string | null} score
 * @property {string | null} window
 * @property {string} text
 * @property {string} [cut]
 *
 * @typedef {object} Trace
 * @property {boolean} exact
 * @property {number | null} best
 * @property {number} nodes
 * @property {number[]} pruned
 * @property {TreeNode[]} tree
 * @property {Step[]} steps
 * @property {Mark} [max]
 *
 * @typedef {{ event: "start", id: string, recipe: Recipe }} Start
 * @typedef {{ learner?: string, teacher?: string, goal?: string, seed: number }} Recipe
 * @typedef {object} Point
 * @property {"point"} event
 * @property {number} games
 * @property {Record<string, number>} metrics
 * @property {number[]} dropped
 * @typedef {object} End
 * @property {"end"} event
 * @property {"goal_met" | "finished" | "gave_up" | "stopped" | "failed"} status
 * @property {Claim | null} claim
 * @property {string | null} error
 * @property {string | null} limitation Why this learner cannot become perfect.
 * @property {number} games
 * @property {number} parameters
 * @property {number} seconds
 *
 * @typedef {object} Answers
 * @property {Catalogue} models
 * @property {{ board: string, player: string, games: number }} model
 * @property {Position} position
 * @property {{ move: number }} move
 * @property {Scores} scores
 * @property {Verdict} verdict
 * @property {Proof} proof
 * @property {Swap2} swap2
 * @property {Standing & { move: number }} assess
 * @property {GameRecord} record
 * @property {Trace} search
 *
 * @typedef {object} Streams
 * @property {{ early: Thought, last: Move }} think
 * @property {{ early: { event: "progress", done: number }, last: Review }} review
 * @property {{ early: Comparison, last: Comparison }} analyze
 * @property {{ early: Start | Point, last: End }} runs
 */

const LAST_EVENTS = { think: "move", review: "review", analyze: "analysis", runs: "end" };

const NO_SERVER = "the server does not answer: start dooz serve again if it has ended";

/** The input is wrong or out of reach, so asking again would not help. */
export class BadInput extends Error {
  /**
   * @param {string} message
   * @param {{ line?: number, column?: number }} spot Where in the text, counted from 1.
   */
  constructor(message, spot = {}) {
    super(message);
    this.spot = spot;
  }
}

/**
 * With a body it is a POST, of a file or else of JSON. A refusal is thrown, with its message.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export async function request(route, body, signal) {
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  const response = await send(route, sent, signal).catch(noServer);

  if (response.ok) return response;

  const { error, ...spot } = await response.json().catch(noServer);
  throw [400, 404, 413, 422].includes(response.status)
    ? new BadInput(error, spot)
    : new Error(error);
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, body, signal) {
  const answer = await (await request(route, body, signal)).json().catch(noServer);
  signal?.throwIfAborted();
  return answer;
}

/**
 * Hears a route's events as they come, and gives the last.
 * @template {keyof Streams} Route
 * @param {Route} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(event: Streams[Route]["early"]) => void} onEvent
 * @returns {Promise<Streams[Route]["last"]>}
 */
export async function listen(route, body, signal, onEvent) {
  let last;

  for await (const line of linesOf(await request(route, body, signal))) {
    signal.throwIfAborted();
    const event = JSON.parse(line);

    if (event.event === "error") throw new BadInput(event.error);
    if (event.event === LAST_EVENTS[route]) last = event;
    else onEvent(event);
  }

  signal.throwIfAborted();
  return last ?? noServer();
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";

  for (;;) {
    const chunk = await reader?.read().catch(noServer);
    if (!chunk || chunk.done) return;

    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** @returns {never} */
function noServer() {
  throw new Error(NO_SERVER);
}

// The server's routes, and the shapes of their answers. docs/protocols.md describes them.

import { messageOf } from "./words.js";

/**
 * @typedef {"x" | "o"} Mark
 * @typedef {"win" | "draw" | "loss"} Value
 * @typedef {{ name: string, board: string }} BuiltIn
 *
 * @typedef {object} Position
 * @property {string} position
 * @property {Mark} to_move
 * @property {Mark | "draw" | "ongoing"} result
 * @property {number[]} winning_line
 *
 * @typedef {Record<"cell" | "total" | "win" | "block" | "position" | "hidden", number>} Score
 * @typedef {{ learner: string, scores: Score[], choices: number[] }} Scores
 * @typedef {{ moves: { cell: number, value: Value | null }[] }} Verdict
 *
 * @typedef {object} Proof
 * @property {boolean | null} unbeatable
 * @property {number[] | null} losing_line
 * @property {Mark | null} [side]
 * @property {"never_loses" | "wins_as_x"} [claim]
 * @property {number} [positions]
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
 * @typedef {{ event: "start", run: number, recipe: { learner: string, goal: string } }} Start
 * @typedef {object} Point
 * @property {"point"} event
 * @property {number} games
 * @property {Record<string, number>} metrics
 * @property {number[]} dropped
 * @typedef {object} End
 * @property {"end"} event
 * @property {"goal_met" | "finished" | "gave_up" | "stopped" | "failed"} status
 * @property {string | null} error
 * @property {string | null} limitation Why this learner cannot become perfect.
 * @property {number} games
 * @property {number} parameters
 * @property {number} seconds
 *
 * @typedef {object} Answers
 * @property {{ models: BuiltIn[] }} models
 * @property {Position} position
 * @property {{ move: number }} move
 * @property {Scores} scores
 * @property {Verdict} verdict
 * @property {Proof} proof
 * @property {Trace} search
 */

export const NO_SERVER = "the server does not answer: start dooz serve again, and reload this page";

/**
 * With a body it is a POST. A refusal is thrown, with the server's message.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export async function request(route, body, signal) {
  const headers = { "content-type": "application/json" };
  const post = body && { method: "POST", headers, body: JSON.stringify(body) };

  const response = await fetch(`/api/${route}`, { ...post, signal }).catch(() => {
    throw new Error(NO_SERVER);
  });

  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, body, signal) {
  const answer = await (await request(route, body, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/** Does one task at a time. A new one ends the last, here and on the server. */
export class Latest {
  #controller = new AbortController();
  #alert;

  /** @param {HTMLElement} alert Where a task's error is shown. */
  constructor(alert) {
    this.#alert = alert;
  }

  cancel() {
    this.#controller.abort();
    this.#alert.textContent = "";
  }

  /** @param {(signal: AbortSignal) => Promise<void>} task */
  start(task) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;

    task(signal).catch((error) => {
      if (!signal.aborted) this.#alert.textContent = messageOf(error);
    });
  }
}

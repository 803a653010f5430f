// A training run on the server, as far as the page has heard of it.

import { NO_SERVER, request } from "./api.js";

/** @import { End, Point, Start } from "./api.js" */

export class Run {
  /** @type {Start | null} */
  start = null;
  /** @type {Point[]} The stages that the server still keeps. */
  points = [];
  /** @type {End | null} */
  end = null;
  /** Whether more may come. */
  isLive = true;

  /** @param {string} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * Trains, and listens to the end. The server stops the run if this page goes away.
   * @param {object} settings
   * @param {AbortSignal} signal
   */
  async follow(settings, signal) {
    try {
      const response = await request("runs", { board: this.board, ...settings }, signal);

      for await (const line of linesOf(response)) this.#take(JSON.parse(line));
      if (!this.end) throw new Error(NO_SERVER);
      if (this.end.error) throw new Error(`the run has failed: ${this.end.error}`);
    } finally {
      this.isLive = false;
    }
  }

  async stop() {
    if (this.start && this.isLive) await request(`runs/${this.start.run}/stop`, {});
  }

  /** @param {Start | Point | End} event */
  #take(event) {
    if (event.event === "start") this.start = event;
    if (event.event === "end") this.end = event;

    if (event.event === "point") {
      this.points = [...this.points.filter(({ games }) => !event.dropped.includes(games)), event];
    }
  }
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";

  for (;;) {
    // A broken connection ends the lines early, which the caller notices.
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) return;

    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

// How a request reaches the library when there is no server: a worker answers it.

import { forgetModel, keepModel, modelsNamedIn } from "./shelf.js";
import { work } from "./workers.js";

/** @import { Part } from "./workers.js" */

/**
 * The runs that are training, by their ids. Their workers are busy, so orders for them end here.
 * @type {Map<string, { stop: AbortController, shielded: number[] }>}
 */
const runs = new Map();

/**
 * Gives the response that `dooz serve` would give.
 * @param {string} route
 * @param {string | Blob} [body] JSON, or a file.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function send(route, body, signal) {
  const json = typeof body === "string" ? body : "";
  const [, id, order] = route.match(/^runs\/(.+)\/(stop|keep)$/) ?? [];
  const run = runs.get(id);

  if (run && order === "stop") run.stop.abort();
  if (run && order === "keep") run.shielded = JSON.parse(json).games;
  if (order) return Response.json({});

  const models = await modelsNamedIn(`${route} ${json}`);
  const input = new Blob([
    ...models.flatMap(([model, file]) => [line({ model, length: file.size }), file]),
    line({ method: body ? "POST" : "GET", path: `/api/${route}` }),
    body ?? "",
  ]);

  signal?.throwIfAborted();
  return respond(await input.arrayBuffer(), route === "runs", signal);
}

/**
 * @param {ArrayBuffer} input
 * @param {boolean} isRun
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
function respond(input, isRun, signal) {
  const stop = new AbortController();
  const follow = isRun ? runFollower(stop) : null;
  const { readable, writable } = new TransformStream(undefined, undefined, {
    highWaterMark: Infinity,
  });
  const writer = writable.getWriter();
  /** @type {Response | undefined} */
  let response;

  // A stream that was aborted refuses all else.
  const ignore = () => {};

  return new Promise((resolve, reject) => {
    const abort = () => {
      stop.abort();
      reject(signal?.reason);
      writer.abort().catch(ignore);
    };
    if (signal?.aborted) return abort();
    signal?.addEventListener("abort", abort);

    const take = (/** @type {Part} */ { model, status, type = "", bytes }) => {
      if (model) return keepModel(model, new Blob([bytes]));

      resolve((response ??= new Response(readable, { status, headers: { "content-type": type } })));
      writer.write(follow?.(bytes) ?? bytes).catch(ignore);
    };

    // As the first part this is a refusal, and as a later one the event `error`.
    const fail = (/** @type {Error} */ { message }) =>
      take({ status: 500, bytes: line({ event: "error", error: message }) });

    work(input, stop.signal, take)
      .catch(fail)
      .then(() => writer.close().catch(ignore))
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}

/**
 * Gives a function for each line of a run. It spares the stages that the page has asked to keep.
 * @param {AbortController} stop
 */
function runFollower(stop) {
  const run = { stop, shielded: /** @type {number[]} */ ([]) };
  let id = "";

  return (/** @type {Uint8Array} */ bytes) => {
    const event = JSON.parse(new TextDecoder().decode(bytes));

    if (event.event === "start") {
      runs.set((id = event.id), run);
    } else if (event.event === "point") {
      event.dropped = event.dropped.filter(
        (/** @type {number} */ it) => !run.shielded.includes(it),
      );
      for (const games of event.dropped) forgetModel(`${id}@${games}`);
    } else {
      runs.delete(id);
    }
    return line(event);
  };
}

/** @param {object} value */
function line(value) {
  return new TextEncoder().encode(`${JSON.stringify(value)}\n`);
}

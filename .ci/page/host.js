// A static host for the site. It keeps the site in a folder, and sends no special header.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const FOLDER = "/class/7b/";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * Shows each request to the host before the site's own transport answers it. So a test can watch,
 * hold back or refuse a request in the same way as under `dooz serve`.
 */
const WATCHED_TRANSPORT = `
  import { send as answer } from "./transport.js?own";

  export async function send(route, body, signal) {
    const post = typeof body === "string" && { method: "POST", body };
    const shown = await fetch("api/" + route, { ...post, signal });
    return shown.headers.has("x-seen") ? answer(route, body, signal) : shown;
  }`;

export async function startHost(site, { port = 0, isWatched = false } = {}) {
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, "http://host");
    const file = pathname.replace(FOLDER, "") || "index.html";

    if (isWatched && file.startsWith("api/")) return response.writeHead(200, { "x-seen": 1 }).end();

    const isReplaced = isWatched && file + search === "page/transport.js";
    const body = isReplaced
      ? WATCHED_TRANSPORT
      : await readFile(join(site, file)).catch(() => null);
    const type = TYPES[extname(file)] ?? "application/octet-stream";

    if (body === null || !pathname.startsWith(FOLDER)) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": type, "cache-control": "no-store" }).end(body);
  });
  await once(server.listen(Number(port), "127.0.0.1"), "listening");

  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}${FOLDER}`, stop };
}

// How a request reaches `dooz serve`. In the site, ../site/transport.js takes this file's place.

/**
 * @param {string} route
 * @param {string | Blob} [body] JSON, or a file.
 * @param {AbortSignal} [signal]
 */
export function send(route, body, signal) {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const post = body && { method: "POST", headers: { "content-type": type }, body };

  return fetch(`api/${route}`, { ...post, signal });
}

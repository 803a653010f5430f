// The service worker. It keeps one whole version of the site, so that the page works offline.
// A newer version takes over once the older one's tabs are closed.

// release/site.sh fills these in.
const VERSION = "@VERSION@";
const FILES = "@FILES@".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** Other copies of the site, and other programs, may share the host's caches. */
const FAMILY = `dooz ${scope} `;
const CACHE = FAMILY + VERSION;

worker.addEventListener("install", (event) => event.waitUntil(fetchAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const file = (origin + pathname).replace(scope, "") || "index.html";

  if (FILES.includes(file)) event.respondWith(kept(file));
});

async function fetchAll() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {string} file */
async function kept(file) {
  const response = await caches.match(file, { cacheName: CACHE, ignoreVary: true });

  // Some hosts redirect index.html, and a browser opens no page from a redirected response.
  return response ? new Response(response.body, response) : fetch(file);
}

// The models of the latest runs. The workers share no memory, and a reload ends them all.
//
// `RUN@GAMES` names a stage, and `RUN` alone the run's latest model.

/** @typedef {{ name: string, file: Blob, time: number }} Entry */

/** As many as `dooz serve` keeps. */
const KEPT_RUNS = 8;

const NAMES = /\d+-[0-9a-f]{6}(@\d+)?/g;

/** @type {Map<string, Entry>} */
const entries = new Map();

/** A browser may deny its storage. The models then last as long as the page. */
const opening = openDatabase().catch(() => null);

/**
 * @param {string} text
 * @returns {Promise<[name: string, file: Blob][]>}
 */
export async function modelsNamedIn(text) {
  const names = new Set(text.match(NAMES));
  if (names.size > 0) await opening;

  // With its latest model, the library can tell a dropped stage from a forgotten run.
  const found = [...names].map((name) => entries.get(name) ?? entries.get(runOf(name)));
  return found.flatMap((entry) => (entry ? [[entry.name, entry.file]] : []));
}

/**
 * @param {string} name
 * @param {Blob} file
 */
export function keepModel(name, file) {
  const isNewRun = !entries.has(runOf(name));

  for (const each of new Set([name, runOf(name)])) {
    const entry = { name: each, file, time: Date.now() };
    entries.set(each, entry);
    change((store) => store.put(entry));
  }
  if (isNewRun) forgetOldRuns();
}

/** @param {string} name */
export function forgetModel(name) {
  entries.delete(name);
  change((store) => store.delete(name));
}

function forgetOldRuns() {
  const runs = [...entries.values()].filter(({ name }) => name === runOf(name));
  runs.sort((first, second) => second.time - first.time);
  const kept = runs.slice(0, KEPT_RUNS).map(({ name }) => name);

  for (const name of entries.keys()) if (!kept.includes(runOf(name))) forgetModel(name);
}

/** @param {string} name */
function runOf(name) {
  return name.split("@")[0];
}

/** @param {(store: IDBObjectStore) => void} edit */
function change(edit) {
  opening
    .then((database) => database?.transaction("models", "readwrite").objectStore("models"))
    .then((store) => store && edit(store))
    .catch(() => {});
}

/** Each copy of the site has a database of its own. */
async function openDatabase() {
  const request = indexedDB.open(`dooz ${new URL("..", import.meta.url).pathname}`);
  request.onupgradeneeded = () => request.result.createObjectStore("models", { keyPath: "name" });
  const database = await resultOf(request);

  const stored = await resultOf(database.transaction("models").objectStore("models").getAll());
  for (const entry of stored) entries.set(entry.name, entry);
  return database;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

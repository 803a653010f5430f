// Loads the library, and lends out the workers that run it.

/**
 * A model and its name, or a piece of a response.
 * @typedef {{ model?: string, status?: number, type?: string, bytes: Uint8Array<ArrayBuffer> }} Part
 */

const MOST_BUSY = 8;
const MOST_IDLE = 3;

/** A worker's memory never shrinks, so one that has grown past this is not used again. */
const MOST_IDLE_BYTES = 256 * 2 ** 20;

/** @type {Worker[]} The last has worked most recently, and so has the tables that are in use. */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let busy = 0;

/** @type {Promise<WebAssembly.Module> | undefined} */
let library;

/** The page's policy lets a script's address pass only through this. */
const ownScripts = Reflect.get(window, "trustedTypes")?.createPolicy("own-scripts", {
  createScriptURL: String,
});

/**
 * Has one request answered. It throws if the worker fails.
 * @param {ArrayBuffer} input
 * @param {AbortSignal} stop
 * @param {(part: Part) => void} onPart
 */
export async function work(input, stop, onPart) {
  const module = await (library ??= load());

  if (busy < MOST_BUSY) busy++;
  else await new Promise((resolve) => waiting.push(() => resolve(null)));

  // A busy worker hears no message, but it can look whether this address still exists.
  const lifeline = URL.createObjectURL(new Blob());
  const cut = () => URL.revokeObjectURL(lifeline);
  stop.addEventListener("abort", cut);
  if (stop.aborted) cut();

  const worker = idle.pop() ?? new Worker(script("worker.js"));
  let memory = Infinity;

  try {
    memory = await new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("a worker could not be started: reload the page"));
      worker.onmessage = ({ data }) => {
        if (data.part) onPart(data.part);
        else if (data.failure) reject(new Error(`the program has failed: ${data.failure}`));
        else resolve(data.memory);
      };
      worker.postMessage({ module, input, lifeline }, [input]);
    });
  } finally {
    cut();
    if (memory <= MOST_IDLE_BYTES && idle.length < MOST_IDLE) idle.push(worker);
    else worker.terminate();

    if (waiting.length > 0) waiting.shift()?.();
    else busy--;
  }
}

/** Compiles from bytes, since streaming would need the host to know the file's media type. */
async function load() {
  const notice = Object.assign(document.createElement("p"), { textContent: "Loading…" });
  document.querySelector("main")?.append(notice);

  try {
    const response = await fetch(new URL("dooz.wasm", import.meta.url));
    if (!response.ok) throw new Error(`the host answers ${response.status}`);
    const module = await WebAssembly.compile(await response.arrayBuffer());

    keepForOffline().catch(() => {});
    return module;
  } catch (error) {
    library = undefined;
    const reason = error instanceof Error ? error.message : error;
    throw new Error(`the program could not be loaded: ${reason}`);
  } finally {
    notice.remove();
  }
}

/** A browser may refuse, as it does without HTTPS. The page then needs its host. */
async function keepForOffline() {
  await navigator.serviceWorker.register(script("../offline.js"));
}

/** @param {string} name */
function script(name) {
  const { href } = new URL(name, import.meta.url);
  return ownScripts?.createScriptURL(href) ?? href;
}

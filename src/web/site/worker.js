// Runs the library, and is all the operating system that it needs: a clock, random numbers,
// standard input and standard output. ../worker.rs describes what passes through those.

/** How often a long request looks whether it is still wanted. */
const LOOK_MILLISECONDS = 100;

const NEWLINE = 10;

/** WASI's numbers. */
const [SUCCESS, BAD_FILE, UNSUPPORTED, STANDARD_ERROR] = [0, 8, 52, 2];

/** @type {{ memory: WebAssembly.Memory, dooz_answer(): void, dooz_stop(): void }} */
let library;
let [input, output, errors] = [new Uint8Array(), new Uint8Array(), ""];
let [lifeline, nextLook] = ["", Infinity];

/** @type {Record<string, (...numbers: number[]) => number>} */
const SYSTEM = {
  clock_time_get(_clock, _precision, result) {
    const now = performance.now();
    if (now >= nextLook) lookAtLifeline();

    view().setBigUint64(result, BigInt(Math.round(now * 1e6)), true);
    return SUCCESS;
  },
  random_get(start, length) {
    crypto.getRandomValues(bytesAt(start, length));
    return SUCCESS;
  },
  fd_read(_file, buffers, count, result) {
    const buffer = firstBuffer(buffers, count);
    const taken = input.subarray(0, buffer.length);

    buffer.set(taken);
    input = input.subarray(taken.length);
    view().setUint32(result, taken.length, true);
    return SUCCESS;
  },
  fd_write(file, buffers, count, result) {
    const buffer = firstBuffer(buffers, count);

    if (file === STANDARD_ERROR) errors += new TextDecoder().decode(buffer);
    else write(buffer);
    view().setUint32(result, buffer.length, true);
    return SUCCESS;
  },
  environ_sizes_get(count, size) {
    for (const result of [count, size]) view().setUint32(result, 0, true);
    return SUCCESS;
  },
  fd_prestat_get: () => BAD_FILE,
};

onmessage = async ({ data }) => {
  try {
    library ??= await instantiate(data.module);
    [input, lifeline] = [new Uint8Array(data.input), data.lifeline];
    nextLook = performance.now() + LOOK_MILLISECONDS;

    library.dooz_answer();
    postMessage({ memory: library.memory.buffer.byteLength });
  } catch (error) {
    postMessage({ failure: errors.trim() || String(error) });
  }
};

/** @param {WebAssembly.Module} module */
async function instantiate(module) {
  const calls = WebAssembly.Module.imports(module).map(({ name }) => [
    name,
    SYSTEM[name] ?? (() => UNSUPPORTED),
  ]);
  const imports = { wasi_snapshot_preview1: Object.fromEntries(calls) };

  return /** @type {typeof library} */ ((await WebAssembly.instantiate(module, imports)).exports);
}

/** The page asks for a stop by revoking the address, which makes a request for it throw. */
function lookAtLifeline() {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", lifeline, false);
    request.send();
    nextLook = performance.now() + LOOK_MILLISECONDS;
  } catch {
    nextLook = Infinity;
    library.dooz_stop();
  }
}

/**
 * Posts each part as soon as it is whole.
 * @param {Uint8Array} bytes
 */
function write(bytes) {
  const earlier = output;
  output = new Uint8Array(earlier.length + bytes.length);
  output.set(earlier);
  output.set(bytes, earlier.length);

  while (output.includes(NEWLINE)) {
    const body = output.indexOf(NEWLINE) + 1;
    const head = JSON.parse(new TextDecoder().decode(output.subarray(0, body)));
    if (output.length < body + head.length) return;

    const part = { ...head, bytes: output.slice(body, body + head.length) };
    output = output.slice(body + head.length);
    postMessage({ part }, [part.bytes.buffer]);
  }
}

/**
 * The first of a call's buffers that is not empty. The caller comes back with the others.
 * @param {number} buffers
 * @param {number} count
 * @returns {Uint8Array<ArrayBuffer>}
 */
function firstBuffer(buffers, count) {
  const [start, length] = new Uint32Array(library.memory.buffer, buffers >>> 0, 2);
  return length > 0 || count <= 1 ? bytesAt(start, length) : firstBuffer(buffers + 8, count - 1);
}

/**
 * @param {number} start
 * @param {number} length
 */
function bytesAt(start, length) {
  return new Uint8Array(library.memory.buffer, start >>> 0, length);
}

function view() {
  return new DataView(library.memory.buffer);
}

// The worker: starts Pyodide on the first part of the library, then answers the channel's calls.
// Python asks for each other part when it first needs it; see on_demand.py.

/**
 * @typedef {{version: string, size: number, members: Record<string, number>}} Part
 * @typedef {{version: string, runtime: number, parts: Record<string, Part>, lock: object}} Index files.json
 */

const IN_NODE = !("WorkerGlobalScope" in globalThis);
const REPORT_MILLISECONDS = 200;
const IDLE_MILLISECONDS = 3000;
const PATIENCE_MILLISECONDS = 15_000;
const FIRST = "library.bin";
const RUNTIME = "pyodide.asm.wasm";
/** @type {(name: string) => Promise<any>} Bundlers must leave these imports alone. */
const imported = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ name);
/** @type {any} */
let port = globalThis;
/** @type {any} */
let disk;
const download = globalThis.fetch.bind(globalThis);

/** @type {{folder: string, files?: Record<string, string>, again?: string}} As channel.js has them. */
let home;
/** @type {Index} */
let index;
/** @type {Promise<any> | undefined} */
let loading;
/** @type {Map<string, Uint8Array | undefined>} The parts that Python has not had yet. */
const waiting = new Map();
/** @type {Error | undefined} Why the running call did not get a part. */
let lacking;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let idle;
let bytesPerMillisecond = 50; // The least that a part is given time for.

/** A part that does not go with this worker's files.json. Only a new worker can use it. */
class Mismatch extends Error {
  /** @param {string} file */
  constructor(file) {
    super(`${file} is damaged, or has changed since the solver started; try again`);
    this.file = file;
  }
}

// No await at the top level: webpack would fail to minify this file.
if (IN_NODE) {
  Promise.all(["node:worker_threads", "node:fs"].map(imported)).then(([threads, files]) => {
    [port, disk] = [threads.parentPort, files];
    port.onmessage = answerCall;
  });
} else port.onmessage = answerCall;

/** @param {MessageEvent} call */
async function answerCall({ data: { module, name, text, setup } }) {
  clearTimeout(idle);
  idle = lacking = undefined;
  try {
    home ??= setup?.home ?? { folder: import.meta.url };
    loading ??= load(setup?.touchPoints);
    const python = await loading;
    const functions = python.pyimport(module);
    const answer = name ? functions[name](text) : "";
    functions.destroy();
    if (lacking) throw lacking; // Python may have caught the error, and made an answer of it.
    port.postMessage({ text: answer, heap: python._module.HEAP8.length, version: index.version });
    if (name && setup?.prefetch && !IN_NODE) idle = setTimeout(prefetch, IDLE_MILLISECONDS);
  } catch (thrown) {
    const error = lacking ?? thrown;
    const cause = error instanceof Error ? error.message.trim().split("\n").at(-1) : error;
    // The next worker must not get the same files from the browser's cache.
    for (const file of error instanceof Mismatch && !IN_NODE ? ["files.json", error.file] : []) {
      await fetched(file, { cache: "reload", signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) })
        .then((it) => it.arrayBuffer(), String)
        .catch(String);
    }
    const what = !name ? "could not load" : lacking ? "could not load a part of itself" : "failed";
    const usable = Boolean(name && lacking) && !(error instanceof Mismatch);
    port.postMessage({ failure: `The solver ${what}: ${cause}`, usable });
  }
}

/** @param {number} [touchPoints] */
async function load(touchPoints) {
  // Pyodide avoids a crash on iPads, which it tells from Macs by this. A worker has none of its own.
  if (touchPoints) Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
  if (IN_NODE) {
    // With these globals Pyodide needs no other npm package.
    const { createRequire } = await imported("node:module");
    Object.assign(globalThis, { require: createRequire(import.meta.url), __dirname: "." });
  }
  const [{ loadPyodide }, , first] = await Promise.all([
    imported(addressOf("pyodide.js")),
    imported(addressOf("pyodide.asm.js")),
    IN_NODE ? readFirst() : downloadFirst(),
  ]);
  port.postMessage({ hasArrived: true });
  const folder = new URL(".", home.folder);
  const unpacked = new Blob([checked(FIRST, first)])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  const joined = new Response(unpacked).arrayBuffer();
  let root = "";
  const starting = loadPyodide({
    indexURL: IN_NODE ? (await imported("node:url")).fileURLToPath(folder) : folder.href,
    lockFileContents: index.lock,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (/** @type {any} */ files, /** @type {any} */ { sitePackages }) => {
      root = sitePackages.replace(/\/[^/]*$/, "");
      writeFiles(files, root, new Uint8Array(await joined));
    },
  });
  const [python] = await Promise.all([Promise.race([instantiationFailure(), starting]), joined]);
  const later = Object.entries(index.parts).filter(([name]) => name !== FIRST);
  for (const [name] of later) waiting.set(name, undefined);
  const sizes = Object.fromEntries(later.map(([name, { members }]) => [name, members]));
  python.pyimport("regicide.web.on_demand").watch(root, JSON.stringify(sizes), takePart, report);
  return python;
}

/**
 * The files of the first part, and an empty one in place of each other.
 * @param {any} files
 * @param {string} root
 * @param {Uint8Array} joined
 */
function writeFiles(files, root, joined) {
  const folders = new Set();
  let start = 0;
  for (const [part, { members }] of Object.entries(index.parts)) {
    for (const [name, size] of Object.entries(members)) {
      const path = `${root}/${name}`;
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!folders.has(folder)) files.mkdirTree(folder);
      folders.add(folder);
      const end = part === FIRST ? start + size : start;
      files.writeFile(path, joined.subarray(start, end), { canOwn: true });
      start = end;
    }
  }
}

function readFirst() {
  index = JSON.parse(disk.readFileSync(new URL(addressOf("files.json")), "utf-8"));
  const first = fileNow(FIRST);
  port.postMessage({ progress: 1 });
  return first;
}

/** Fetches the runtime too, to count its bytes and to need no type from the host. */
async function downloadFirst() {
  port.postMessage({ progress: 0 });
  index = await (await fetched("files.json")).json().catch(() => undefined);
  if (!index?.parts) throw new Error("files.json is not the solver's");
  const sizes = { [RUNTIME]: index.runtime, [FIRST]: index.parts[FIRST].size };
  const total = sizes[RUNTIME] + sizes[FIRST];
  let arrived = 0;
  let reported = -Infinity;
  const downloads = Object.entries(sizes).map(async ([name, size]) => {
    const reader = (await fetched(name)).body?.getReader();
    if (!reader) throw new Mismatch(name);
    const bytes = new Uint8Array(size);
    let filled = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      if (filled + piece.value.length <= size) bytes.set(piece.value, filled);
      filled += piece.value.length;
      arrived += piece.value.length;
      // Each report makes the page paint, which takes time from the start.
      if (arrived < total && performance.now() - reported < REPORT_MILLISECONDS) continue;
      reported = performance.now();
      port.postMessage({ progress: Math.min(1, arrived / total) });
    }
    if (filled !== size) throw new Mismatch(name);
    return bytes;
  });
  const [runtime, first] = await Promise.all(downloads);
  servePyodide(runtime);
  return first;
}

/**
 * Pyodide fetches two files by itself: its runtime, and an archive that is empty here.
 * @param {Uint8Array<ArrayBuffer> | undefined} runtime
 */
function servePyodide(runtime) {
  globalThis.fetch = async (address) => {
    const emptyZip = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));
    if (!String(address).endsWith(RUNTIME)) return new Response(emptyZip);
    const response = new Response(runtime, { headers: { "Content-Type": "application/wasm" } });
    runtime = undefined;
    return response;
  };
}

/**
 * Python waits for it in the middle of an import, which no promise can do.
 * @param {string} name
 */
function takePart(name) {
  try {
    const bytes = waiting.get(name) ?? partNow(name);
    waiting.delete(name);
    return bytes;
  } catch (error) {
    lacking ??= /** @type {Error} */ (error);
    throw error;
  }
}

/** @param {string} name A part that Python did not get, or could not unpack. */
function report(name) {
  lacking ??= new Mismatch(name);
  return lacking.message;
}

/** @param {string} name After a bad answer it asks once more, past the caches. */
function partNow(name) {
  if (IN_NODE) return checked(name, fileNow(name));
  const first = answerNow(name);
  const isSound = first.status === 200 && versionOf(first.bytes) === index.parts[name].version;
  const { status, bytes } = isSound ? first : answerNow(name, Math.random().toString(36).slice(2));
  if (status !== 200) throw new Error(`${name} gave status ${status}`);
  return checked(name, bytes);
}

/** @param {string} name */
const fileNow = (name) => new Uint8Array(disk.readFileSync(new URL(addressOf(name))));

/** @type {(name: string, again?: string) => {status: number, bytes: Uint8Array<ArrayBuffer>}} */
function answerNow(name, again) {
  const request = new XMLHttpRequest();
  request.open("GET", addressOf(name, again), false);
  request.responseType = "arraybuffer";
  // Such a request shows no progress, so a stall and a slow line look alike.
  request.timeout = PATIENCE_MILLISECONDS + index.parts[name].size / bytesPerMillisecond;
  try {
    request.send();
  } catch (error) {
    if (/** @type {Error} */ (error).name === "TimeoutError") bytesPerMillisecond /= 4;
    throw new Error(`${name} did not arrive; check the connection and try again`);
  }
  return { status: request.status, bytes: new Uint8Array(request.response) };
}

/** One part at a time, until the next call comes. A part that fails is left for later. */
async function prefetch() {
  const turn = idle;
  for (const [name, had] of waiting) {
    if (idle !== turn) return;
    if (had) continue;
    try {
      const bytes = checked(name, new Uint8Array(await (await fetched(name)).arrayBuffer()));
      if (waiting.has(name)) waiting.set(name, bytes);
    } catch {
      return;
    }
  }
}

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => Uint8Array<ArrayBuffer>} */
function checked(name, bytes) {
  if (versionOf(bytes) !== index.parts[name].version) throw new Mismatch(name);
  return bytes;
}

/** @param {Uint8Array} part */
function versionOf(part) {
  return Array.from(part.subarray(-8), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} name A part's version is in its address, so that no cache gives another. */
function addressOf(name, again = home.again) {
  const address = new URL(home.files?.[name] ?? name, home.folder);
  if (!address.protocol.startsWith("http")) return address.href;
  const version = index?.parts?.[name]?.version;
  if (version) address.searchParams.set("part", version);
  if (again) address.searchParams.set("again", again);
  return address.href;
}

/** @type {(name: string, options?: RequestInit) => Promise<Response>} */
async function fetched(name, options) {
  const response = await download(addressOf(name), options).catch(() => {
    throw new Error(`${name} did not arrive`);
  });
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  return response;
}

/** Pyodide only logs a runtime that does not compile, and would then wait for ever. */
function instantiationFailure() {
  return new Promise((_, reject) => {
    for (const name of /** @type {const} */ (["instantiate", "instantiateStreaming"])) {
      const usual = /** @type {(...given: unknown[]) => Promise<any>} */ (WebAssembly[name]);
      WebAssembly[name] = (/** @type {unknown[]} */ ...given) =>
        usual(...given).catch((error) => {
          // The small modules with which Pyodide probes for features may fail.
          if (given[1] && "env" in Object(given[1])) reject(error);
          throw error;
        });
    }
  });
}

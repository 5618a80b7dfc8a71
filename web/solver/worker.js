// The worker: loads Pyodide and the library from this folder, then answers the channel's calls.

/** @typedef {{sizes: Record<string, number>, members: Record<string, number[]>, lock: object}} Index */

const IN_NODE = !("WorkerGlobalScope" in globalThis);
const REPORT_MILLISECONDS = 200;
const FOLDER = new URL(".", import.meta.url);
/** @type {any} */
const port = IN_NODE ? (await import("node:worker_threads")).parentPort : globalThis;
/** @type {Promise<any> | undefined} */
let loading;

port.onmessage = async (/** @type {MessageEvent} */ { data: { module, name, text } }) => {
  try {
    loading ??= load();
    const python = await loading;
    const functions = python.pyimport(module);
    const answer = name ? functions[name](text) : "";
    functions.destroy();
    port.postMessage({ text: answer, heap: python._module.HEAP8.length });
  } catch (error) {
    const cause = error instanceof Error ? error.message.trim().split("\n").at(-1) : error;
    port.postMessage({ failure: `The solver ${name ? "failed" : "could not load"}: ${cause}` });
  }
};

async function load() {
  const [{ loadPyodide }, , library] = await Promise.all([
    import(new URL("pyodide.js", FOLDER).href),
    (IN_NODE ? prepareNode() : Promise.resolve()).then(
      () => import(new URL("pyodide.asm.js", FOLDER).href),
    ),
    IN_NODE ? readLibrary() : downloadLibrary(),
  ]);
  const indexURL = IN_NODE ? (await import("node:url")).fileURLToPath(FOLDER) : FOLDER.href;
  const unpacked = new Blob([library.archive])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  const starting = loadPyodide({ indexURL, lockFileContents: library.lock });
  const [python, bytes] = await Promise.all([
    Promise.race([instantiationFailure(), starting]),
    new Response(unpacked).arrayBuffer(),
  ]);
  const joined = new Uint8Array(bytes);
  for (const [name, [start, size]] of Object.entries(library.members)) {
    python.FS.mkdirTree(`/solver/${name.slice(0, name.lastIndexOf("/"))}`);
    python.FS.writeFile(`/solver/${name}`, joined.subarray(start, start + size), { canOwn: true });
  }
  python.runPython("import sys; sys.path.insert(0, '/solver'); sys.dont_write_bytecode = True");
  return python;
}

/** With these globals Pyodide needs no other npm package. */
async function prepareNode() {
  const { createRequire } = await import("node:module");
  Object.assign(globalThis, { require: createRequire(FOLDER), __dirname: "." });
}

async function readLibrary() {
  const { readFile } = await import("node:fs/promises");
  /** @type {Index} */
  const index = JSON.parse(await readFile(new URL("files.json", FOLDER), "utf-8"));
  const archive = new Uint8Array(await readFile(new URL("library.bin", FOLDER)));
  port.postMessage({ progress: 1 });
  return { ...index, archive };
}

/** Fetches Pyodide's large files too, to count their bytes and to need no type from the host. */
async function downloadLibrary() {
  /** @type {Index} */
  const index = await (await fetched("files.json")).json();
  const total = Object.values(index.sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  let reported = -Infinity;
  const downloads = Object.entries(index.sizes).map(async ([name, size]) => {
    const reader = /** @type {ReadableStream} */ ((await fetched(name)).body).getReader();
    const bytes = new Uint8Array(size);
    let filled = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      if (filled + part.value.length <= size) bytes.set(part.value, filled);
      filled += part.value.length;
      arrived += part.value.length;
      // Each report makes the page paint, which takes time from the start.
      if (arrived < total && performance.now() - reported < REPORT_MILLISECONDS) continue;
      reported = performance.now();
      port.postMessage({ progress: Math.min(1, arrived / total) });
    }
    if (filled !== size) throw new Error(`${name} does not have the expected size`);
    return [name, bytes];
  });
  const files = Object.fromEntries(await Promise.all(downloads));
  globalThis.fetch = async (address) => {
    const name = String(address).split("/").at(-1) ?? "";
    const bytes = files[name];
    delete files[name];
    return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  };
  return { ...index, archive: files["library.bin"] };
}

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(name, FOLDER));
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

// Calls the functions of one Python module in a worker, one at a time, with text in and text out.
// A running search can only be stopped by ending its worker, so the next call starts a new one.

/**
 * @typedef {object} Message
 * @property {number} [progress]
 * @property {boolean} [hasArrived] All that it starts with has been downloaded.
 * @property {string} [version] Of the package that the worker runs.
 * @property {string} [text]
 * @property {number} [heap]
 * @property {string} [failure]
 * @property {boolean} [usable] Whether the worker can go on after its failure.
 * @property {"stall"} [cause]
 */

/**
 * @typedef {{post(message: object): void, end(): void, hold(held: boolean): void}} Thread
 * @typedef {object} Job
 * @property {object} message
 * @property {AbortSignal} [signal]
 * @property {(text: string) => void} resolve
 * @property {(why: unknown) => void} reject
 */

const IN_NODE = Boolean(globalThis.process?.versions?.node) && !globalThis.Worker;
const SILENCE_MILLISECONDS = 15_000;

/**
 * @param {object} options
 * @param {string} options.module
 * @param {string | URL} [options.url] The solver's folder, if this script is not in it.
 * @param {Record<string, string>} [options.files] Or the address of each of its files.
 * @param {boolean} [options.prefetch] Whether an idle worker fetches the parts that it lacks.
 * @param {string} [options.version] The package's, if no other will do.
 * @param {string} [options.again] Added to each address, to get past a cache with a bad answer.
 * @param {number} [options.patience] The milliseconds within which a new worker must speak.
 * @param {(share: number) => void} [options.onProgress]
 */
export async function openChannel(options) {
  const { module, url, files, prefetch, version, again, patience, onProgress } = options;
  const here = globalThis.location?.href ?? import.meta.url;
  const given = url ? new URL(String(url).replace(/\/?$/, "/"), here).href : undefined;
  const folder = given ?? files?.["worker.js"] ?? import.meta.url;
  const touchPoints = globalThis.navigator?.maxTouchPoints;
  const setup = { home: { folder, files, again }, prefetch, touchPoints };
  const script = new URL(files?.["worker.js"] ?? "worker.js", folder);
  if (again) script.searchParams.set("again", again);
  const startThread = await threadStarter(script);
  /** @type {Job[]} */
  let jobs = [];
  /** @type {Thread | undefined} */
  let thread;
  let running = false;
  let closed = false;
  let heap = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let watchdog;

  function advance() {
    if (jobs.length && !running) {
      running = true;
      if (!thread) {
        const started = startThread((message) => thread === started && receive(message));
        thread = started;
        // Chromium tells of no error if the script comes as an empty 204.
        expectWord("worker.js did not start", patience);
      }
      thread.post(jobs[0].message);
    }
    thread?.hold(running);
  }

  /** @type {(why: string, milliseconds?: number, cause?: "stall") => void} */
  function expectWord(why, milliseconds = SILENCE_MILLISECONDS, cause) {
    const failure = `The solver could not load: ${why}`;
    if (!IN_NODE) watchdog = setTimeout(() => receive({ failure, cause }), milliseconds);
  }

  /** @param {Message} message */
  function receive(message) {
    clearTimeout(watchdog);
    if (message.progress !== undefined) {
      expectWord("its download has stalled", SILENCE_MILLISECONDS, "stall");
      onProgress?.(message.progress);
    } else if (message.text !== undefined && version && message.version !== version) {
      finish({ failure: "The solver could not load: its files are of another release" });
    } else if (!message.hasArrived) finish(message);
  }

  /** @param {Message} message */
  function finish({ text = "", failure, usable, cause, heap: used = heap }) {
    const job = jobs.shift();
    running = false;
    heap = used;
    if (failure === undefined) job?.resolve(text);
    else {
      if (!usable) endThread();
      job?.reject(new Error(failure, cause && { cause }));
    }
    advance();
  }

  function endThread() {
    clearTimeout(watchdog);
    thread?.end();
    thread = undefined;
    running = false;
  }

  /** @type {(name: string, text: string, signal?: AbortSignal) => Promise<string>} */
  async function call(name, text, signal) {
    if (closed) throw new Error("The solver has been closed.");
    signal?.throwIfAborted();
    try {
      return await new Promise((resolve, reject) => {
        signal?.addEventListener("abort", dropAborted);
        jobs.push({ message: { module, name, text, setup }, signal, resolve, reject });
        advance();
      });
    } finally {
      if (!jobs.some((job) => job.signal === signal)) {
        signal?.removeEventListener("abort", dropAborted);
      }
    }
  }

  function dropAborted() {
    if (running && jobs[0].signal?.aborted) endThread();
    for (const { signal, reject } of jobs) if (signal?.aborted) reject(signal.reason);
    jobs = jobs.filter(({ signal }) => !signal?.aborted);
    // The caller may be about to abort the next job too, and a worker is costly to start.
    queueMicrotask(advance);
  }

  function close() {
    closed = true;
    endThread();
    for (const job of jobs.splice(0)) job.reject(new Error("The solver has been closed."));
  }

  await call("", "");
  return { call, close, heapBytes: () => heap };
}

/** @type {(script: URL) => Promise<(receive: (message: Message) => void) => Thread>} */
async function threadStarter(script) {
  if (IN_NODE) {
    const name = "node:worker_threads"; // Not a literal, so that bundlers leave it alone.
    /** @type {typeof import("node:worker_threads")} */
    const threads = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
    return (receive) => {
      const worker = new threads.Worker(script, { execArgv: [] });
      worker.on("message", receive);
      worker.on("error", (error) => receive({ failure: `The solver failed: ${error}` }));
      return {
        post: (message) => worker.postMessage(message),
        end: () => void worker.terminate(),
        // An idle solver must not keep the program from exiting.
        hold: (held) => (held ? worker.ref() : worker.unref()),
      };
    };
  }
  // A page may start only a worker of its own origin, but that worker may import from another.
  const isForeign = globalThis.location && script.origin !== location.origin;
  const source = new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" });
  const address = isForeign ? URL.createObjectURL(source) : script;
  return (receive) => {
    const worker = new Worker(address, { type: "module" });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      receive({
        failure: `The solver could not load: ${event.message || "worker.js did not start"}`,
      });
    };
    return {
      post: (message) => worker.postMessage(message),
      end: () => worker.terminate(),
      hold: () => {},
    };
  };
}

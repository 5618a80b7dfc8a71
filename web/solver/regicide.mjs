// The package's entry: requests of `regicide batch`, answered in a worker.

import { openChannel } from "./channel.js";

/** @type {typeof import("./regicide.d.mts").createSolver} */
export async function createSolver(options = {}) {
  const channel = await opened(options);
  return {
    /** @type {(request: unknown, options?: {signal?: AbortSignal}) => Promise<any>} */
    ask: async (request, { signal } = {}) => {
      const text = typeof request === "string" ? request : JSON.stringify(request ?? null, spelled);
      return JSON.parse(await channel.call("ask", text, signal));
    },
    close: channel.close,
  };
}

/** @param {import("./regicide.d.mts").SolverOptions} options */
async function opened({ url, onProgress, prefetch = !savesData() }) {
  /** @type {Record<string, string> | undefined} */
  let files;
  try {
    files = url ? undefined : pastVite(addresses());
    const module = "regicide.web.answering";
    return await openChannel({ module, url, files, prefetch, onProgress });
  } catch (cause) {
    const { message } = /** @type {Error} */ (cause);
    const said = message.replace(/^(The solver could not load: )?/, "The solver could not load: ");
    throw new Error(`${said}. ${advice(url, files?.["worker.js"])}`, { cause });
  }
}

/**
 * `regicide site` lists the files here.
 * @returns {Record<string, string>}
 */
function addresses() {
  return {};
}

/**
 * Before version 8, Vite's dev server moves this script to its cache and leaves the files behind.
 * @param {Record<string, string>} files
 */
function pastVite(files) {
  for (const name in files) files[name] = files[name].replace("/.vite/deps/", "/regicide-solver/");
  return files;
}

/** @type {(url?: string | URL, worker?: string) => string} */
function advice(url, worker) {
  const copy = "the whole of node_modules/regicide-solver to your static files";
  const [place, page] = [String(url ?? worker), globalThis.location];
  const host = page && /^(https?:)?\/\/[^/]+/.exec(place)?.[0];
  if (host && !page.origin.endsWith(host)) {
    return (
      `The files are on another origin: ${host} must have them all and send the header ` +
      "Access-Control-Allow-Origin, and any Content-Security-Policy must allow that origin and " +
      `blob: workers. Or copy ${copy}, and give that address as createSolver({url}).`
    );
  }
  if (url) return `Check that ${url} has every file of the package's folder.`;
  if (!page) return "Install the package again, and keep it out of any bundle.";
  return `Copy ${copy}, and give their address, as in createSolver({url: "/solver/"}).`;
}

function savesData() {
  return Boolean(/** @type {any} */ (globalThis.navigator)?.connection?.saveData);
}

/**
 * JSON would refuse a bigint, and would quietly turn NaN into null, which means "the default".
 * @param {string} _key
 * @param {unknown} value
 */
function spelled(_key, value) {
  const odd = typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
  return odd ? String(value) : value;
}

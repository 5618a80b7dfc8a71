// The package's entry: requests of `regicide batch`, answered in a worker.

import { openChannel } from "./channel.js";

/** @type {typeof import("./regicide.d.mts").createSolver} */
export async function createSolver(options = {}) {
  const channel = await openChannel({ ...options, module: "regicide.web.answering" });
  return {
    /** @type {(request: unknown, options?: {signal?: AbortSignal}) => Promise<any>} */
    ask: async (request, { signal } = {}) => {
      const text = typeof request === "string" ? request : JSON.stringify(request ?? null, spelled);
      return JSON.parse(await channel.call("ask", text, signal));
    },
    close: channel.close,
  };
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

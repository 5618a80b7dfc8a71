// The engine, in a worker. It starts loading at once, and a job waits for it.

import { openChannel } from "../solver/channel.js";
import { byId, notice } from "./dom.js";

/** The engine's own refusal of a seed, a move or a table. Any other error has been told already. */
export class Refusal extends Error {}

const bar = /** @type {HTMLProgressElement} */ (byId("loading"));
/** @type {ReturnType<typeof openChannel> | undefined} */
let opening;
let loaded = false;

export const isLoaded = () => loaded;

export function startEngine() {
  opening ??= open();
  return opening;
}

async function open() {
  /** @param {number} share */
  const onProgress = (share) => {
    bar.value = 0.9 * share; // Starting up is the rest.
    byId("game").dataset.loading = `Loading the solver: ${Math.round(100 * bar.value)}%`;
  };
  Object.assign(bar, { hidden: false, value: 0 });
  try {
    const channel = await openChannel({ module: "regicide.web.answering", onProgress });
    loaded = true;
    return channel;
  } catch (error) {
    const rest = "The endgames, the calendar and the rules work without it.";
    notice(`${/** @type {Error} */ (error).message}. ${rest}`, () => location.reload());
    throw error;
  } finally {
    bar.hidden = true;
    delete byId("game").dataset.loading;
  }
}

/**
 * Run a job of answering.py.
 * @param {string} name
 * @param {object} given
 * @returns {Promise<any>}
 */
export async function engine(name, given) {
  const channel = await startEngine();
  let text;
  try {
    text = await channel.call("job", JSON.stringify([name, given]));
  } catch (error) {
    notice(`${/** @type {Error} */ (error).message}. Your game is kept.`);
    throw error;
  }
  document.body.dataset.heap = String(channel.heapBytes()); // For benchmarks/browser.py.
  const { answer, error } = JSON.parse(text);
  if (error) throw new Refusal(error);
  return answer;
}

/**
 * Runs one piece of work at a time, so that a second tap does nothing while the first is answered.
 * @param {AbortSignal} signal Aborted when the visitor leaves; `ask` then never returns.
 * @param {(message: string) => void} failed
 */
export function oneAtATime(signal, failed) {
  let busy = false;
  /** @type {(() => Promise<unknown>) | undefined} */
  let waiting;
  /** @type {typeof engine} */
  const ask = async (name, given) => {
    const answer = await engine(name, given);
    signal.throwIfAborted();
    return answer;
  };
  /** @param {() => Promise<unknown>} work */
  const run = async (work) => {
    if (busy) return;
    busy = true;
    byId("dock").ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      if (signal.aborted) return;
      const { message } = /** @type {Error} */ (error);
      failed(error instanceof Refusal ? `${message}.` : "That needs the solver, which has failed.");
    } finally {
      busy = false;
      if (!signal.aborted) byId("dock").ariaBusy = "false";
    }
    const next = waiting;
    waiting = undefined;
    if (next && !signal.aborted) await run(next);
  };
  /** @param {() => Promise<unknown>} work It waits its turn instead of being dropped. */
  const runNext = (work) => {
    if (busy) waiting = work;
    else run(work);
  };
  return { ask, run, runNext };
}

// The engine's jobs. It starts loading at once, and a job waits for it.

import { openWorker, startEngine } from "./solver_loading.js";
import { notice, reloadPage, update } from "./state.js";

/** @import { Jobs } from "./jobs.d.ts" */
/** @import { Channel } from "./solver_loading.js" */
/** @typedef {<Name extends keyof Jobs>(name: Name, given: Jobs[Name]["given"]) => Promise<Jobs[Name]["answer"]>} Ask */

/** The engine's own refusal of a seed, a move or a table. Any other error has been told already. */
export class Refused extends Error {}

/** @type {Promise<Channel> | undefined} */
let searching;

/**
 * Run a job of answering.py.
 * @type {Ask}
 */
export const engine = async (name, given) => answerFrom(await startEngine(), name, given);

/**
 * Like `engine`, in a second worker, which `stop` can end in the middle of a search.
 * @type {<Name extends keyof Jobs>(name: Name, given: Jobs[Name]["given"], stop?: AbortSignal) => Promise<Jobs[Name]["answer"]>}
 */
export const search = async (name, given, stop) => {
  searching ??= openWorker();
  const channel = await searching.catch((error) => {
    searching = undefined;
    notice(`${error.message}.`, reloadPage);
    throw error;
  });
  return answerFrom(channel, name, given, stop);
};

/** Gives back the second worker's memory. */
export function endSearching() {
  const ended = searching;
  searching = undefined;
  // It ends between jobs, which are short unless they can be stopped.
  ended?.then((channel) => channel.call("", "").finally(channel.close)).catch(() => {});
}

/** @type {(channel: Channel, name: string, given: object, stop?: AbortSignal) => Promise<any>} */
async function answerFrom(channel, name, given, stop) {
  let text;
  try {
    text = await channel.call("job", JSON.stringify([name, given]), stop);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    if (!stop?.aborted) notice(`${message}. Your game is kept.`, reloadPage);
    throw error;
  }
  document.body.dataset.heap = String(channel.heapBytes()); // For benchmarks/browser.py.
  const { answer, refusal } = JSON.parse(text);
  if (refusal) throw new Refused(refusal.text);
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
  /** @type {Ask} */
  const ask = async (name, given) => {
    const answer = await engine(name, given);
    signal.throwIfAborted();
    return answer;
  };
  /** @param {() => Promise<unknown>} work */
  const run = async (work) => {
    if (busy) return;
    busy = true;
    update({ busy });
    try {
      await work();
    } catch (error) {
      if (signal.aborted) return;
      failed(error instanceof Refused ? error.message : "That needs the solver, which has failed.");
    } finally {
      busy = false;
      if (!signal.aborted) update({ busy });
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

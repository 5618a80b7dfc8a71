// The engine, in a worker. It starts loading at once, and a job waits for it.

import { openChannel } from "../solver/channel.js";
import { notice, update } from "./state.js";

/** @import { Jobs } from "./jobs.d.ts" */
/** @typedef {<Name extends keyof Jobs>(name: Name, given: Jobs[Name]["given"]) => Promise<Jobs[Name]["answer"]>} Ask */

/** The engine's own refusal of a seed, a move or a table. Any other error has been told already. */
export class Refused extends Error {}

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
  const onProgress = (share) => update({ loading: 0.9 * share }); // Starting up is the rest.
  onProgress(0);
  try {
    const channel = await openChannel({ module: "regicide.web.answering", onProgress });
    loaded = true;
    return channel;
  } catch (error) {
    const rest = "The endgames, the calendar and the rules work without it.";
    notice(`${/** @type {Error} */ (error).message}. ${rest}`, () => location.reload());
    throw error;
  } finally {
    update({ loading: null });
  }
}

/**
 * Run a job of answering.py.
 * @type {Ask}
 */
export const engine = async (name, given) => {
  const channel = await startEngine();
  let text;
  try {
    text = await channel.call("job", JSON.stringify([name, given]));
  } catch (error) {
    notice(`${/** @type {Error} */ (error).message}. Your game is kept.`);
    throw error;
  }
  document.body.dataset.heap = String(channel.heapBytes()); // For benchmarks/browser.py.
  const { answer, refusal } = JSON.parse(text);
  if (refusal) throw new Refused(refusal.text);
  return answer;
};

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

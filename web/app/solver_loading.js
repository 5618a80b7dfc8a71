// Starting the solver in a worker, and trying again when the host has let it down.

import { openChannel } from "../solver/channel.js";
import { freshMark } from "./download.js";
import { embedded } from "./render.js";
import { notice, reloadPage, state, update, withdrawNotice } from "./state.js";

/** @typedef {Awaited<ReturnType<typeof openChannel>>} Channel */

// Few, since each may download the solver again.
const RELOAD_MILLISECONDS = [5_000, 30_000, 120_000];
const FIRST_WORD_MILLISECONDS = 5_000;

/** @type {Promise<Channel> | undefined} */
let opening;
let loaded = false;
let failures = 0;
let failure = ""; // The notice of the last one.
let again = ""; // Once a cache may hold a bad answer, it is added to the solver's addresses.
let onLateStart = () => {};

export const isLoaded = () => loaded;

export const hasFailed = () => Boolean(failure);

/** The main worker. It rejects from a failure until the next attempt. */
export function startEngine() {
  opening ??= loadEngine();
  return opening;
}

/** @param {() => void} act Called when the solver has started after all. */
export function onRecovery(act) {
  onLateStart = act;
}

export function retryEngine() {
  if (!failure || state.loading !== null) return;
  opening = loadEngine();
  opening.catch(() => {});
}

/**
 * A new worker. After the first bad answer it starts once more, past the caches.
 * @param {(share: number) => void} [onProgress]
 */
export async function openWorker(onProgress) {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    throw new Error(
      "The solver cannot run: this browser is too old, or has WebAssembly turned off",
    );
  }
  const { solver, files } = embedded("release");
  for (const name in files) files[name] = new URL(files[name], location.href).href;
  const module = "regicide.web.answering";
  const options = { module, files, version: solver, onProgress };
  const attempt = (/** @type {number | undefined} */ patience) =>
    openChannel({ ...options, again, patience }).catch((error) => {
      again = freshMark();
      throw error;
    });
  if (again) return attempt(undefined);
  return attempt(FIRST_WORD_MILLISECONDS).catch((error) => {
    if (error.cause === "stall") throw error;
    return attempt(undefined);
  });
}

async function loadEngine() {
  /** @param {number} share */
  const onProgress = (share) => update({ loading: 0.9 * share }); // Starting up is the rest.
  onProgress(0);
  try {
    const channel = await openWorker(onProgress);
    loaded = true;
    if (failure) setTimeout(onLateStart);
    tellOfFailure("");
    return channel;
  } catch (error) {
    const rest = "The endgames, the calendar and the rules work without it.";
    tellOfFailure(`${/** @type {Error} */ (error).message}. ${rest}`);
    const delay = RELOAD_MILLISECONDS[failures++];
    if (delay) setTimeout(retryEngine, delay);
    throw error;
  } finally {
    update({ loading: null });
  }
}

/** @param {string} text In place of the last. One that was dismissed does not come back. */
function tellOfFailure(text) {
  if (text === failure) return;
  withdrawNotice(failure);
  failure = text;
  if (text) notice(text, reloadPage, true);
}

// Getting ready to work offline, while the visitor has no use for the network.

import { keepNearDays } from "./days.js";
import { pause } from "./download.js";
import { embedded } from "./render.js";
import { retryEngine, startEngine } from "./solver_loading.js";
import { state, update } from "./state.js";

const IDLE_MILLISECONDS = 3000;
const RETRY_MILLISECONDS = [10_000, 60_000, 300_000];
const ANSWER_MILLISECONDS = 300_000; // A browser ends a worker that takes longer.

let isPreparing = false;
let setbacks = 0;

/** Keep all that is not kept yet. `state.offline` says how far that has come. */
export async function prepareOffline() {
  if (!navigator.serviceWorker) return markOffline("unsupported");
  if (isPreparing) return;
  isPreparing = true;
  const isReady = await keepOffline().catch(() => markOffline("unavailable"));
  isPreparing = false;
  const delay = !isReady && RETRY_MILLISECONDS[setbacks++];
  if (delay) setTimeout(prepareOffline, delay);
}

/** @param {() => void} act Called when a service worker of another release takes over. */
export function onNewRelease(act) {
  const workers = navigator.serviceWorker;
  workers?.addEventListener("controllerchange", async () => {
    const version = await askWorker(workers.controller, "version");
    if (version && version !== embedded("release").version) act();
  });
}

async function keepOffline() {
  do await pause(IDLE_MILLISECONDS);
  while (state.busy);
  const [active, hasDays] = await Promise.all([activeWorker(), keepNearDays()]);
  if (state.offline !== "ready" || !hasDays) markOffline(hasDays ? "endgames" : "unavailable");
  // After the page's own download, so that the worker finds those files in the browser's cache.
  await startEngine().catch(() => {});
  const hasSolver = await askWorker(active, "keep");
  if (hasSolver) retryEngine(); // If it has failed, it now has sound files to start on.
  if (hasDays) markOffline(hasSolver ? "ready" : "endgames");
  return hasDays && hasSolver;
}

/** This site's own. The page's controller may be that of a site in a folder above. */
async function activeWorker() {
  const registration = await navigator.serviceWorker.register("offline.js");
  if (registration.active) {
    registration.update().catch(() => {}); // An installed app may stay open for weeks.
    return registration.active;
  }
  const coming = registration.installing ?? registration.waiting;
  while (coming && coming.state !== "activated" && coming.state !== "redundant") {
    await new Promise((done) => coming.addEventListener("statechange", done, { once: true }));
  }
  if (coming?.state !== "activated") throw new Error("the pages could not be kept");
  return coming;
}

/** @type {(worker: ServiceWorker | null, question: "version" | "keep") => Promise<unknown>} */
function askWorker(worker, question) {
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage(question, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, ANSWER_MILLISECONDS);
  });
}

/** @param {import("./state.js").State["offline"]} offline */
function markOffline(offline) {
  document.body.dataset.offline = offline;
  update({ offline });
}

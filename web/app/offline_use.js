// Getting ready to work offline, while the visitor has no use for the network.

import { daysAfter } from "./calendar.js";
import { currentDay, fetchDay, refreshSite } from "./days.js";
import { state } from "./state.js";

const KEPT_DAYS = 7; // On either side of today.
const IDLE_MILLISECONDS = 3000;

/** Install the service worker, pass the days near today through it, and have it fetch the solver. */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  do await new Promise((resolve) => setTimeout(resolve, IDLE_MILLISECONDS));
  while (state.busy);
  await workers.register("offline.js");
  if (!workers.controller) {
    await new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  }
  await refreshSite();
  const current = currentDay();
  for (let offset = -KEPT_DAYS; current && offset <= KEPT_DAYS; offset++) {
    const day = daysAfter(current, offset);
    if (day in state.site.days) await fetchDay(day);
  }
  const { port1, port2 } = new MessageChannel();
  workers.controller?.postMessage("parts", [port2]);
  const isWhole = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  if (!isWhole) throw new Error("a part of the solver could not be kept");
}

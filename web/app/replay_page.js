// The single page of a solution, a review or a deal. A deal shows its line only when asked.

import { byId, embedded, offerRules } from "./dom.js";
import { showReplay } from "./replay.js";

const page = embedded("data");
if (byId("puzzle")) {
  const reveal = () => showReplay(page.summary, page.steps, byId("puzzle"));
  byId("reveal")?.addEventListener("click", reveal);
} else showReplay(page.summary, page.steps);
offerRules();

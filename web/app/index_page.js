// The calendar of a folder of single pages. Python writes all of it but which day it is, and which
// days the visitor has solved.

import { NO_PROGRESS } from "./progress.js";
import { load, watchAll } from "./store.js";
import { today } from "./words.js";

const series = document.querySelector("[name=regicide-series]")?.getAttribute("content");

function markSolved() {
  for (const link of document.querySelectorAll(".month > a:not(.solved)")) {
    if (!load(`${series}:${link.id}`, NO_PROGRESS).wonOn) continue;
    link.classList.add("solved");
    const grade = /** @type {Element} */ (link.querySelector(".grade"));
    grade.setAttribute("aria-label", `${grade.getAttribute("aria-label")}, solved`);
    grade.replaceChildren("✓");
  }
}

const day = document.getElementById(today());
const pointer = document.getElementById("today");
if (day && pointer) {
  day.setAttribute("aria-current", "date");
  pointer.firstElementChild?.setAttribute("href", day.getAttribute("href") ?? "");
  pointer.hidden = false;
}
markSolved();
watchAll(markSolved);

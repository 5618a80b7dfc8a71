// The calendar of a folder of single pages.

import { byId } from "./dom.js";
import { today } from "./words.js";

const day = byId(today());
if (day) {
  day.setAttribute("aria-current", "date");
  byId("today").firstElementChild?.setAttribute("href", day.getAttribute("href") ?? "");
  byId("today").hidden = false;
}

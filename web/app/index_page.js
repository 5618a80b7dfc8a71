// The calendar of a folder of single pages. Python writes all of it but which day it is.

import { today } from "./words.js";

const day = document.getElementById(today());
const pointer = document.getElementById("today");
if (day && pointer) {
  day.setAttribute("aria-current", "date");
  pointer.firstElementChild?.setAttribute("href", day.getAttribute("href") ?? "");
  pointer.hidden = false;
}

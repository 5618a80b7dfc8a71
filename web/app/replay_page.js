// The single page of a solution, a review or a deal. A deal shows its line only when asked.

import { diagramView } from "./board_view.js";
import { embedded } from "./render.js";
import { showReplay } from "./replay.js";
import { mountSinglePage } from "./single_page.js";
import { h } from "./vdom.js";

/** @import { Diagram, Replay } from "./jobs.d.ts" */

/** @type {Replay & {puzzle?: {diagram: Diagram, command: string}}} */
const { puzzle, ...line } = embedded("data");

function puzzleView() {
  if (!puzzle) return null;
  const reveal = { id: "reveal", onclick: () => showReplay(line, "#reveal") };
  return h(
    "section",
    { id: "puzzle", class: "sheet", "aria-label": "Puzzle" },
    h("p", { class: "task" }, line.summary),
    diagramView(puzzle.diagram),
    h("p", { class: "aside" }, "To play it: ", h("code", {}, puzzle.command)),
    line.steps.length > 0 && h("p", {}, h("button", reveal, "Show the solution")),
  );
}

mountSinglePage(puzzleView);
if (!puzzle) showReplay(line);

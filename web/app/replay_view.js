// A replay: its summary, its worst mistakes, one step at a time, and the list of all moves.

import { boardView, handZone } from "./board_view.js";
import { chartView } from "./chart_view.js";
import { jumpTo, leaveReplay, showStep } from "./replay.js";
import { classes, h } from "./vdom.js";
import { capitalized, withPips } from "./words.js";

/** @import { ReplayStep } from "./jobs.d.ts" */
/** @import { ReplayState } from "./state.js" */
/** @import { VNode } from "./vdom.js" */

const MOST_MISTAKES = 5;

/** @param {ReplayState} replay */
export function replayView({ summary, steps, at, back, habit }) {
  const close = { id: "leave-replay", "aria-label": "Close the replay", onclick: leaveReplay };
  const mistakes = mistakeItems(steps);
  const moves = steps.map(({ made, says = "", mistake }, index) => {
    const link = { "aria-current": index === at && "step", onclick: () => jumpTo(index) };
    const mark = mistake && h("span", { class: "mistake" }, `✗ This ${mistake.cost}. `);
    return made && h("li", {}, h("button", link, withPips(made.move)), mark, withPips(says));
  });
  return h(
    "section",
    { id: "replay", class: "sheet", "aria-label": "Replay" },
    h(
      "div",
      { id: "replay-lead" },
      back && h("button", close, "Close"),
      h("p", { id: "replay-summary", class: "task" }, withPips(summary)),
    ),
    mistakes.length > 0 && h("ul", { id: "mistakes", "aria-label": "Mistakes" }, mistakes),
    habit && h("p", { id: "habit" }, `${habit} `, h("a", { href: "#/strategy" }, "How to win")),
    stepperView(steps, at),
    h("details", {}, h("summary", {}, "All moves"), h("ol", { id: "moves" }, moves)),
    h("p", { class: "aside" }, "Keys: ← and → step, and Home and End jump."),
  );
}

/** @param {ReplayStep[]} steps */
function mistakeItems(steps) {
  return steps
    .flatMap(({ made, mistake }, index) => (made && mistake ? { ...mistake, made, index } : []))
    .sort((one, other) => other.weight - one.weight)
    .slice(0, MOST_MISTAKES)
    .map(({ index, made, cost, better }) => {
      const instead = better ? ` Better: ${better.move}.` : "";
      const text = withPips(`✗ Move ${index + 1}, ${made.move}, ${cost}.${instead}`);
      return h("li", {}, h("button", { onclick: () => jumpTo(index) }, text));
    });
}

/** @type {(at: number, last: number, step: (by: number) => void) => VNode} */
export function stepBarView(at, last, step) {
  /** @type {(id: string, label: string, by: number, props?: object) => VNode} */
  const button = (id, label, by, props) => {
    const isThere = at === (by < 0 ? 0 : last);
    return h("button", { id, "aria-disabled": isThere, onclick: () => step(by), ...props }, label);
  };
  return h(
    "div",
    { class: "bar steps" },
    button("first", "|←", -Infinity, { "aria-label": "First position" }),
    button("previous", "← Back", -1),
    button("next", "Next →", 1, { class: "main" }),
    button("last", "→|", Infinity, { "aria-label": "Last position" }),
  );
}

/** @type {(steps: ReplayStep[], at: number) => VNode} */
function stepperView(steps, at) {
  const last = steps.length - 1;
  const { diagram, made, says = "", note, mistake } = steps[at];
  const caption = [
    made ? `Move ${at + 1} of ${last}: ${made.move}. ${capitalized(says)}` : "The end.",
    mistake?.why && `✗ ${mistake.why}`,
    note,
  ];
  const marked = { made: made?.cards ?? [], better: mistake?.better?.cards ?? [] };
  /** @param {string | number} card */
  const marksOf = (card) =>
    classes(...Object.entries(marked).map(([mark, cards]) => cards.includes(`${card}`) && mark));
  const legend = h(
    "p",
    { id: "legend", "aria-hidden": true },
    marked.made.length > 0 && h("span", {}, "▼ the move made"),
    marked.better.length > 0 && h("span", { class: "gilt" }, "★ a better move"),
  );
  return h(
    "div",
    { id: "stepper" },
    chartView(steps, at),
    stepBarView(at, last, (by) => showStep(at + by)),
    h(
      "p",
      { id: "caption", class: classes("message", mistake && "wrong"), role: "status" },
      withPips(caption.filter(Boolean).join("\n")),
    ),
    h(
      "div",
      { id: "replay-board" },
      boardView(diagram, null, [handZone(diagram, marksOf), legend]),
    ),
  );
}

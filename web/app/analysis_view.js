// The analysis board: the position, a value for each move, the best line, and the list of moves.

import { boardView, cardView, zonesView } from "./board_view.js";
import { switchView } from "./forms_view.js";
import { stepBarView } from "./replay_view.js";
import { classes, h } from "./vdom.js";
import { bareMove, counted, toMove, withPips } from "./words.js";

/** @import { LegalMove } from "./jobs.d.ts" */
/** @import { Analysis } from "./state.js" */
/** @import { VNode } from "./vdom.js" */

const MOST_LISTED = 6;
const UNVALUED_RANK = 8.5; // Below the moves that are unknown, and above those that lose.

/** @param {Analysis} analysis */
export function analysisView(analysis) {
  const { board, step } = analysis;
  const { diagram, at, line } = board;
  return h(
    "section",
    { id: "analysis", class: "sheet" },
    h(
      "div",
      { id: "analysis-board" },
      boardView({ ...diagram, zones: [] }, null, pickerView(analysis)),
    ),
    h(
      "div",
      { id: "analysis-panel" },
      stepBarView(at, line.length, step),
      h("p", { id: "caption", class: "message", role: "status" }, withPips(board.says)),
      switchesRowView(analysis),
      solvingView(analysis),
      valuesView(analysis),
    ),
    h("div", { id: "analysis-piles" }, h("div", { class: "rg" }, zonesView(diagram))),
    lineView(analysis),
  );
}

/** @param {Analysis} analysis Picked cards narrow the list of moves. */
function pickerView({ board, picked, pick }) {
  const { label, cards } = board.diagram.hand;
  const buttons = cards.map(String).map((card) => {
    const props = { key: card, class: "pick", value: card, onclick: () => pick(card) };
    return h("button", { ...props, "aria-pressed": picked.includes(card) }, cardView(card));
  });
  const group = { id: "hand", role: "group", "aria-label": "Tap cards to list only their moves" };
  return h(
    "div",
    { class: "rg-zone rg-turn", style: `--slots:${Math.max(7, board.hand_size)}` },
    h("div", { class: "rg-label" }, label),
    h("div", group, buttons),
  );
}

/** @param {Analysis} analysis */
function valuesView(analysis) {
  const { board, values, isValued, picked, showsAll, showAll, play } = analysis;
  if (board.is_unseen) {
    const enter = { id: "partner", class: "main", "data-once": true, onclick: () => play("") };
    return h(
      "div",
      { id: "values", class: "stack" },
      h("p", {}, `${toMove(board)}. That hand is unseen, so its moves have no values.`),
      h("button", enter, `Try a move for seat ${board.seat}`),
    );
  }
  if (!board.legal.length) return null;
  const rankOf = (/** @type {LegalMove} */ { move }) => values[move]?.rank ?? UNVALUED_RANK;
  const fitting = board.legal
    .filter(({ cards }) => picked.every((card) => cards.includes(card)))
    .sort((one, other) => rankOf(one) - rankOf(other));
  const next = bareMove(board.line[board.at] ?? "");
  const listed = fitting.filter(
    ({ move }, place) => showsAll || place < MOST_LISTED || move === next,
  );
  const rows = listed.map(({ move }) => {
    const { kind = "", text = "…" } = values[move] ?? {};
    const props = { value: move, "data-once": true, onclick: () => play(move) };
    const made = move === next && h("small", {}, "next");
    const value = h("b", { class: kind }, text);
    return h(
      "li",
      { key: move },
      h("button", props, h("span", {}, withPips(move), " ", made), value),
    );
  });
  const hidden = fitting.length - listed.length;
  const isUnsettled = Object.values(values).some(({ is_settled }) => !is_settled);
  const limit = isUnsettled ? " The search reached its limit on some moves." : "";
  return h(
    "div",
    { id: "values", "aria-busy": !isValued },
    h("ul", { "aria-label": "Moves, with their values" }, rows),
    !fitting.length && h("p", {}, "No move uses those cards together."),
    hidden > 0 &&
      h("button", { id: "all-values", onclick: showAll }, `Show ${counted(hidden, "more move")}`),
    h("p", { class: "aside" }, isValued ? board.basis + limit : "Working out the values…"),
  );
}

/** @param {Analysis} analysis */
function switchesRowView({ board, open, hasTask, setOpen, solving, solve }) {
  const maySolve = open && board.legal.length > 0;
  const button = { id: "solve", class: "main", "data-once": true, onclick: solve };
  const note = board.is_known ? board.aim : "With unseen cards there are chances, but no proofs.";
  return h(
    "div",
    { id: "analysis-switches" },
    board.is_known && !hasTask
      ? switchView(
          `Show every card${open ? "" : ", to solve"}`,
          { id: "show-cards" },
          open,
          setOpen,
        )
      : h("p", { class: "aside" }, note),
    maySolve && h("button", button, solving?.isRunning ? "Stop" : "Solve"),
  );
}

/** @param {Analysis} analysis */
function solvingView({ solving, follow }) {
  if (!solving) return null;
  const { best, isRunning, wasStopped } = solving;
  const end = wasStopped ? "You stopped the search." : "The search ended at its limit.";
  const text = [best?.text, isRunning ? "Searching…" : !best?.is_settled && end].filter(Boolean);
  const moves = withPips(best?.line.join("; ") ?? "");
  return h(
    "div",
    { id: "solving", class: "stack" },
    h("p", { id: "verdict", class: "message", role: "status" }, text.join("\n")),
    moves && h("p", { id: "best-line", class: "aside", tabindex: 0 }, moves),
    moves &&
      follow &&
      h("button", { id: "follow-line", onclick: follow }, "Step through this line"),
  );
}

/** @type {(analysis: Analysis) => VNode} */
function lineView({ board: { line, at }, parting, jump, rejoin }) {
  const moves = line.map((move, place) => {
    const props = {
      class: classes(parting !== null && place >= parting && "tried"),
      "aria-current": place + 1 === at && "step",
      onclick: () => jump(place + 1),
    };
    return h("li", {}, h("button", props, `${place + 1}. ${withPips(move)}`));
  });
  const back = { id: "rejoin", onclick: rejoin };
  return h(
    "div",
    { id: "analysis-line" },
    parting !== null &&
      h("button", back, `Back to the game: this line leaves it at move ${parting + 1}`),
    h("ol", { "aria-label": "The moves" }, moves),
    h("p", { class: "aside" }, "Keys: ← and → step, and Home and End jump."),
  );
}

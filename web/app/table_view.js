// The playing table: a board, a message, a hand to pick from, and a bar of buttons.

import { boardView, cardView } from "./board_view.js";
import { fitBoard, fitMessage } from "./fit.js";
import { copyLabel } from "./page_view.js";
import { barOf, noteOf } from "./picking.js";
import { pick, use } from "./table.js";
import { classes, h } from "./vdom.js";
import { withPips } from "./words.js";

/** @import { State, TableState, Tool } from "./state.js" */
/** @import { VNode } from "./vdom.js" */

/** @type {Record<string, string>} */
const POWERS = { C: "×2", D: "draw", H: "heal", S: "shield" };

/** @param {State} state */
export function tableView({ table, busy, loading, copied }) {
  const { result, message } = table;
  const note = noteOf(table);
  const waiting = loading !== null && `Loading the solver: ${Math.round(100 * loading)}%`;
  const feedback = {
    id: "feedback",
    class: `message ${message.kind}`,
    role: "status",
    tabindex: 0,
    hook: (/** @type {HTMLElement} */ element) => fitMessage(element, message),
  };
  const noteProps = { id: "pick-note", class: note.kind, "aria-live": "polite" };
  const box = { id: "result", readonly: true, rows: 5, "aria-label": "Your result" };
  return h(
    "section",
    { id: "game", "aria-label": "Game", "data-loading": waiting },
    feltView(table),
    h("p", feedback, withPips(message.text)),
    h(
      "div",
      { id: "dock", "aria-busy": busy, style: `--slots:${table.slots}` },
      handView(table),
      h("p", { ...noteProps, hidden: Boolean(result) }, withPips(note.text)),
      result && h("div", { id: "finish" }, h("textarea", { ...box, value: result.text })),
      barView(table, copied),
    ),
  );
}

/** @param {TableState} table */
function feltView({ diagram, result }) {
  const trophy = result?.trophy;
  const badge =
    trophy && h("div", { id: "trophy", class: classes("trophy", trophy.medal) }, trophy.label);
  const props = {
    id: "board",
    class: classes(diagram?.enemy?.health === diagram?.enemy?.full_health && "unhurt"),
    tabindex: 0,
    role: "group",
    "aria-label": "Table",
    hook: (/** @type {HTMLElement} */ element) => fitBoard(element, result ?? diagram),
  };
  return h("div", props, diagram && boardView(diagram, badge, null));
}

/** @param {TableState} table */
function handView({ diagram, scene, onMove, picked, marked, result }) {
  const cards = (diagram?.hand.cards ?? []).map(String).map((card, place) => {
    const suit = card.slice(-1);
    const isPaying = onMove && scene?.step === "pay";
    const power = isPaying ? String(scene.values[place]) : POWERS[suit];
    const isBlocked = !isPaying && suit === scene?.blocked;
    const props = {
      key: card,
      class: classes("pick", marked.includes(card) && "advised"),
      value: card,
      "aria-disabled": !onMove,
      "aria-pressed": onMove ? picked.includes(card) : undefined,
      onclick: () => pick(card),
    };
    const small = h(
      "small",
      { class: classes(isBlocked && "blocked"), "aria-hidden": true },
      power,
    );
    return h("button", props, cardView(card), scene && small);
  });
  const group = { id: "hand", tabindex: -1, role: "group", "aria-label": "Your hand" };
  return h("div", { ...group, hidden: Boolean(result) }, cards);
}

/** @type {(table: TableState, copied: State["copied"]) => VNode} */
function barView(table, copied) {
  const { tools, choices, cardless } = barOf(table);
  /** @param {Tool} tool */
  const button = (tool) =>
    h(
      "button",
      {
        id: tool.id || undefined,
        class: classes(tool.main && "main"),
        "aria-disabled": !tool.act,
        "data-once": Boolean(tool.act) && !tool.repeats,
        onclick: () => use(tool),
      },
      copyLabel(copied, tool.id) ?? withPips(tool.label),
    );
  const group = { id: "choices", role: "group", "aria-label": "Move", tabindex: -1 };
  return h(
    "div",
    { id: "bar", class: classes("bar", choices.length > 1 && "seats") },
    tools.map(button),
    choices.length > 0 && h("div", group, choices.map(button)),
    cardless.map(button),
  );
}

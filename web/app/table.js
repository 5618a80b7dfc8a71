// The ways in which a game, and the visitor, change the playing table.

import { NO_TABLE, state, update } from "./state.js";
import { capitalized } from "./words.js";

/** @import { Diagram, Scene } from "./jobs.d.ts" */
/** @import { Focus, Message, TableState, Tool, Trophy } from "./state.js" */

const FEWEST_SLOTS = 7;

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion)").matches;

/** @type {(change: Partial<TableState>, focus?: Focus) => void} */
function updateTable(change, focus) {
  update({ table: { ...state.table, ...change }, focus: focus ?? state.focus });
}

/**
 * With `onMove` the scene's hand can be picked from. `tools` stand left of the move button.
 * @type {(scene: Scene, tools: Tool[], onMove?: ((move: string) => unknown) | null) => void}
 */
export function showScene(scene, tools, onMove = null) {
  showDiagram(scene.diagram);
  const slots = Math.max(FEWEST_SLOTS, scene.hand_size);
  // The keyboard goes on from the same tool, or else from the hand.
  const focus = { on: "#hand", from: "#dock *", unless: "#bar > button:not(#choices ~ *)" };
  updateTable({ scene, slots, tools, onMove, choosing: true }, focus);
}

/**
 * A position that is only looked at.
 * @param {Diagram} diagram
 */
export function showDiagram(diagram) {
  const { slots, message, tools } = state.table;
  update({ table: { ...NO_TABLE, diagram, slots, message, tools }, copied: null });
}

/** @param {Tool[]} tools They take the whole bar. */
export function showTools(tools) {
  const focus = { on: "#bar .main", from: "#dock *, body", unless: "#bar > button" };
  updateTable({ tools, choosing: false }, focus);
}

/**
 * Put a result that can be shared in place of the hand.
 * @type {(text: string, tools: Tool[], trophy?: Trophy) => void}
 */
export function showResult(text, tools, trophy) {
  const act = () => copy("share", text, "result");
  showTools([...tools, { id: "share", label: "Copy result", main: true, act }]);
  updateTable({ result: { text, trophy } });
}

/** Asked before a win is started again. */
export const mayRestart = () =>
  confirm("Start again? Your win stays on record, but this result can no longer be copied.");

/** @type {(medal: string | null) => Trophy} */
export const trophyFor = (medal) => ({
  label: medal ? `${capitalized(medal)}!` : "Victory!",
  medal,
});

/** @type {(text: string, kind?: Message["kind"]) => void} */
export function say(text, kind = "") {
  updateTable({ message: { text, kind } });
}

/** @type {(text: string, kind?: Message["kind"]) => void} */
export function showNote(text, kind = "") {
  updateTable({ note: { text, kind } });
}

/**
 * Mark cards in the hand. With `move`, the move button makes it until other cards are picked.
 * @type {(cards: string[], move?: string) => void}
 */
export function advise(cards, move = "") {
  const focus = move ? { on: "#choices button", from: "#dock *" } : undefined;
  updateTable({ marked: cards, advised: move, picked: [], note: null }, focus);
}

/** @param {string | undefined} card One that is picked already is put back. */
export function pick(card) {
  const { onMove, picked } = state.table;
  if (card && onMove) updateTable({ picked: toggled(picked, card), note: null });
}

/** @type {(cards: string[], card: string) => string[]} */
export function toggled(cards, card) {
  return cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card];
}

/** @param {Tool | undefined} tool */
export function use(tool) {
  if (tool?.act) tool.act();
  else if (tool?.excuse) showNote(tool.excuse, "wrong");
}

/** @type {(buttonId: string, text: string, boxId: string) => Promise<void>} */
export async function copy(buttonId, text, boxId) {
  let worked = true;
  update({ copied: { by: buttonId } }); // The clipboard may be slow, or ask first.
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is not served securely has no clipboard.
    const box = /** @type {HTMLInputElement} */ (document.getElementById(boxId));
    box.value = text;
    box.select();
    worked = document.execCommand("copy");
  }
  update({ copied: { by: buttonId, worked } });
}

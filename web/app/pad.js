// Naming real cards, on a pad with a key for each.

import { state, update } from "./state.js";
import { toggled } from "./table.js";

/** @import { Pad, Question } from "./state.js" */

/**
 * The cards that the visitor names, or null if they cancel.
 * @type {(question: Question) => Promise<string[] | null>}
 */
export function askCards(question) {
  return new Promise((answer) => {
    update({ pad: { ...question, named: [], answer }, focus: { on: "#pad .key:enabled" } });
  });
}

/** @param {Pad} pad */
export const isEnough = ({ count, named }) => (count ? named.length === count : named.length > 0);

/** @param {string} card Where one card is asked for, it needs no Done. */
export function nameCard(card) {
  if (!state.pad) return;
  if (state.pad.count === 1) return closePad([card]);
  const pad = { ...state.pad, named: toggled(state.pad.named, card), note: "" };
  update({ pad, focus: pad.count && isEnough(pad) ? { on: "#pad-done" } : null });
}

/** @param {string[] | null} cards */
export function closePad(cards) {
  state.pad?.answer(cards);
  update({ pad: null });
}

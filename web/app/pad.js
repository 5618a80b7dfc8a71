// Naming real cards, on a pad with a key for each.

import { state, update } from "./state.js";
import { toggled } from "./table.js";

/** @import { Draft, Purpose, Question } from "./jobs.d.ts" */
/** @import { Pad } from "./state.js" */

/** @type {(kind: Purpose["kind"], at?: number, given?: string) => Draft} */
export const newDraft = (kind, at = 0, given = "") => ({ kind, at, given, taps: {}, done: [] });

/** @param {Omit<Pad, "doubted" | "closesItself">} pad */
export function showPad(pad) {
  const isNew = state.pad?.title !== pad.title;
  const first = "#pad :is(.key:not(.greyed), #pad-words button)";
  // Cards that are offered whole are there to be looked over, and so wait for Done.
  const closesItself = pad.named.length < pad.count;
  update({
    pad: { ...pad, doubted: "", closesItself },
    focus: isNew ? { on: first } : state.focus,
  });
}

/**
 * Ask a draft's next question. `keep` gets the draft after every tap, and is told when it is time
 * to ask the engine again.
 * @param {Question} question
 * @param {Draft} draft
 * @param {{keep: (draft: Draft, isDue: boolean) => void} & Pick<Pad, "onCancel" | "onFix" | "onSlips">} to
 */
export function askFor(question, draft, { keep, ...actions }) {
  const { code, after } = question;
  /** @type {(named: string[], done: string[]) => Draft} */
  const withTaps = (named, done) => ({ ...draft, taps: { ...draft.taps, [code]: named }, done });
  showPad({
    ...question,
    onTap: (named) => keep(withTaps(named, after), false),
    onAnswer: (named) => keep(withTaps(named, [...after, code]), true),
    onBack: after.length ? (named) => keep(withTaps(named, after.slice(0, -1)), true) : undefined,
    ...actions,
  });
}

/** @param {Pad} pad */
export function isEnough({ count, named, mayBeEmpty }) {
  return count ? named.length === count : named.length > 0 || Boolean(mayBeEmpty);
}

/** @param {string} card The last of those that are asked for needs no Done. */
export function nameCard(card) {
  const { pad } = state;
  if (!pad) return;
  const named = pad.count === 1 ? [card] : toggled(pad.named, card);
  if (card in pad.greyed) update({ pad: { ...pad, doubted: card } });
  else if (isLastCard(pad, card)) leavePad(() => pad.onAnswer(named));
  else setNamed(named);
}

/** @type {(pad: Pad, card: string) => boolean} */
export function isLastCard({ count, named, closesItself, greyed }, card) {
  const isLast =
    count === 1 || (closesItself && named.length + 1 === count && !named.includes(card));
  return isLast && !(card in greyed);
}

/** @param {string[]} named */
export function setNamed(named) {
  if (!state.pad) return;
  const pad = { ...state.pad, named, refusal: "", doubted: "" };
  update({ pad, focus: pad.count && isEnough(pad) ? { on: "#pad-done" } : null });
  pad.onTap(named);
}

/** @param {() => void} [then] */
export function leavePad(then) {
  update({ pad: null });
  then?.();
}

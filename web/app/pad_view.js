// The pad on which real cards are named: a row of keys for each suit, or a few whole cards.

import { cardView, isRed } from "./board_view.js";
import { isEnough, isLastCard, leavePad, nameCard, setNamed } from "./pad.js";
import { dialogView } from "./page_view.js";
import { classes, h } from "./vdom.js";
import { withPips } from "./words.js";

/** @import { Pad } from "./state.js" */
/** @import { Child, Props, VNode } from "./vdom.js" */

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const JESTER_AFTER = { C: ["X1"], D: ["X2"], H: [], S: [] };
const KEYS = Object.entries(JESTER_AFTER).flatMap(([suit, jester]) => [
  ...RANKS.map((rank) => rank + suit),
  ...jester,
]);
const FEW = 4;
const ROYAL_KEYS = 12;

/** @type {(card: string, props: Props, face?: Child, marks?: string) => VNode} */
export function keyView(card, props, face, marks) {
  const kind = classes("key", isRed(card) && "red", card.startsWith("A") && "first", marks);
  return h("button", { key: card, class: kind, value: card, ...props }, face || withPips(card));
}

/** @param {Pad | null} pad */
export function padView(pad) {
  return dialogView("pad", () => pad && leavePad(pad.onCancel), pad && questionView(pad));
}

/** @param {Pad} pad */
function questionView(pad) {
  const { title, count, named, onBack } = pad;
  const needsDone = count !== 1 && pad.keys.length > 0 && !pad.closesItself;
  const done = {
    id: "pad-done",
    class: "main",
    "aria-disabled": !isEnough(pad),
    "data-once": isEnough(pad),
    onclick: () => isEnough(pad) && leavePad(() => pad.onAnswer(named)),
  };
  return [
    h("div", { class: "heading" }, h("h2", { id: "pad-title" }, withPips(title))),
    keysView(pad),
    padNoteView(pad),
    h(
      "div",
      { id: "pad-bar" },
      onBack && leaver("Back", () => onBack(named), "pad-back"),
      pad.mayBeEmpty
        ? h("button", { id: "pad-clear", onclick: () => setNamed([]) }, "Clear")
        : leaver("Cancel", pad.onCancel, "pad-cancel"),
      needsDone && h("button", done, "Done"),
    ),
  ];
}

/** @type {(label: string, then: () => void, id?: string) => VNode} */
function leaver(label, then, id) {
  return h("button", { id, "data-once": true, onclick: () => leavePad(then) }, withPips(label));
}

/** @param {Pad} pad */
function keysView(pad) {
  const { keys, greyed, named, doubted } = pad;
  const layout = keys.length <= FEW ? "few" : keys.length <= ROYAL_KEYS ? "royals" : "";
  const drawn = (layout ? keys : KEYS.filter((card) => keys.includes(card))).map((card) => {
    const isGreyed = card in greyed;
    const props = {
      title: isGreyed ? "Thought to be elsewhere" : undefined,
      "aria-pressed": isGreyed ? undefined : named.includes(card),
      "data-once": isLastCard(pad, card),
      onclick: () => nameCard(card),
    };
    const marks = classes(isGreyed && "greyed", card === doubted && "doubted");
    return keyView(card, props, layout === "few" && cardView(card), marks);
  });
  return h("div", { id: "pad-keys", class: layout }, drawn);
}

/** @param {Pad} pad Its room is kept, so that no key moves from under a finger. */
function padNoteView(pad) {
  const { count, named, note, refusal, greyed, doubted, words, onFix, onSlips } = pad;
  const tally = count > 1 ? `${named.length} of ${count}` : "";
  const tapped = [tally, count !== 1 && named.join(" ")].filter(Boolean).join(": ");
  const doubt = greyed[doubted];
  const text = doubt?.text ?? (refusal || [tapped, note].filter(Boolean).join(". "));
  const fixes = onFix && doubt ? doubt.fixes.map((it) => leaver(it.label, () => onFix(it))) : [];
  if (onSlips && (doubt || refusal) && !fixes.length) fixes.push(leaver("Fix a slip", onSlips));
  const choices = words.map(({ label, word }) => leaver(label, () => pad.onAnswer([word])));
  const buttons = fixes.length ? fixes : choices;
  const props = { id: "pad-note", class: classes((doubt || refusal) && "wrong"), role: "status" };
  return h(
    "div",
    { id: "pad-foot" },
    pad.keys.length > 0 && h("p", { ...props, tabindex: 0 }, withPips(text)),
    buttons.length > 0 && h("div", { id: fixes.length ? "pad-fixes" : "pad-words" }, buttons),
  );
}

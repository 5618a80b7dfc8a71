// The pad on which real cards are named: a row of keys for each suit, or a few whole cards.

import { cardView, isRed } from "./board_view.js";
import { closePad, isEnough, nameCard } from "./pad.js";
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

/** @type {(card: string, props: Props, face?: Child) => VNode} */
export function keyView(card, props, face) {
  const kind = classes("key", isRed(card) && "red", card.startsWith("A") && "first");
  return h("button", { key: card, class: kind, value: card, ...props }, face || withPips(card));
}

/** @param {Pad | null} pad */
export function padView(pad) {
  return dialogView("pad", () => closePad(null), pad && questionView(pad));
}

/** @param {Pad} pad */
function questionView(pad) {
  const { title, cards, count, note, named } = pad;
  const isFew = count === 1 && cards.length <= FEW;
  const keys = (isFew ? cards : KEYS).map((card) => {
    const props = {
      disabled: !cards.includes(card),
      "aria-pressed": named.includes(card),
      "data-once": count === 1,
      onclick: () => nameCard(card),
    };
    return keyView(card, props, isFew && cardView(card));
  });
  const tally = count && count > 1 ? `${named.length} of ${count}. ` : "";
  const done = {
    id: "pad-done",
    class: "main",
    "aria-disabled": !isEnough(pad),
    "data-once": isEnough(pad),
    onclick: () => isEnough(pad) && closePad(named),
  };
  const cancel = { id: "pad-cancel", "data-once": true, onclick: () => closePad(null) };
  return [
    h("div", { class: "heading" }, h("h2", { id: "pad-title" }, withPips(title))),
    h("div", { id: "pad-keys", class: classes(isFew && "few") }, keys),
    h("p", { id: "pad-note", role: "status" }, withPips(tally + (note || named.join(" ")))),
    h(
      "div",
      { id: "pad-bar" },
      h("button", cancel, "Cancel"),
      count !== 1 && h("button", done, "Done"),
    ),
  ];
}

// The companion's list of moves, in which any move or card can be put right.

import { keyView } from "./pad_view.js";
import { closeDialog, closing, dialogHeading, dialogView } from "./page_view.js";
import { update } from "./state.js";
import { classes, h } from "./vdom.js";
import { withPips } from "./words.js";

/** @import { Entry } from "./jobs.d.ts" */
/** @import { Slips, State } from "./state.js" */
/** @import { VNode } from "./vdom.js" */

/** @param {Slips} slips */
export const slipsButton = ({ open }) =>
  h("button", { id: "open-slips", onclick: open }, "Fix a slip");

/** @param {State} state */
export function slipsView({ dialog, slips }) {
  const content = dialog === "slips" &&
    slips && [
      dialogHeading("slips", "Fix a slip"),
      h(
        "div",
        { class: "stack" },
        h("p", {}, "Tap the move or the card that is wrong. The later moves are kept."),
        h(
          "ol",
          { id: "history" },
          slips.entries.map((it, at) => entryView(slips, it, at)).reverse(),
        ),
        h(
          "button",
          { id: "change-start", onclick: closing(slips.changeStart) },
          "Change the start or the house rules",
        ),
      ),
    ];
  return dialogView("slips", closeDialog, content);
}

/** @type {(slips: Slips, entry: Entry, at: number) => VNode} */
function entryView(slips, { move, seat, drawn, enemy }, at) {
  const fits = at <= slips.fitting;
  const isChosen = at > 0 && at === slips.chosen;
  /** @param {string} card */
  const sightingView = (card) =>
    fits
      ? keyView(card, { onclick: closing(() => slips.enter("card", at, card)) })
      : ` ${withPips(card)} `;
  const choose = () =>
    update({
      slips: { ...slips, chosen: isChosen ? 0 : at },
      focus: isChosen ? null : { on: "#history .actions button" },
    });
  const button = { class: "move", "aria-expanded": isChosen, onclick: choose };
  return h(
    "li",
    { key: at, value: at, class: classes(!fits && "waiting") },
    seat > 0 && `Seat ${seat} `,
    move ? h("button", button, withPips(move)) : "Hand ",
    move && drawn.length > 0 && " draw ",
    drawn.map(sightingView),
    enemy && [" enemy ", sightingView(enemy)],
    !fits && h("small", {}, at === slips.fitting + 1 ? " does not fit" : " waits"),
    isChosen && actionsView(slips, at),
  );
}

/** @type {(slips: Slips, at: number) => VNode} */
function actionsView({ fitting, enter, remove }, at) {
  /** @type {(id: string, label: string, act: () => void) => VNode} */
  const action = (id, label, act) =>
    h("button", { id: `${id}-move`, "data-once": true, onclick: closing(act) }, label);
  const isReached = at <= fitting + 1;
  return h(
    "div",
    { class: "actions" },
    isReached && action("change", "Change", () => enter("change", at)),
    isReached && action("insert", "Insert before", () => enter("insert", at)),
    action("remove", "Remove", () => remove(at)),
  );
}

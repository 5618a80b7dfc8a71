// The dialog behind the heading's button: a deal's options, or the companion's slips.

import { switchView } from "./forms_view.js";
import { keyView } from "./pad_view.js";
import { closeDialog, copyLabel, dialogHeading, dialogView } from "./page_view.js";
import { update } from "./state.js";
import { copy } from "./table.js";
import { h } from "./vdom.js";
import { withPips } from "./words.js";

/** @import { Sighting } from "./jobs.d.ts" */
/** @import { CompanionOptions, DealOptions, State } from "./state.js" */
/** @import { VNode } from "./vdom.js" */

const TITLES = { deal: "Options", companion: "Fix a slip" };

/** @param {DealOptions | CompanionOptions} options */
export function optionsButton(options) {
  const onclick = () => {
    update({ dialog: "options", copied: null });
    if (options.kind === "companion") options.onOpen();
  };
  return h("button", { id: "open-options", onclick }, TITLES[options.kind]);
}

/** @param {State} state */
export function optionsView({ dialog, options, copied }) {
  const content = dialog === "options" &&
    options && [
      dialogHeading("options", TITLES[options.kind]),
      options.kind === "deal" ? dealOptionsView(options, copied) : slipsView(options),
    ];
  return dialogView("options", closeDialog, content);
}

/** @param {() => void} act */
const closing = (act) => () => {
  closeDialog();
  act();
};

/** @type {(options: DealOptions, copied: State["copied"]) => VNode} */
function dealOptionsView({ switches, onSwitch, restart, links }, copied) {
  /** @type {(name: "open" | "warn", id: string, label: string) => VNode} */
  const toggle = (name, id, label) =>
    switchView(label, { id }, switches[name], (on) => onSwitch(name, on));
  /** @type {(name: "deal" | "position", label: string) => VNode} */
  const copier = (name, label) => {
    const id = `copy-${name}`;
    const onclick = () => copy(id, links[name], "deal-link");
    return h("button", { id, onclick }, copyLabel(copied, id) ?? label);
  };
  const value = copied?.by === "copy-position" ? links.position : links.deal;
  return h(
    "div",
    { id: "deal-options", class: "stack" },
    toggle("open", "show-cards", "Show every card, the Tavern too"),
    toggle("warn", "warn-me", "Warn me when the win or gold has gone"),
    h(
      "p",
      { class: "aside" },
      "Both look at hidden cards, and your shared result says if you used them.",
    ),
    h("button", { id: "restart-deal", onclick: closing(restart) }, "Start this deal again"),
    h(
      "label",
      { class: "field" },
      "Link to this deal ",
      h("input", { id: "deal-link", readonly: true, value }),
    ),
    copier("deal", "Copy the link"),
    copier("position", "Copy a link with my moves"),
  );
}

/** @param {CompanionOptions} options */
function slipsView({ entries, mend, review, restart }) {
  /** @param {Sighting} seen */
  const sightingView = (seen) =>
    seen.could_be.length
      ? keyView(seen.card, { onclick: closing(() => mend(seen)) })
      : ` ${withPips(seen.card)} `;
  const rows = entries.map(({ move, drawn, enemy }, number) =>
    h(
      "li",
      { value: number },
      move ? withPips(move) + (drawn.length ? " draw " : "") : "Hand ",
      drawn.map(sightingView),
      enemy && [" enemy ", sightingView(enemy)],
    ),
  );
  return h(
    "div",
    { id: "companion-options", class: "stack" },
    h(
      "p",
      {},
      "Tap a card that was entered wrongly, and then the right one. " +
        "The later moves are kept. To take back a move, use Undo.",
    ),
    h("ol", { id: "history" }, rows.reverse()),
    h("button", { id: "review-table", onclick: closing(review) }, "Review the game so far"),
    h("button", { id: "new-table", onclick: closing(restart) }, "Start a new game"),
  );
}

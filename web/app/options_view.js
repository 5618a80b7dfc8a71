// The dialog behind the heading's Options: a game's switches, and the ways to take it elsewhere.

import { switchView } from "./forms_view.js";
import { linkTo } from "./links.js";
import { closeDialog, closing, copyLabel, dialogHeading, dialogView } from "./page_view.js";
import { saveFile } from "./saving.js";
import { update } from "./state.js";
import { copy, use } from "./table.js";
import { h } from "./vdom.js";

/** @import { DealOptions, Options, State } from "./state.js" */
/** @import { Child, VNode } from "./vdom.js" */

export function optionsButton() {
  const onclick = () => update({ dialog: "options", copied: null });
  return h("button", { id: "open-options", onclick }, "Options");
}

/** @param {State} state */
export function optionsView({ dialog, options, copied }) {
  const content = dialog === "options" &&
    options && [
      dialogHeading("options", "Options"),
      h(
        "div",
        { class: "stack" },
        options.deal ? switchesView(options.deal) : [],
        options.tools.map((tool) =>
          h("button", { id: tool.id, onclick: closing(() => use(tool)) }, tool.label),
        ),
        sharingView(options, copied),
      ),
    ];
  return dialogView("options", closeDialog, content);
}

/** @param {DealOptions} options */
function switchesView({ switches, onSwitch }) {
  /** @type {(name: "open" | "warn", id: string, label: string) => VNode} */
  const toggle = (name, id, label) =>
    switchView(label, { id }, switches[name], (on) => onSwitch(name, on));
  return [
    toggle("open", "show-cards", "Show every card, the Tavern too"),
    toggle("warn", "warn-me", "Warn me when the win or gold has gone"),
    h(
      "p",
      { class: "aside" },
      "Both look at hidden cards, and your shared result says if you used them.",
    ),
  ];
}

/** @type {(options: Options, copied: State["copied"]) => Child[]} */
function sharingView({ deal, sharing: { file, route, note, isHere, onHelp } }, copied) {
  const links = deal?.links ?? { position: linkTo(route) };
  /** @type {(name: string, label: string, link: string) => VNode} */
  const copier = (name, label, link) => {
    const id = `copy-${name}`;
    const onclick = () => copy(id, link, "deal-link");
    return h("button", { id, onclick }, copyLabel(copied, id) ?? label);
  };
  const analyse = closing(() => {
    onHelp?.();
    location.assign(`#/${route}`);
  });
  const value = deal && copied?.by !== "copy-position" ? deal.links.deal : links.position;
  return [
    !isHere && h("button", { id: "analyse", onclick: analyse }, "Open on the analysis board"),
    onHelp && h("p", { class: "aside" }, "That counts as help, and your shared result says so."),
    h(
      "label",
      { class: "field" },
      `Link to this ${deal ? "deal" : "game"} `,
      h("input", { id: "deal-link", readonly: true, value }),
    ),
    deal && copier("deal", "Copy the link", deal.links.deal),
    copier("position", deal ? "Copy a link with my moves" : "Copy the link", links.position),
    h("button", { id: "save-game", onclick: () => saveFile(file) }, "Save as a game file"),
    note && h("p", { class: "aside" }, note),
  ];
}

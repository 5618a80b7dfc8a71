// The editor of positions: a row for each pile, and a box for each figure.

import { cardView } from "./board_view.js";
import { bySeat, cardsIn } from "./editor.js";
import { choiceView, formView, switchView, tableFields } from "./forms_view.js";
import { playersIn, seatsUpTo } from "./house_rules.js";
import { toggled } from "./table.js";
import { h } from "./vdom.js";
import { withPips } from "./words.js";

/** @import { Pile } from "./editor.js" */
/** @import { Editor } from "./state.js" */
/** @import { Child, VNode } from "./vdom.js" */

const LEADS = {
  join: "Enter what lies on the table now. Leave out any card that you cannot see or remember.",
  start: "This is the table before the first move that you entered.",
  analysis:
    "Any card may be left out, and the board then gives chances. For proved verdicts, " +
    "name every hand and the whole Tavern, and put the royals in order.",
};

/** @param {Editor} editor */
export function editorView(editor) {
  const { use, setup, action, fault, set, submit, back } = editor;
  const isAnalysis = use === "analysis";
  const mine = isAnalysis && playersIn(setup.options) > 1 ? "Hand of seat 1" : "Your hand";
  const warning = { id: "editor-fault", class: "message wrong", role: "alert", tabindex: -1 };
  return formView("editor", submit, [
    h("p", {}, LEADS[use]),
    ...tableFields("editor", setup, set, !isAnalysis),
    pileView(editor, "hand", mine),
    ...(setup.joined ? handsView(editor) : []),
    pileView(editor, "enemy", "Enemy"),
    ...(setup.joined ? [...fightView(editor), ...pilesView(editor), ...turnView(editor)] : []),
    fault && h("p", warning, withPips(fault)),
    h("button", { class: "main" }, action),
    h("button", { type: "button", id: "editor-back", onclick: back }, "Back"),
  ]);
}

/** @param {Editor} editor */
function handsView(editor) {
  const { use, setup, set } = editor;
  const seats = seatsUpTo(playersIn(setup.options));
  const isOffered = (/** @type {number} */ seat) => seat !== setup.seat || setup.held[seat - 1];
  return seats.filter(isOffered).flatMap((seat) => {
    const onInput = (/** @type {string} */ text) => set({ held: bySeat(setup.held, seat, text) });
    const usual = cardsIn(setup, seat).length || seat === setup.seat ? "as named" : "full";
    const typed = setup.held[seat - 1] ?? "";
    return [
      use === "analysis" && seat !== setup.seat && pileView(editor, seat, `Hand of seat ${seat}`),
      numberView(`held-${seat}`, `Cards that seat ${seat} holds`, typed, onInput, usual),
    ];
  });
}

/** @param {Editor} editor */
function fightView(editor) {
  const { use, setup, set } = editor;
  const order = setup.ordered ? "Tap them in the order in which they come." : "";
  return [
    numberView("damage", "Damage dealt to it", setup.damage, (damage) => set({ damage })),
    numberView("shield", "Shield from Spades", setup.shield, (shield) => set({ shield })),
    pileView(editor, "played", "Cards played against it"),
    pileView(editor, "castle", "Royals left behind it", order),
    use === "analysis" &&
      switchView("They come in that order", { id: "ordered" }, setup.ordered, (ordered) =>
        set({ ordered }),
      ),
  ];
}

/** @param {Editor} editor */
function pilesView(editor) {
  const { setup, set } = editor;
  const onInput = (/** @type {string} */ text) => set({ tavern_size: text });
  const usual = setup.ordered ? "as named" : "count them";
  return [
    pileView(editor, "tavern", "Known top of the Tavern", "Tap the top card first."),
    numberView("tavern-size", "Cards in the Tavern", setup.tavern_size, onInput, usual),
    pileView(editor, "discard", "Known discards"),
    h("p", { class: "aside" }, "All the other cards are taken to be in the discard pile."),
  ];
}

/** @type {(editor: Editor) => Child[]} */
function turnView({ setup, set }) {
  const players = playersIn(setup.options);
  /** @param {number} seat */
  const yieldView = (seat) =>
    switchView(
      players > 1 ? `Seat ${seat}'s last turn was a yield` : "The last turn was a yield",
      { id: `yielded-${seat}` },
      setup.yielded.includes(`${seat}`),
      () => set({ yielded: toggled(setup.yielded, `${seat}`) }),
    );
  const mayYield = players > 1 || setup.options.yielding === "consecutive";
  return [
    players > 1
      ? choiceView("editor-mover", "Seat to move", players, setup.mover, (mover) => set({ mover }))
      : numberView("flips", "Flips used", setup.flips, (flips) => set({ flips })),
    switchView("The enemy's attack is still to be paid", { id: "paying" }, setup.paying, (paying) =>
      set({ paying }),
    ),
    ...(mayYield ? seatsUpTo(players).map(yieldView) : []),
  ];
}

/** @type {(editor: Editor, pile: Pile, label: string, note?: string) => VNode} */
function pileView({ setup, choose }, pile, label, note) {
  const cards = cardsIn(setup, pile).map((card) => cardView(card));
  const onclick = () => choose(pile, label, note);
  return h(
    "button",
    { type: "button", id: `pile-${pile}`, class: "pile", "data-once": true, onclick },
    h("b", {}, label),
    h("span", { class: "rg-cards" }, cards.length ? cards : h("small", {}, "Tap to choose")),
  );
}

/** @type {(id: string, label: string, value: string, set: (text: string) => void, placeholder?: string) => VNode} */
function numberView(id, label, value, set, placeholder = "0") {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => set(target.value);
  const input = { id, value, placeholder, inputmode: "numeric", maxlength: 9, oninput };
  return h(
    "label",
    { key: id, class: "field row" },
    label,
    h("input", { ...input, autocomplete: "off" }),
  );
}

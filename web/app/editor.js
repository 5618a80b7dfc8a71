// The editor of positions, for joining a game and for the analysis board. It saves every change.

import { cardNames } from "./board_view.js";
import { oneAtATime } from "./engine.js";
import { showPage } from "./frame.js";
import { playersIn, seatsUpTo, tableInWords } from "./house_rules.js";
import { fieldsOf, NO_SETUP } from "./journal.js";
import { showPad } from "./pad.js";
import { isLoaded } from "./solver_loading.js";
import { update } from "./state.js";
import { load, save } from "./store.js";

/** @import { Setup } from "./jobs.d.ts" */

/**
 * @typedef {"join" | "start" | "analysis"} Use
 * @typedef {"hand" | "enemy" | "castle" | "played" | "tavern" | "discard" | number} Pile
 *   A number is the hand of another seat.
 *
 * @typedef {object} Errand
 * @property {Use} name
 * @property {string} title
 * @property {string} action
 * @property {(setup: Setup, start: string) => void} submit It also gets the game file.
 * @property {() => void} back
 */

/** @type {Pile[]} */
const PILES = ["hand", "enemy", "castle", "played", "tavern", "discard", 1, 2, 3, 4];
const ROYAL_RANKS = "JQK";

/** @param {Use} name */
export function loadSetup(name) {
  return fieldsOf(load(`setup:${name}`, { ...NO_SETUP, joined: true }), NO_SETUP);
}

/** @type {(name: Use, setup: Setup) => boolean} */
export const saveSetup = (name, setup) => save(`setup:${name}`, setup);

/** @type {(setup: Setup, pile: Pile) => string[]} */
export function cardsIn(setup, pile) {
  if (typeof pile === "number") return (setup.others[pile - 1] ?? "").split(" ").filter(Boolean);
  return pile === "enemy" ? [setup.enemy].filter(Boolean) : setup[pile];
}

/** @type {(texts: string[], seat: number, text: string) => string[]} */
export function bySeat(texts, seat, text) {
  return seatsUpTo(Math.max(seat, texts.length)).map((it) =>
    it === seat ? text : (texts[it - 1] ?? ""),
  );
}

/**
 * A card that lay elsewhere moves. A new enemy brings the royals that usually follow it.
 * @type {(setup: Setup, pile: Pile, cards: string[]) => Setup}
 */
export function withCards(setup, pile, cards) {
  const taken = [...cards, ...PILES.flatMap((each) => (each === pile ? [] : cardsIn(setup, each)))];
  const spareJester = ["X1", "X2"].find((it) => !taken.includes(it));
  /** @param {string} card Jesters look alike, so one that lies elsewhere is taken for the other. */
  const staying = (card) =>
    cards.includes(card) ? (card.startsWith("X") && spareJester) || [] : card;
  let next = setup;
  for (const each of PILES) {
    const left = each === pile ? cards : cardsIn(setup, each).flatMap(staying);
    next =
      typeof each === "number"
        ? { ...next, others: bySeat(next.others, each, left.join(" ")) }
        : { ...next, [each]: each === "enemy" ? (left[0] ?? "") : left };
  }
  if (pile !== "enemy" || !setup.joined) return next;
  if (setup.enemy[0] === cards[0][0]) {
    return { ...next, castle: setup.castle.map((it) => (it === cards[0] ? setup.enemy : it)) };
  }
  const placed = PILES.flatMap((each) => (each === "castle" ? [] : cardsIn(next, each)));
  const ranks = ROYAL_RANKS.slice(ROYAL_RANKS.indexOf(cards[0][0]));
  const castle = Object.keys(cardNames).filter((it) => ranks.includes(it[0]));
  return { ...next, castle: castle.filter((it) => !placed.includes(it)) };
}

/** @type {(errand: Errand, signal: AbortSignal) => void} */
export function editSetup({ name, title, action, submit, back }, signal) {
  let setup = loadSetup(name);
  let hasSeenDoubts = false;
  const { ask, run } = oneAtATime(signal, (fault) => draw(fault));

  /** @param {Partial<Setup>} change */
  function set(change) {
    setup = { ...setup, ...change };
    if (setup.mover > playersIn(setup.options)) setup.mover = 1;
    hasSeenDoubts = false;
    saveSetup(name, setup);
    draw();
  }

  /** @type {(pile: Pile, heading: string, note?: string) => void} */
  function choose(pile, heading, note = "") {
    const before = setup;
    const hasJesters = playersIn(setup.options) > 1;
    const royals = setup.joined ? ROYAL_RANKS : "J";
    /** @param {string} card */
    const isOffered = (card) => {
      if (pile === "enemy" || pile === "castle") {
        return royals.includes(card[0]) && (pile === "enemy" || card !== setup.enemy);
      }
      if (card.startsWith("X")) return hasJesters || cardsIn(setup, pile).includes(card);
      return setup.joined || !ROYAL_RANKS.includes(card[0]);
    };
    // Each tap starts from how it was, so that a card that is tapped twice goes back to its place.
    const put = (/** @type {string[]} */ cards) => set(withCards(before, pile, cards));
    showPad({
      ...{ title: heading, note, refusal: "", greyed: {}, words: [] },
      keys: Object.keys(cardNames).filter(isOffered),
      named: cardsIn(setup, pile),
      count: pile === "enemy" ? 1 : 0,
      mayBeEmpty: pile !== "enemy",
      ...{ onTap: put, onAnswer: put, onCancel: () => {} },
    });
  }

  function check() {
    if (!isLoaded()) draw("The solver is still loading. This happens as soon as it is here.");
    run(async () => {
      const sent = setup;
      const { start, doubts } = await ask("arranged", { setup: sent });
      if (sent !== setup) return;
      if (!doubts.length || hasSeenDoubts) return submit(setup, start);
      hasSeenDoubts = true;
      draw(`${doubts.join(" ")} If that is right, tap the button again.`);
    });
  }

  function draw(fault = "") {
    update({
      editor: { use: name, setup, action, fault, set, choose, submit: check, back },
      facts: tableInWords(setup.options),
    });
    if (fault) update({ focus: { on: "#editor-fault", show: "#editor-fault" } });
  }

  showPage("editor", title);
  draw();
}

// A pad with a key for each card, for naming real cards.

import { cardElement } from "./board.js";
import { byId, dim, make } from "./dom.js";
import { markTap } from "./table.js";
import { withPips } from "./words.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string[]} [cards] The cards that may be named; by default all.
 * @property {number} [count] How many. Without it, any number.
 * @property {string} [note]
 * @property {string[]} [picked]
 */

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const JESTER_AFTER = { C: "X1", D: "X2", H: "", S: "" };
export const ALL_CARDS = Object.entries(JESTER_AFTER).flatMap(([suit, jester]) => [
  ...RANKS.map((rank) => rank + suit),
  ...(jester ? [jester] : []),
]);
const FEW = 4;
const pad = /** @type {HTMLDialogElement} */ (byId("pad"));

/** @param {string} card */
export function cardKey(card) {
  const className = `key ${/[DH]$/.test(card) ? "red" : ""}`;
  return make("button", { className, value: card }, withPips(card));
}

/**
 * The cards that the visitor names, or null if they cancel. One card alone needs no Done.
 * @param {Question} question
 * @returns {Promise<string[] | null>}
 */
export function askCards({ title, cards, count, note = "", picked = [] }) {
  const named = new Set(picked);
  const few = count === 1 && cards && cards.length <= FEW;
  const keys = (few ? cards : ALL_CARDS).map(cardKey);
  const done = make("button", { className: "main", id: "pad-done" }, "Done");
  const cancel = make("button", { id: "pad-cancel" }, "Cancel");
  const isEnough = () => (count ? named.size === count : named.size > 0);

  function update(said = "") {
    for (const key of keys) key.ariaPressed = String(named.has(key.value));
    const tally = count && count > 1 ? `${named.size} of ${count}. ` : "";
    byId("pad-note").textContent = withPips(`${tally}${said || [...named].join(" ")}`);
    dim(done, !isEnough());
  }

  return new Promise((resolve) => {
    /** @type {(event: MouseEvent, answer: string[] | null) => void} */
    const finish = (event, answer) => {
      markTap(event);
      resolve(answer);
      pad.close();
    };
    for (const key of keys) {
      key.disabled = Boolean(cards && !cards.includes(key.value));
      if (few) key.replaceChildren(cardElement(key.value));
      else key.classList.toggle("first", key.value.startsWith("A"));
      key.onclick = (event) => {
        if (count === 1) return finish(event, [key.value]);
        if (!named.delete(key.value)) named.add(key.value);
        update();
        if (count && isEnough()) done.focus();
      };
    }
    done.onclick = (event) => isEnough() && finish(event, [...named]);
    cancel.onclick = (event) => finish(event, null);
    // The event comes late, by when the pad may hold the next question.
    pad.onclose = () => pad.open || resolve(null);
    byId("pad-title").textContent = withPips(title);
    byId("pad-keys").className = few ? "few" : "";
    byId("pad-keys").replaceChildren(...keys);
    byId("pad-bar").replaceChildren(cancel, ...(count === 1 ? [] : [done]));
    update(note);
    pad.showModal();
  });
}

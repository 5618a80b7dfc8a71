// Drawing the positions that the engine worked out.

import { embedded } from "./dom.js";

/** @type {Record<string, string>} */
const CARDS = embedded("cards");

/**
 * A frame is a position as the engine drew it, with [8D] standing for each card.
 * @param {Element} element
 * @param {string} frame
 */
export function drawFrame(element, frame) {
  element.innerHTML = frame.replace(/\[(\w+|\?)\]/g, (_, card) => CARDS[card]);
}

/** @param {string} card */
export function cardElement(card) {
  const holder = document.createElement("span");
  holder.innerHTML = CARDS[card] ?? CARDS["?"];
  return /** @type {HTMLElement} */ (holder.firstElementChild);
}

/**
 * @param {Element} element
 * @param {string} [zone]
 */
export function cardsIn(element, zone = "") {
  return /** @type {HTMLElement[]} */ ([...element.querySelectorAll(`${zone} [data-card]`)]);
}

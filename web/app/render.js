// The one place where the state becomes a page.

import { cardNames } from "./board_view.js";
import { listenToInput } from "./input.js";
import { onUpdate, state, update } from "./state.js";
import { patch } from "./vdom.js";

/** @import { State } from "./state.js" */
/** @typedef {(state: State) => import("./vdom.js").Child[]} View */

/**
 * The data that Python wrote into the page.
 * @param {string} id
 */
export function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

/**
 * From now on, draw the state into the page's #app whenever it changes.
 * @param {View} view
 */
export function mount(view) {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  Object.assign(cardNames, embedded("cards"));
  listenToInput();
  onUpdate(() => render(root, view));
  update({});
}

/** @type {(root: HTMLElement, view: View) => void} */
function render(root, view) {
  const { focus } = state;
  const had = document.activeElement;
  const mayMove = focus && (!focus.from || had?.matches(focus.from));
  state.focus = null;
  patch(root, view(state));
  if (!mayMove || (focus.unless && had?.isConnected && had.matches(focus.unless))) return;
  const target = /** @type {HTMLElement | null} */ (document.querySelector(focus.on));
  target?.focus({ preventScroll: true });
  if (focus.show) document.querySelector(focus.show)?.scrollIntoView();
}

// What the keyboard does, and the guard against a double tap.

import { barOf } from "./picking.js";
import { showStep } from "./replay.js";
import { state, update } from "./state.js";
import { pick, use } from "./table.js";

/** @type {Record<string, string>} */
const TOOL_KEYS = { h: "hint", u: "undo", r: "redo", y: "yield", f: "flip" };
/** @type {Record<string, number>} */
const STEP_KEYS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };
const DOUBLE_TAP = { milliseconds: 450, pixels: 40 };

/** @typedef {"button" | "choices" | "elsewhere"} Place Where the focus is. A picked card is elsewhere. */

export function listenToInput() {
  /** @type {MouseEvent | null} */
  let lastTap = null;
  /** @param {MouseEvent} tap */
  const guard = (tap) => {
    if (lastTap && isDoubleTap(lastTap, tap)) {
      tap.stopPropagation();
      tap.preventDefault();
    } else {
      // After such a button, another may be under the finger.
      const isOnce = /** @type {Element} */ (tap.target).closest("[data-once]");
      lastTap = tap.detail && isOnce ? tap : null;
    }
  };
  document.addEventListener("click", guard, { capture: true });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const place = placeOf(/** @type {Element} */ (event.target));
    if (press(event.key, place, event.repeat)) event.preventDefault();
  });
}

/**
 * @typedef {Pick<MouseEvent, "detail" | "timeStamp" | "clientX" | "clientY">} Tap
 * @type {(first: Tap, second: Tap) => boolean}
 */
export function isDoubleTap(first, second) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  const isSoon = second.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds;
  return second.detail > 0 && isSoon && distance < DOUBLE_TAP.pixels;
}

/** @type {(focus: Element) => Place} */
function placeOf(focus) {
  if (focus.id === "choices") return "choices";
  const isButton = focus.matches("a, button:not([aria-pressed=true]), input, textarea");
  return isButton ? "button" : "elsewhere";
}

/**
 * Says whether the key has been used up.
 * @type {(key: string, place: Place, isHeld?: boolean) => boolean}
 */
export function press(key, place, isHeld) {
  if (state.dialog || state.pad) return false;
  if (state.replay || state.analysis) {
    if (key in STEP_KEYS && state.replay) showStep(state.replay.at + STEP_KEYS[key]);
    else if (key in STEP_KEYS) state.analysis?.step(STEP_KEYS[key]);
    return key in STEP_KEYS;
  }
  if (state.page !== "game") return false;
  if (isHeld && key !== "u" && (key === "Enter" || key in TOOL_KEYS)) return true;
  const { tools, choices, cardless } = barOf(state.table);
  const number = [..."1234567890"].indexOf(key);
  if (key === "Enter") {
    if (place === "button") return false;
    if (choices.length > 1) update({ focus: { on: "#choices" } });
    else use(choices[0]);
  } else if (number < 0) {
    use([...tools, ...cardless].find(({ id }) => id === TOOL_KEYS[key.toLowerCase()]));
  } else if (place === "choices") use(choices[number]);
  else {
    pick(state.table.scene?.hand[number]);
    update({ focus: { on: "#hand" } });
  }
  return key === "Enter" || number >= 0;
}

// The playing table: a board, a hand to pick from, a message, and a bar of buttons.
// The engine has listed a scene's legal moves, so this only looks them up.

import { cardsIn, drawFrame } from "./board.js";
import { byId, dim, make, onKey, wantsMotion } from "./dom.js";
import { capitalized, cardsOf, withPips } from "./words.js";

/**
 * @typedef {object} Scene As scenes.py makes it.
 * @property {string} frame
 * @property {"playing" | "won" | "lost"} status
 * @property {"play" | "pay"} step
 * @property {number} seat
 * @property {number} players
 * @property {number} owed
 * @property {string | null} blocked
 * @property {number} slots
 * @property {number} flips
 * @property {string[]} cardless
 * @property {Record<string, string>} legal Each move, with what it would do.
 * @property {Record<string, string>} refusals
 *
 * @typedef {object} Tool A button of the bar. Without `act` it is dimmed.
 * @property {string} id
 * @property {string} label
 * @property {(() => unknown) | false} [act]
 * @property {boolean} [main]
 * @property {boolean} [repeats] Whether a double tap is meant to do it twice.
 */

/** @type {Record<string, string>} */
const POWERS = { C: "×2", D: "draw", H: "heal", S: "shield" };
/** @type {Record<string, string>} */
const TOOL_KEYS = { h: "hint", u: "undo", y: "yield", f: "flip" };
const DOUBLE_TAP = { milliseconds: 450, pixels: 40 };

/** @type {Scene} */
let scene;
/** @type {(move: string) => unknown} */
let onMove;
let advised = "";
let lastTap = { time: -Infinity, x: 0, y: 0 };

const picks = () => [...byId("hand").querySelectorAll("button")];
const isPicked = (/** @type {Element} */ pick) => pick.getAttribute("aria-pressed") === "true";
const choices = () => [...document.querySelectorAll("#choices button")].map(asButton);
const asButton = (/** @type {Element} */ element) => /** @type {HTMLButtonElement} */ (element);

/**
 * Draw a scene. With `move` its hand can be picked from, and `tools` stand left of the move button.
 * @param {Scene} shown
 * @param {Tool[]} tools
 * @param {(move: string) => unknown} [move]
 */
export function showScene(shown, tools, move) {
  const hadFocus = byId("dock").contains(document.activeElement) && document.activeElement?.id;
  scene = shown;
  advised = "";
  onMove = move ?? (() => {});
  showFrame(scene.frame);
  byId("dock").style.setProperty("--slots", String(Math.max(7, scene.slots)));
  for (const pick of picks()) offerCard(pick, Boolean(move));
  const cardless = scene.cardless.map((name) => ({
    id: name,
    label: name === "flip" ? `Flip (${scene.flips})` : capitalized(name),
    act: move && name in scene.legal && (() => onMove(name)),
  }));
  const main = make("div", { id: "choices", role: "group", ariaLabel: "Move", tabIndex: -1 });
  byId("bar").replaceChildren(...tools.map(toolButton), main, ...cardless.map(toolButton));
  const refusal = move && scene.refusals.yield;
  if (refusal && byId("yield")) byId("yield").onclick = () => showNote(refusal, "wrong");
  offerMoves();
  // The keyboard goes on from the same tool, or else from the hand.
  if (hadFocus === false) return;
  const same = tools.some(({ id }) => id === hadFocus) && byId(String(hadFocus));
  (same || byId("hand")).focus({ preventScroll: true });
}

/**
 * Draw a position that is only looked at.
 * @param {string} frame
 */
export function showFrame(frame) {
  const board = byId("board");
  const health = () => /** @type {HTMLElement | null} */ (board.querySelector(".rg-health i"));
  const enemy = () => cardsIn(board, ".rg-foe")[0];
  const before = { width: health()?.style.width, enemy: enemy()?.dataset.card };
  const held = picks().map((pick) => pick.value);
  drawFrame(board, frame);
  const cards = cardsIn(board, ".rg-turn");
  board.querySelector(".rg-turn")?.remove();
  byId("hand").replaceChildren(...cards.map(heldCard));
  byId("hand").hidden = byId("pick-note").hidden = false;
  byId("finish").hidden = true;
  if (!wantsMotion()) return;
  const easing = { duration: 350, easing: "ease-out" };
  if (enemy()?.dataset.card !== before.enemy) {
    enemy()?.animate([{ transform: "rotateY(90deg) scale(1.2)" }, {}], easing);
  } else if (health()?.style.width !== before.width) {
    health()?.animate([{ width: before.width }, {}], easing);
    enemy()?.animate({ rotate: ["0deg", "-7deg", "5deg", "0deg"] }, easing);
  }
  for (const card of cards.filter(({ dataset }) => !held.includes(dataset.card ?? ""))) {
    card.animate([{ transform: "translateY(-24px) scale(.8)" }, {}], easing);
  }
}

export function clearTable() {
  for (const id of ["board", "hand", "pick-note", "bar"]) byId(id).replaceChildren();
  byId("finish").hidden = true;
}

/** @param {HTMLElement} card */
function heldCard(card) {
  const pick = make("button", { className: "pick", value: card.dataset.card }, card);
  dim(pick, true);
  return pick;
}

/** @type {(pick: HTMLButtonElement, enabled: boolean) => void} */
function offerCard(pick, enabled) {
  const suit = pick.value.slice(-1);
  const paying = enabled && scene.step === "pay";
  const className = !paying && suit === scene.blocked ? "blocked" : "";
  const text = paying ? String(worthOf(pick)) : (POWERS[suit] ?? "");
  pick.append(make("small", { className, ariaHidden: "true" }, text));
  if (!enabled) return;
  dim(pick, false);
  pick.setAttribute("aria-pressed", "false");
  pick.onclick = () => {
    pick.setAttribute("aria-pressed", String(!isPicked(pick)));
    offerMoves();
  };
}

const worthOf = (/** @type {Element} */ pick) => Number(cardsIn(pick)[0].dataset.value);

/** Fill the move button, and the note above it, for the cards that are picked. */
function offerMoves() {
  const picked = picks().filter(isPicked);
  const cards = picked.map((pick) => pick.value);
  const fits = (/** @type {string} */ move) =>
    cards.length ? cardsOf(move).join() === cards.join() : move === advised;
  const moves = Object.keys(scene.legal).filter(fits);
  const buttons = moves.map((move) => {
    const label = moves.length > 1 ? `Seat ${move.at(-1)}` : capitalized(move);
    const short = cardsOf(move).length > 4 ? `Pay ${cardsOf(move).length} cards` : label;
    return toolButton({ id: "", label: short, main: true, act: () => onMove(move) });
  });
  if (!moves.length)
    buttons.push(toolButton({ id: "", label: capitalized(scene.step), main: true }));
  byId("choices").replaceChildren(...buttons);
  const total = picked.reduce((sum, pick) => sum + worthOf(pick), 0);
  const isRefused = cards.length > 0 && !moves.length && total >= scene.owed;
  showNote(noteOn(cards, moves, total), isRefused ? "wrong" : "");
}

/** @type {(cards: string[], moves: string[], total: number) => string} */
function noteOn(cards, moves, total) {
  if (!Object.keys(scene.legal).length) return "";
  if (!cards.length && moves.length) {
    const marked = picks().filter((pick) => pick.matches(".advised"));
    const worth = marked.reduce((sum, pick) => sum + worthOf(pick), 0);
    const paid = advised.startsWith("pay") ? `These pay ${worth} for ${scene.owed}. ` : "";
    return scene.legal[advised] || `${paid}Or pick other cards.`;
  }
  if (scene.step === "pay") {
    const sum = `${total} of ${scene.owed} picked`;
    if (moves.length) return `${sum}: the attack is covered.`;
    if (total < scene.owed) return `${sum}: ${scene.owed - total} more to pay.`;
    return `${sum}: fewer of these cards cover the attack, so put one back.`;
  }
  if (moves.length > 1)
    return `${scene.legal[moves[0]]} Who goes next? (Keys 1 to ${moves.length})`;
  if (moves.length) return scene.legal[moves[0]];
  if (!cards.length) return picks().length ? "Pick a card, or cards that go together." : "";
  const holds = (/** @type {string} */ key) => key.split(" ").every((card) => cards.includes(card));
  return scene.refusals[Object.keys(scene.refusals).find(holds) ?? ""];
}

/** @type {(text: string, kind?: string) => void} */
export function showNote(text, kind = "") {
  Object.assign(byId("pick-note"), { textContent: withPips(text), className: kind });
}

/** @param {Tool} tool */
function toolButton({ id, label, act, main, repeats }) {
  const button = make("button", { className: main ? "main" : "" }, withPips(label));
  if (id) button.id = id;
  dim(button, !act);
  button.onclick = (event) => {
    if (!act) return;
    if (!repeats) markTap(event);
    act();
  };
  return button;
}

/**
 * Ignore a second tap on this spot: by then another button may be under the finger.
 * @param {MouseEvent} event
 */
export function markTap({ detail, timeStamp, clientX, clientY }) {
  if (detail) lastTap = { time: timeStamp, x: clientX, y: clientY };
}

/** @param {Tool[]} tools */
export function showTools(tools) {
  const focus = document.activeElement;
  const hadFocus = byId("dock").contains(focus) || focus === document.body;
  byId("bar").replaceChildren(...tools.map(toolButton));
  const next = tools.find(({ id }) => id === focus?.id) ?? tools.find(({ main }) => main);
  if (hadFocus && next) byId(next.id).focus({ preventScroll: true });
}

/** @type {(text: string, kind?: "" | "right" | "wrong" | "advice" | "log") => void} */
export function say(text, kind = "") {
  Object.assign(byId("feedback"), { textContent: withPips(text), className: `message ${kind}` });
  byId("feedback").scrollTop = 0;
}

/**
 * Mark cards in the hand. With `move`, the move button makes it until other cards are picked.
 * @type {(cards: string[], move?: string) => void}
 */
export function advise(cards, move = "") {
  advised = move;
  for (const pick of picks()) {
    pick.setAttribute("aria-pressed", "false");
    pick.classList.toggle("advised", cards.includes(pick.value));
  }
  const hadFocus = byId("dock").contains(document.activeElement);
  offerMoves();
  if (hadFocus && move) choices()[0].focus({ preventScroll: true });
}

/**
 * Put a result that can be shared in place of the hand.
 * @type {(result: string, tools: Tool[], trophy?: {label: string, medal?: string | null}) => void}
 */
export function showResult(result, tools, trophy) {
  const box = /** @type {HTMLTextAreaElement} */ (byId("result"));
  box.value = result;
  const share = async () => {
    byId("share").textContent = (await copied(box)) ? "Copied" : "Copy it from the box";
  };
  showTools([...tools, { id: "share", label: "Copy result", main: true, act: share }]);
  byId("hand").hidden = byId("pick-note").hidden = true;
  byId("finish").hidden = false;
  if (!trophy) return;
  const badge = make("div", { className: `trophy ${trophy.medal ?? ""}` }, trophy.label);
  byId("board").firstElementChild?.prepend(badge);
  byId("board").scrollTop = 0;
  if (wantsMotion()) badge.animate({ scale: [0.3, 1.15, 1] }, 500);
}

/** @param {HTMLTextAreaElement | HTMLInputElement} box */
export async function copied(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    box.select(); // A page that is not served securely has no clipboard.
    return document.execCommand("copy");
  }
}

document.addEventListener(
  "click",
  (event) => {
    const distance = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y);
    const soon = event.timeStamp - lastTap.time < DOUBLE_TAP.milliseconds;
    if (event.detail && soon && distance < DOUBLE_TAP.pixels) {
      event.stopPropagation();
      event.preventDefault();
    } else lastTap.time = -Infinity;
  },
  { capture: true },
);

onKey(byId("game"), ({ key, target, repeat }) => {
  const focus = /** @type {HTMLElement} */ (target);
  if (repeat && (key === "Enter" || key in TOOL_KEYS)) return key !== "u";
  if (key === "Enter") return enter(focus);
  const place = [..."1234567890"].indexOf(key);
  if (place >= 0 && focus.id === "choices") choices()[place]?.click();
  else if (place >= 0) {
    picks()[place]?.click();
    byId("hand").focus({ preventScroll: true });
  } else document.getElementById(TOOL_KEYS[key.toLowerCase()])?.click();
  return place >= 0;
});

/**
 * Enter makes the move, but keeps its usual meaning on a button, and on a card not yet picked.
 * @param {HTMLElement} focus
 */
function enter(focus) {
  if (focus.matches("a, button, input, textarea") && !isPicked(focus)) return false;
  if (choices().length > 1) byId("choices").focus();
  else choices()[0]?.click();
  return true;
}

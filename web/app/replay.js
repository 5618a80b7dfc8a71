// Stepping through a line or a review. Each move is shown in the position that it was made in.

import { cardsIn, drawFrame } from "./board.js";
import { byId, dim, make, onKey } from "./dom.js";
import { capitalized, cardsOf, withPips } from "./words.js";

/**
 * @typedef {object} Step The last one has only a frame.
 * @property {string} frame
 * @property {string} [move]
 * @property {string} [says] What the move does.
 * @property {string} [note]
 * @property {string} [cost] What a mistake cost, such as "lost gold".
 * @property {string} [why] Why it was a mistake, and what was better.
 * @property {number} [weight] Mistakes with more of it are listed first.
 * @property {string} [better]
 */

const MOST_MISTAKES = 5;
/** @type {Step[]} */
let steps = [];
let shownStep = 0;

/**
 * @param {string} summary
 * @param {Step[]} given
 * @param {HTMLElement} [inPlaceOf] A section that is hidden until the visitor goes back to it.
 */
export function showReplay(summary, given, inPlaceOf) {
  steps = given;
  byId("replay-summary").textContent = withPips(summary);
  const mistakes = [...steps.entries()].filter(([, step]) => step.cost);
  mistakes.sort(([, one], [, other]) => (other.weight ?? 0) - (one.weight ?? 0));
  const links = mistakes.slice(0, MOST_MISTAKES).map(([index, { move, cost, better }]) => {
    const text = `✗ Move ${index + 1}, ${move}, ${cost}.${better ? ` Better: ${better}.` : ""}`;
    return make("li", {}, stepLink(index, text));
  });
  byId("mistakes").replaceChildren(...links);
  byId("mistakes").hidden = !links.length;
  byId("moves").replaceChildren(...steps.slice(0, -1).map(listedMove));
  byId("replay").hidden = false;
  showStep(0);
  if (!inPlaceOf) return;
  const opener = document.activeElement;
  inPlaceOf.hidden = true;
  byId("leave-replay").hidden = false;
  byId("leave-replay").onclick = () => {
    byId("replay").hidden = true;
    inPlaceOf.hidden = false;
    if (opener instanceof HTMLElement) opener.focus();
  };
  byId("next").focus({ preventScroll: true });
}

/** @type {(step: Step, index: number) => HTMLElement} */
function listedMove({ move = "", says = "", cost }, index) {
  const mark = make("span", { className: "mistake" }, cost ? `✗ This ${cost}. ` : "");
  return make("li", {}, stepLink(index, move), mark, withPips(says));
}

/** @type {(index: number, text: string) => HTMLElement} */
function stepLink(index, text) {
  const onclick = () => {
    showStep(index);
    byId("next").focus({ preventScroll: true });
    byId("stepper").scrollIntoView();
  };
  return make("button", { onclick }, withPips(text));
}

/** @param {number} wanted */
function showStep(wanted) {
  const last = steps.length - 1;
  shownStep = Math.max(0, Math.min(last, wanted));
  const { frame, move, says, note, cost, better, why } = steps[shownStep];
  drawFrame(byId("replay-board"), frame);
  for (const card of cardsIn(byId("replay-board"), ".rg-turn")) {
    card.classList.toggle("made", cardsOf(move ?? "").includes(card.dataset.card ?? ""));
    card.classList.toggle("better", cardsOf(better ?? "").includes(card.dataset.card ?? ""));
  }
  const lines = [
    move ? `Move ${shownStep + 1} of ${last}: ${move}. ${capitalized(says ?? "")}` : "The end.",
    why && `✗ ${why}`,
    note,
  ];
  byId("caption").textContent = withPips(lines.filter(Boolean).join("\n"));
  byId("caption").className = `message ${cost ? "wrong" : ""}`;
  for (const id of ["first", "previous"]) dim(byId(id), shownStep === 0);
  for (const id of ["next", "last"]) dim(byId(id), shownStep === last);
  for (const [index, button] of document.querySelectorAll("#moves button").entries()) {
    button.setAttribute("aria-current", index === shownStep ? "step" : "false");
  }
}

byId("first").onclick = () => showStep(0);
byId("previous").onclick = () => showStep(shownStep - 1);
byId("next").onclick = () => showStep(shownStep + 1);
byId("last").onclick = () => showStep(steps.length);
onKey(byId("replay"), ({ key }) => {
  const id = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" }[key];
  if (id) byId(id).click();
  return id;
});

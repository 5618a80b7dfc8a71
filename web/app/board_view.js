// A diagram. engine/official/html.py writes the same markup where no script runs.

import { classes, h } from "./vdom.js";
import { pipOf } from "./words.js";

/** @import { Diagram, Zone } from "./jobs.d.ts" */
/** @import { Child, Props, VNode } from "./vdom.js" */

const ROYAL_COUNT = 12;

/** @type {Record<string, string>} The page brings them. */
export const cardNames = {};

/**
 * The enemy and the piles, between whatever else lies on the felt.
 * @type {(diagram: Diagram, before: Child, after: Child | Child[]) => VNode}
 */
export function boardView(diagram, before, after) {
  return h("div", { class: "rg" }, before, foeView(diagram), zonesView(diagram), after);
}

/** @param {Diagram} diagram */
export const zonesView = ({ zones }) => zones.map((zone) => zoneView(zone, zone.code));

/** @type {(diagram: Diagram, marksOf?: (card: string | number) => string) => VNode} */
export const handZone = (diagram, marksOf) => zoneView(diagram.hand, "turn", marksOf);

/** @param {Diagram} diagram */
export const diagramView = (diagram) => boardView(diagram, null, handZone(diagram));

/**
 * A number is a stack of that many unseen cards.
 * @type {(card: string | number, marks?: string, props?: Props) => VNode}
 */
export function cardView(card, marks, props) {
  if (card === 1) return picture("rg-card rg-back", "unseen card", props);
  if (typeof card === "number") {
    const count = h("b", {}, String(card));
    return picture("rg-card rg-back rg-stack", `${card} unseen cards`, props, count);
  }
  const pip = pipOf(card);
  const kind = pip ? /^[JQK]/.test(card) && "rg-royal" : "rg-jester";
  return picture(
    classes("rg-card", isRed(card) && "rg-red", kind, marks),
    cardNames[card],
    { "data-card": card, ...props },
    h("b", {}, pip ? card.slice(0, -1) : cardNames[card]),
    pip && h("i", {}, pip),
  );
}

/** @param {string} card */
export const isRed = (card) => /[DH]$/.test(card);

/** @param {Diagram} diagram */
function foeView({ heading, enemy, enemies }) {
  const marks = Array.from({ length: ROYAL_COUNT }, (_, place) =>
    h("i", { class: place < ROYAL_COUNT - enemies ? "rg-done" : undefined }),
  );
  const track = picture("rg-track", `enemies left: ${enemies}`, {}, ...marks);
  const name = h("div", { class: "rg-name" }, heading, track);
  if (!enemy) return h("div", { class: "rg-foe", key: "none" }, name);
  const bar = h("i", { style: `width:${Math.floor((100 * enemy.health) / enemy.full_health)}%` });
  const chips = enemy.chips.map(({ code, text }) => h("span", { class: `rg-${code}` }, text));
  // A new key makes a new element, which starts its animation.
  return h(
    "div",
    { class: "rg-foe", key: enemy.card },
    cardView(enemy.card, "", { key: enemy.health }),
    h(
      "div",
      { class: "rg-stats" },
      name,
      h("div", { class: "rg-health" }, bar, h("b", {}, enemy.label)),
      h("div", { class: "rg-chips" }, chips),
    ),
  );
}

/** @type {(zone: Zone, kind: string, marksOf?: (card: string | number) => string) => VNode} */
function zoneView({ label, cards, health }, kind, marksOf) {
  const drawn = cards.map((card, place) => {
    const face = cardView(card, marksOf?.(card));
    return health ? h("div", { class: "rg-tag" }, face, String(health[place])) : face;
  });
  return h(
    "div",
    { class: `rg-zone rg-${kind}` },
    h("div", { class: "rg-label" }, label),
    h("div", { class: "rg-cards" }, drawn.length ? drawn : picture("rg-empty", "no cards")),
  );
}

/** @type {(kind: string, label: string, props?: Props, ...content: Child[]) => VNode} */
function picture(kind, label, props, ...content) {
  return h("span", { class: kind, role: "img", "aria-label": label, ...props }, content);
}

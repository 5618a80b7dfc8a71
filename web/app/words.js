// Moves and counts as a player reads them.

/** @type {Record<string, string>} */
const PIPS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/**
 * Empty for a Jester. U+FE0E keeps a phone from drawing a pip as an emoji.
 * @param {string} card
 */
export const pipOf = (card) => (card.slice(-1) in PIPS ? `${PIPS[card.slice(-1)]}\ufe0e` : "");

/** @param {string} text Such as "play 8D AC". */
export function withPips(text) {
  return text
    .replace(/\b(10|[2-9AJQK])[CDHS]\b/g, (card, rank) => rank + pipOf(card))
    .replace(/\bX[12] next (\d)/g, "Jester, then seat $1")
    .replace(/\bX[12]\b/g, "Jester");
}

/** @param {string} move Without what it turned over at a real table. */
export const bareMove = (move) => move.replace(/ (draw|reveal) .*/, "");

/** @type {(text: string, most?: number) => string} */
export const shortened = (text, most = 40) =>
  text.length > most ? `${text.slice(0, most)}…` : text;

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count} ${count === 1 ? noun : plural}`;

/** @param {import("./jobs.d.ts").Scene} scene */
export const toMove = ({ seat, owed }) => `Seat ${seat} is to ${owed ? `pay ${owed}` : "play"}`;

/** @param {number} difficulty */
export const graded = (difficulty) => `difficulty ${difficulty} of 5`;

/** @param {number} difficulty */
export const stars = (difficulty) => "★".repeat(difficulty).padEnd(5, "☆");

/** @param {import("./jobs.d.ts").TableFacts} facts */
export const listed = ({ players, rules, options }) => [players, rules, ...options].filter(Boolean);

/** @param {boolean} [inUtc] */
export function today(inUtc) {
  const now = new Date();
  const offset = inUtc ? 0 : now.getTimezoneOffset() * 60_000;
  return new Date(now.getTime() - offset).toISOString().slice(0, 10);
}

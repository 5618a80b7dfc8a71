// Moves and counts as a player reads them.

/** @type {Record<string, string>} */
const PIPS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {string} text */
export function withPips(text) {
  return text
    .replace(/\b(10|[2-9AJQK])([CDHS])\b/g, (_, rank, suit) => `${rank}${PIPS[suit]}\ufe0e`)
    .replace(/\bX[12] next (\d)/g, "Jester, then seat $1")
    .replace(/\bX[12]\b/g, "Jester");
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * The cards that a move plays or pays.
 * @param {string} move
 * @returns {string[]}
 */
export function cardsOf(move) {
  return move.split(/ (?:draw|reveal) /)[0].match(/\b(?:(?:10|[2-9AJQK])[CDHS]|X[12])\b/g) ?? [];
}

/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count} ${count === 1 ? noun : plural}`;

/** @param {number} difficulty */
export const stars = (difficulty) => "★".repeat(difficulty).padEnd(5, "☆");

/** @param {boolean} [inUtc] */
export function today(inUtc) {
  const now = new Date();
  const offset = inUtc ? 0 : now.getTimezoneOffset() * 60_000;
  return new Date(now.getTime() - offset).toISOString().slice(0, 10);
}

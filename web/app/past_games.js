// The companion's earlier games, which a new one puts aside.

import { journalText, parsedJournal } from "./journal.js";
import { load, save } from "./store.js";

/** @import { Journal } from "./journal.js" */

export const PAST_KEY = "companion:past";
const NO_PAST = { games: /** @type {string[]} */ ([]) };

/** @type {() => {text: string, journal: Journal}[]} The latest first. */
export function pastGames() {
  return load(PAST_KEY, NO_PAST).games.flatMap((text) => {
    const journal = parsedJournal(text);
    return journal ? { text, journal } : [];
  });
}

/** @type {(journal: Journal) => boolean} False if the browser did not keep it. */
export function putAside(journal) {
  if (!journal.table.enemy) return true;
  const text = journalText(journal);
  return save(PAST_KEY, { games: [text, ...without(text)] });
}

/** @param {string} text */
export function forgetGame(text) {
  save(PAST_KEY, { games: without(text) });
}

/** @param {string} text */
const without = (text) => load(PAST_KEY, NO_PAST).games.filter((other) => other !== text);

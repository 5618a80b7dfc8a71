// All of a visitor's progress as one file, and taking such a file in beside what is here.

import { JOURNAL_KEY, loadJournal, parsedJournal, tableText } from "./journal.js";
import { PAST_KEY, putAside } from "./past_games.js";
import { hasSoundEnd, mergedProgress, NO_PROGRESS } from "./progress.js";
import { allRecords, checked, isNewer, isRecord, load, save } from "./store.js";
import { shortened } from "./words.js";

export const LARGEST_PROGRESS_FILE = 10 << 20; // More than a browser's storage holds.
const FILE_KIND = "regicide progress";
const FILE_FORMAT = 1;
const GAME_KEY = /^(?:([0-9a-f]+):\d{4}-\d\d-\d\d$|seed\?)/;
const NO_LIST_OF_GAMES = { games: /** @type {string[]} */ ([]) };
const LIST_KEYS = [PAST_KEY, "habits"];

/** A fault of the file, in words for the visitor. */
export class BadFile extends Error {}

export function progressFile() {
  const file = { kind: FILE_KIND, format: FILE_FORMAT, records: allRecords() };
  return `${JSON.stringify(file)}\n`;
}

/**
 * Nothing changes unless the whole file is sound.
 * @param {string} text
 * @param {string[]} series This site's.
 */
export function importProgress(text, series) {
  const records = Object.entries(recordsIn(text));
  for (const [key, record] of records) checkRecord(key, record);
  const here = allRecords();
  const tally = { games: 0, foreign: 0, unsaved: 0 };
  for (const [key, record] of records) {
    const game = GAME_KEY.exec(key);
    if (game) tally[game[1] && !series.includes(game[1]) ? "foreign" : "games"]++;
    const taken = Object.hasOwn(here, key) ? combined(key, record) : record;
    if (key !== JOURNAL_KEY && taken && !save(key, taken)) tally.unsaved++;
  }
  const journal = records.find(([key]) => key === JOURNAL_KEY)?.[1];
  if (journal && !importJournal(journal)) tally.unsaved++;
  return tally;
}

/** @type {(text: string) => Record<string, object>} */
function recordsIn(text) {
  let file;
  try {
    file = JSON.parse(text.trim());
  } catch {
    const isOurs = text.slice(0, 200).includes(FILE_KIND);
    throw new BadFile(isOurs ? "it is cut short or damaged" : "it is not a file of progress");
  }
  if (file?.kind !== FILE_KIND) throw new BadFile("it is not a file of progress");
  if (file.format > FILE_FORMAT) throw new BadFile("a newer version of the site wrote it");
  if (file.records?.constructor !== Object) throw new BadFile("it has no records");
  return file.records;
}

/** @type {(key: string, record: any) => void} */
function checkRecord(key, record) {
  if (isNewer(record)) throw new BadFile("a newer version of the site wrote it");
  if (!isRecord(record) || !fitsKey(key, flatText(record))) {
    throw new BadFile(`its record "${shortened(key)}" is damaged`);
  }
}

/** @type {(key: string, text: string) => unknown} */
function fitsKey(key, text) {
  if (key === JOURNAL_KEY) return parsedJournal(text);
  if (!GAME_KEY.test(key)) return checked(text, LIST_KEYS.includes(key) ? NO_LIST_OF_GAMES : {});
  const progress = checked(text, NO_PROGRESS);
  return progress && hasSoundEnd(progress);
}

/** @param {unknown} record Its JSON; or nothing, if it is nested too deep to be written. */
function flatText(record) {
  try {
    return JSON.stringify(record);
  } catch {
    return "";
  }
}

/** @type {(key: string, record: object) => object | null} Null for a form, which stays as it is. */
function combined(key, record) {
  if (GAME_KEY.test(key)) {
    return mergedProgress(load(key, NO_PROGRESS), { ...NO_PROGRESS, ...record });
  }
  if (!LIST_KEYS.includes(key)) return null;
  const { games } = { ...NO_LIST_OF_GAMES, ...record };
  return { games: [...new Set([...load(key, NO_LIST_OF_GAMES).games, ...games])] };
}

/** @param {object} record The companion's game. It joins the past games if another is in hand. */
function importJournal(record) {
  const [own, other] = [loadJournal(), parsedJournal(JSON.stringify(record))];
  if (!own.table.enemy) return save(JOURNAL_KEY, record);
  return !other || tableText(other.table) === tableText(own.table) || putAside(other);
}

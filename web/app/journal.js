// All that the companion keeps of one game: its table, what Undo and Redo lead to, and the taps of
// whatever is being entered. These functions give new journals, and change none.

import { newDraft } from "./pad.js";
import { checked, load, save } from "./store.js";

/** @import { Draft, Purpose, Setup, Table } from "./jobs.d.ts" */

/**
 * @typedef {object} Journal
 * @property {Table} table
 * @property {string[]} earlier Tables as JSON, the nearest last; and so is `later`.
 * @property {string[]} later
 * @property {Draft[]} drafts The last is being entered. Each other waits for the fix after it.
 * @property {Draft[]} shelved What was cancelled. Its taps come back with the next of its kind.
 * @property {string} begun The day.
 * @property {string} outcome
 */

export const JOURNAL_KEY = "companion";
const MOST_EARLIER = 40; // Beyond them Undo still takes back moves, though no fix.

/** @type {Setup} */
export const NO_SETUP = {
  options: {},
  seat: 1,
  hand: [],
  enemy: "",
  joined: false,
  others: [],
  held: [],
  castle: [],
  ordered: false,
  damage: "",
  shield: "",
  played: [],
  tavern: [],
  tavern_size: "",
  discard: [],
  flips: "",
  mover: 1,
  paying: false,
  yielded: [],
  shuffles: {},
};
/** @type {Table} */
export const NO_GAME = { ...NO_SETUP, moves: [] };
const NO_TEXTS = /** @type {string[]} */ ([]);
const NO_RECORD = {
  ...NO_GAME,
  ...{ earlier: NO_TEXTS, later: NO_TEXTS, drafts: NO_TEXTS, shelved: NO_TEXTS },
  ...{ begun: "", outcome: "" },
};

/**
 * Just the fields that `blank` has, and in its order, so that equal ones have equal JSON.
 * @type {<Fields extends object>(record: Fields, blank: Fields) => Fields}
 */
export function fieldsOf(record, blank) {
  const pairs = Object.keys(blank).map((key) => [key, Reflect.get(record, key)]);
  return Object.fromEntries(pairs);
}

/** @param {Table} table */
export const tableText = (table) => JSON.stringify(fieldsOf(table, NO_GAME));

export const loadJournal = () => journalIn(load(JOURNAL_KEY, NO_RECORD));

/** @param {Journal} journal */
export const saveJournal = (journal) => save(JOURNAL_KEY, recordOf(journal));

/** @param {Journal} journal As it is put aside: Undo will still take back its moves. */
export function journalText(journal) {
  const isOwn = (/** @type {Draft} */ { kind }) => kind !== "deal";
  const [drafts, shelved] = [journal.drafts.filter(isOwn), journal.shelved.filter(isOwn)];
  return JSON.stringify(recordOf({ ...journal, earlier: [], later: [], drafts, shelved }));
}

/** @param {string} text */
export function parsedJournal(text) {
  const record = checked(text, NO_RECORD);
  return record && journalIn(record);
}

/** @type {(record: typeof NO_RECORD) => Journal} */
function journalIn(record) {
  const { earlier, later, begun, outcome } = record;
  const [drafts, shelved] = [record.drafts, record.shelved].map((texts) =>
    texts.flatMap((text) => checked(text, newDraft("move")) ?? []),
  );
  return { table: fieldsOf(record, NO_GAME), earlier, later, drafts, shelved, begun, outcome };
}

/** @param {Journal} journal The table's fields stay at the top, where older records have them. */
function recordOf({ table, drafts, shelved, ...rest }) {
  const texts = (/** @type {Draft[]} */ all) => all.map((draft) => JSON.stringify(draft));
  return { ...table, ...rest, drafts: texts(drafts), shelved: texts(shelved) };
}

/** @type {(table: Table, begun: string) => Journal} */
export function newJournal(table, begun) {
  return { table, earlier: [], later: [], drafts: [], shelved: [], begun, outcome: "" };
}

/**
 * After a move or a fix. `at` is the number of a move that was put in or taken out.
 * @type {(journal: Journal, table: Table, at?: number) => Journal}
 */
export function withTable(journal, table, at = Infinity) {
  const [before, now] = [journal.table, table].map(tableText);
  if (before === now) return journal;
  const added = table.moves.length - journal.table.moves.length;
  /** @param {Draft} draft */
  const moved = (draft) => (draft.at >= at ? { ...draft, at: draft.at + added } : draft);
  const kept = journal.drafts.filter((draft) => added >= 0 || draft.at !== at);
  return {
    ...journal,
    table,
    earlier: [...journal.earlier, before].slice(-MOST_EARLIER),
    later: journal.later.at(-1) === now ? journal.later.slice(0, -1) : [],
    drafts: kept.map(moved),
  };
}

/** @param {Journal} journal */
export const canUndo = ({ earlier, table }) => earlier.length > 0 || table.moves.length > 0;

/** @type {(journal: Journal) => Journal} */
export function undone(journal) {
  const { table, earlier, later } = journal;
  if (!canUndo(journal)) return journal;
  const shorter = { ...table, moves: table.moves.slice(0, -1) };
  const before = checked(earlier.at(-1) ?? "", NO_GAME) ?? shorter;
  // The cards are in the real hand by now, so they are offered again for the move made instead.
  const last = tableText(before) === tableText(shorter) ? table.moves.at(-1) : "";
  const drawn = / draw (.*?)(?: reveal|$)/.exec(last ?? "")?.[1].split(" ");
  const shelved = journal.shelved.filter(({ kind }) => !drawn || kind !== "move");
  return {
    ...journal,
    table: before,
    earlier: earlier.slice(0, -1),
    later: [...later, tableText(table)],
    shelved: drawn ? [...shelved, { ...newDraft("move"), taps: { drawn } }] : shelved,
  };
}

/** @type {(journal: Journal) => Journal} */
export function redone(journal) {
  const next = checked(journal.later.at(-1) ?? "", NO_GAME);
  if (!next) return { ...journal, later: [] };
  const isMove = next.moves.length > journal.table.moves.length;
  const shelved = journal.shelved.filter(({ kind }) => !isMove || kind !== "move");
  return withTable({ ...journal, shelved }, next);
}

/**
 * The cards that were drawn are the same whichever play was picked, so any next move gets them.
 * @type {(one: Purpose, other: Purpose) => boolean}
 */
const isSameKind = (one, other) =>
  one.kind === other.kind &&
  one.at === other.at &&
  (one.kind !== "card" || one.given === other.given);

/** @type {(journal: Journal, purpose: Purpose) => Journal} */
export function withDraft(journal, { kind, at, given }) {
  const draft = newDraft(kind, at, given);
  const taps = journal.shelved.find((old) => isSameKind(old, draft))?.taps ?? {};
  const shelved = journal.shelved.filter((old) => !isSameKind(old, draft));
  return { ...journal, drafts: [...journal.drafts, { ...draft, taps }], shelved };
}

/** @type {(journal: Journal, draft: Draft) => Journal} */
export function withTaps(journal, draft) {
  return { ...journal, drafts: [...journal.drafts.slice(0, -1), draft] };
}

/** @type {(journal: Journal) => Journal} */
export function withDraftShelved(journal) {
  const { drafts, shelved } = journal;
  return { ...journal, drafts: drafts.slice(0, -1), shelved: [...shelved, ...drafts.slice(-1)] };
}

/**
 * The last draft is whole, and gave `table`.
 * @type {(journal: Journal, table: Table) => Journal}
 */
export function withDraftMade(journal, table) {
  const [{ kind, at }] = journal.drafts.slice(-1);
  const isNext = kind === "move" || kind === "stuck";
  // A fix leaves the next move as it was, and so the taps for that one still hold.
  const shelved = journal.shelved.filter((old) => old.kind === "deal" || (!isNext && !old.at));
  const rest = { ...journal, drafts: journal.drafts.slice(0, -1), shelved };
  return withTable(rest, table, kind === "insert" ? at : Infinity);
}

// The pages on which a game with real cards begins: the form, the past games and the editor.

import { inWords } from "./calendar.js";
import { editSetup, loadSetup, saveSetup } from "./editor.js";
import { showPage, updateForm } from "./frame.js";
import { linkedTable, tableInWords } from "./house_rules.js";
import { fieldsOf, loadJournal, NO_SETUP, newJournal, saveJournal, withTable } from "./journal.js";
import { forgetGame, pastGames, putAside } from "./past_games.js";
import { state } from "./state.js";
import { load, save } from "./store.js";
import { capitalized, today } from "./words.js";

/** @import { Setup, Table } from "./jobs.d.ts" */
/** @import { Journal } from "./journal.js" */

const FORM_KEY = "companion:form";

/** @param {string} [page] */
export const openCompanion = (page) => location.assign(`#/companion${page ? `/${page}` : ""}`);

/** The table of the form, which lasts from one game to the next. */
export function chosenTable() {
  const { options, seat } = load(FORM_KEY, {
    options: { ...state.site.table, players: 1 },
    seat: 1,
  });
  return { options, seat };
}

/** @param {string} query A link's, whose table the form takes. */
export const chooseLinkedTable = (query) => save(FORM_KEY, linkedTable(query));

/** @param {Journal} journal It becomes the game in hand, and that one a past game. */
export function takeUp(journal) {
  putAside(loadJournal());
  saveJournal(journal);
}

/** @param {Table} table */
export const beginGame = (table) => takeUp(newJournal(table, today()));

/** @type {(hasGame: boolean, deal: () => void, resume: () => void) => void} */
export function showCompanionForm(hasGame, deal, resume) {
  const again = () => showCompanionForm(hasGame, deal, resume);
  const past = pastGames().map(({ text, journal }) => {
    const { table, begun, outcome } = journal;
    const day = /^\d{4}-\d\d-\d\d$/.test(begun) ? inWords(begun, { dateStyle: "medium" }) : "";
    const title = [day, capitalized(outcome || "unfinished")].filter(Boolean).join(": ");
    const open = () => {
      takeUp(journal);
      forgetGame(text);
      resume();
    };
    const remove = () => {
      if (confirm(`Delete this game for good? ${title}`)) forgetGame(text);
      again();
    };
    return { title, facts: tableInWords(table.options), moves: table.moves.length, open, remove };
  });
  const join = () => {
    saveSetup("join", { ...loadSetup("join"), ...chosenTable(), joined: true });
    openCompanion("join");
  };
  showPage("companion", "Companion");
  updateForm("companion", {
    onTable: ({ options, seat }) => save(FORM_KEY, { options, seat }),
    ...{ ...chosenTable(), past, submit: deal, join, back: hasGame ? resume : undefined },
  });
}

/** @param {AbortSignal} signal */
export function showJoining(signal) {
  /** @param {Setup} setup */
  const submit = (setup) => {
    beginGame({ ...setup, moves: [] });
    saveSetup("join", { ...NO_SETUP, joined: true });
    openCompanion();
  };
  const words = { title: "Join a game under way", action: "Go on from here" };
  editSetup({ name: "join", ...words, submit, back: () => openCompanion("new") }, signal);
}

/** @param {Table} table */
export function changeStart(table) {
  saveSetup("start", fieldsOf(table, NO_SETUP));
  openCompanion("start");
}

/** @param {AbortSignal} signal */
export function showStart(signal) {
  /** @param {Setup} setup */
  const submit = (setup) => {
    const journal = loadJournal();
    saveJournal(withTable(journal, { ...setup, moves: journal.table.moves }));
    openCompanion();
  };
  const words = { title: "Change the start", action: "Keep my moves, and go on" };
  editSetup({ name: "start", ...words, submit, back: () => openCompanion() }, signal);
}

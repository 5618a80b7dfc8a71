// The ways in which the site's pages and forms are changed.

import { NO_TABLE, state, update } from "./state.js";

/** @import { Fact, Form, State } from "./state.js" */

/** @type {(page: State["page"], title: string, facts?: Fact[]) => void} */
export function showPage(page, title, facts = []) {
  update({ page, title, facts, table: NO_TABLE, replay: null, options: null, dialog: "" });
  document.title = title === state.site.title ? title : `${title} · ${state.site.title}`;
}

/** @type {(name: keyof State["forms"], change: Partial<Form>) => void} */
export function updateForm(name, change) {
  const form = { ...state.forms[name], ...change };
  if (form.seat > form.players) form.seat = 1;
  update({ forms: { ...state.forms, [name]: form } });
}

/**
 * The table that a form asks for: its players, and the site's options unless they are turned off.
 * @param {Form} form
 */
export function tableOf({ house, players }) {
  return { ...(house ? state.site.table : {}), players };
}

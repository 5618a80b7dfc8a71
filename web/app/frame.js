// The ways in which the site's pages and forms are changed.

import { tableInWords } from "./house_rules.js";
import { NO_TABLE, state, update } from "./state.js";

/** @import { Fact, Form, State } from "./state.js" */

/** @type {(page: State["page"], title: string, facts?: Fact[]) => void} */
export function showPage(page, title, facts = []) {
  const dialogs = { options: null, slips: null, dialog: /** @type {const} */ ("") };
  const content = { table: NO_TABLE, replay: null, analysis: null, transfer: null };
  update({ page, title, daily: null, facts, ...content, ...dialogs });
  document.title = title === state.site.title ? title : `${title} · ${state.site.title}`;
}

/** @type {(name: keyof State["forms"], change: Partial<Form>) => void} */
export function updateForm(name, change) {
  const form = { ...state.forms[name], ...change };
  update({ forms: { ...state.forms, [name]: form }, facts: tableInWords(form.options) });
  if (change.options) form.onTable?.(form);
}

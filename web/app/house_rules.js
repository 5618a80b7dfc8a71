// The table options that a visitor can choose. Python writes their names and values into the page.

import { embedded } from "./render.js";
import { notice } from "./state.js";
import { shortened } from "./words.js";

/**
 * @typedef {string | number | boolean} Choice
 * @typedef {Record<string, Choice>} TableOptions With `players`.
 * @typedef {{name: string, label: string, explained: string, values: Choice[]}} HouseRule
 */

export const MOST_PLAYERS = 4;

/** @type {HouseRule[] | undefined} */
let knownRules;

/** @returns {HouseRule[]} */
export function houseRules() {
  knownRules ??= embedded("house-rules");
  return knownRules ?? [];
}

/** @param {number} count */
export const seatsUpTo = (count) => Array.from({ length: count }, (_, place) => place + 1);

/** @param {TableOptions} options */
export const playersIn = (options) => Math.min(MOST_PLAYERS, Number(options.players) || 1);

/**
 * In the words of `named_facts`, for pages that do not wait for the solver.
 * @param {TableOptions} options
 */
export function rulesInWords(options) {
  return Object.entries(options).flatMap(([name, value]) =>
    name === "players" ? [] : name.replaceAll("_", " ") + (value === true ? "" : ` ${value}`),
  );
}

/** @param {TableOptions} options */
export function tableInWords(options) {
  const players = playersIn(options);
  return [players === 1 ? "solo" : `${players} players`, ...rulesInWords(options)];
}

/**
 * The table that a link names. Any part that names none is told of, and left out.
 * @type {(query: string) => {options: TableOptions, seat: number}}
 */
export function linkedTable(query) {
  const named = new URLSearchParams(query);
  /** @type {TableOptions} */
  const found = { players: 1 };
  const seats = seatsUpTo(playersIn({ players: named.get("players") ?? 1 }));
  const all = [
    ...houseRules(),
    { name: "players", values: seatsUpTo(MOST_PLAYERS) },
    { name: "seat", values: seats },
  ];
  for (const [key, text] of named) {
    const values = /** @type {Choice[] | undefined} */ (
      all.find(({ name }) => name === key)?.values
    );
    const value = values?.find((it) => String(it) === text.toLowerCase());
    const part = `The link's "${shortened(`${key}=${text}`)}" is left out`;
    if (!values) notice(`${part}: there is no such house rule.`);
    else if (value === undefined) notice(`${part}: it takes ${choicesInWords(values)}.`);
    else if (value !== false) found[key] = value;
  }
  const { seat = 1, ...options } = found;
  return { options, seat: Number(seat) };
}

/** @param {Choice[]} values */
function choicesInWords(values) {
  return typeof values[0] === "number" ? `${values[0]} to ${values.at(-1)}` : values.join(", ");
}

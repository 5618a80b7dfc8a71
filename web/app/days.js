// The site's list of days, and each day's puzzles.

import { currentOf } from "./calendar.js";
import { state, update } from "./state.js";
import { today } from "./words.js";

const DAY_FORMAT = 2;

/** Fetch site.json. Says whether it has changed. */
export async function refreshSite() {
  const before = JSON.stringify(state.site);
  const found = await fetchJson("site.json");
  const [players, rules, ...options] = found.facts;
  update({ site: { ...found, facts: { players, rules, options } } });
  return before !== JSON.stringify(state.site);
}

export const siteToday = () => today(state.site.today === "utc");

export const currentDay = () => currentOf(Object.keys(state.site.days), siteToday());

/** @type {(day: string) => Promise<import("./jobs.d.ts").Day>} */
export async function fetchDay(day) {
  const found = await fetchJson(`days/${day}.json`);
  if (found.format !== DAY_FORMAT) throw new Error(`${day} was drawn by another release`);
  return found;
}

/** @param {string} name */
async function fetchJson(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  return response.json();
}

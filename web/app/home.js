// What the first page shows: the visitor's progress on every day, and the current day's puzzles.

import { inWords } from "./calendar.js";
import { currentDay, fetchDay, siteToday } from "./days.js";
import { showPage } from "./frame.js";
import { NO_PROGRESS } from "./progress.js";
import { state, update } from "./state.js";
import { load } from "./store.js";
import { listed } from "./words.js";

/** @param {Partial<import("./state.js").Home>} change */
export function updateHome(change) {
  update({ home: state.home && { ...state.home, ...change } });
}

/** @param {AbortSignal} signal */
export async function showHome(signal) {
  const { title, facts, series, days } = state.site;
  const [day, today] = [currentDay(), siteToday()];
  /** @param {string} on */
  const progressOn = (on) => ({
    deal: load(`${series.deal}:${on}`, NO_PROGRESS),
    endgame: load(`${series.endgame}:${on}`, NO_PROGRESS),
  });
  const played = Object.fromEntries(Object.keys(days).map((on) => [on, progressOn(on)]));
  showPage("home", title, [inWords(today), listed(facts).join(", ")]);
  update({ home: { today, day, month: (day ?? today).slice(0, 7), played } });
  const puzzles = day && (await fetchDay(day).catch(() => null));
  if (puzzles && !signal.aborted) updateHome({ puzzles });
}

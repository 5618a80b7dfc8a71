// What the first page shows: the visitor's progress on every day, and the current day's puzzles.

import { inWords } from "./calendar.js";
import { currentDay, fetchDay, siteToday } from "./days.js";
import { showPage } from "./frame.js";
import { NO_PROGRESS } from "./progress.js";
import { state, update } from "./state.js";
import { load, watchAll } from "./store.js";
import { listed } from "./words.js";

let comingDay = ""; // A refresh may come while its puzzles are still being fetched.

/** @param {Partial<import("./state.js").Home>} change */
export function updateHome(change) {
  update({ home: state.home && { ...state.home, ...change } });
}

/** @param {AbortSignal} signal */
export function showHome(signal) {
  showPage("home", state.site.title);
  update({ home: null });
  watchAll(refreshHome, signal);
  return refreshHome();
}

/** After the progress, the list of days or the date has changed. */
export async function refreshHome() {
  if (state.page !== "home") return;
  const { title, facts, series, days } = state.site;
  const [day, today] = [currentDay(), siteToday()];
  /** @param {string} on */
  const progressOn = (on) => ({
    deal: load(`${series.deal}:${on}`, NO_PROGRESS),
    endgame: load(`${series.endgame}:${on}`, NO_PROGRESS),
  });
  const played = Object.fromEntries(Object.keys(days).map((on) => [on, progressOn(on)]));
  const shown = state.home && state.home.day === day ? state.home : null;
  const home = { month: (day ?? today).slice(0, 7), ...shown, today, day, played };
  update({ title, facts: [inWords(today), listed(facts).join(", ")], home });
  if (!day || home.puzzles || comingDay === day) return;
  comingDay = day;
  const puzzles = await fetchDay(day).catch(() => null);
  comingDay = "";
  if (puzzles && state.home?.day === day) updateHome({ puzzles });
}

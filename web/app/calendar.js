// Days, months and streaks. A day is text such as 2027-01-31.

import { isLateWin } from "./progress.js";

/** @import { Progress } from "./progress.js" */
/** @import { Kind, Played } from "./state.js" */

/** @type {Kind[]} */
export const KINDS = ["deal", "endgame"];
const ENDS = ["gold", "silver", "bronze", "won", "lost"];

/** @type {(day: string, count: number) => string} */
export function daysAfter(day, count) {
  return new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10);
}

/**
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function inWords(day, parts = { weekday: "long", day: "numeric", month: "long" }) {
  return new Date(day).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

/**
 * Today, if it is published; else the latest day that has been; else the first to come.
 * @type {(days: string[], today: string) => string | undefined}
 */
export function currentOf(days, today) {
  const sorted = [...days].sort();
  return sorted.findLast((day) => day <= today) ?? sorted[0];
}

/** @type {(kind: Kind, day: string, today: string) => string} */
export const puzzleName = (kind, day, today) => `${day === today ? "Today's" : "Daily"} ${kind}`;

/** @param {string} month Such as 2027-01. */
export function daysOf(month) {
  const days = Array.from({ length: 31 }, (_, offset) => daysAfter(`${month}-01`, offset));
  return days.filter((day) => day.startsWith(month));
}

/**
 * The nearest months on either side that have any of `days`.
 * @type {(month: string, days: string[]) => {before?: string, after?: string}}
 */
export function neighboursOf(month, days) {
  const months = days.map((day) => day.slice(0, 7)).sort();
  return {
    before: months.findLast((other) => other < month),
    after: months.find((other) => other > month),
  };
}

/**
 * Its best end, or "started", or nothing.
 * @param {Progress} progress
 */
export function outcomeOf({ best, moves, wrong }) {
  if (ENDS.includes(best)) return best;
  return moves.length || wrong ? "started" : "";
}

/**
 * A streak counts the days so far with a win that is not late. Today can still add to it.
 * @type {(played: Played, today: string) => Record<"streak" | "best" | Kind, number>}
 */
export function tallyOf(played, today) {
  const days = Object.keys(played).sort();
  /** @type {Map<string, number>} The length of the streak that reaches each day. */
  const runs = new Map();
  for (const day of days) {
    const counts = (/** @type {Progress} */ it) => it.wonOn && !isLateWin(it, day);
    if (day > today || !Object.values(played[day]).some(counts)) continue;
    runs.set(day, (runs.get(daysAfter(day, -1)) ?? 0) + 1);
  }
  const wins = (/** @type {Kind} */ kind) => days.filter((day) => played[day][kind].wonOn).length;
  return {
    streak: runs.get(today) ?? runs.get(daysAfter(today, -1)) ?? 0,
    best: Math.max(0, ...runs.values()),
    deal: wins("deal"),
    endgame: wins("endgame"),
  };
}

/**
 * The first line of a daily puzzle's result.
 * @type {(title: string, kind: Kind) => string}
 */
export const dailyTitle = (title, kind) =>
  `${title}${/\bdaily\b/i.test(title) ? "" : " daily"} ${kind}`;

// The site's list of days, and each day's puzzles.

import { today } from "./words.js";

/**
 * @typedef {object} Site site.json
 * @property {string} title
 * @property {"local" | "utc"} today
 * @property {{deal: string, endgame: string}} series
 * @property {Record<string, string | number | boolean>} table
 * @property {string[]} facts
 * @property {Record<string, number[]>} days The difficulties of each day's deal and endgame.
 */

const KEPT_OFFLINE = 7; // Days on either side of today.

/** @type {Site} */
export let site = {
  title: document.title,
  today: "local",
  series: { deal: "", endgame: "" },
  table: { players: 1 },
  facts: [],
  days: {},
};

/** Says whether the list of days has changed. */
export async function refreshSite() {
  const before = JSON.stringify(site);
  site = await fetchJson("site.json");
  return before !== JSON.stringify(site);
}

export const siteToday = () => today(site.today === "utc");

/** Today, if it is published; else the latest day that has been; else the first to come. */
export function currentDay() {
  const days = Object.keys(site.days).sort();
  return days.findLast((day) => day <= siteToday()) ?? days[0];
}

/** @param {string} day */
export const fetchDay = (day) => fetchJson(`days/${day}.json`);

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

/** Install the service worker, and pass the days near today through it. */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  await workers.register("offline.js");
  if (!workers.controller) {
    await new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  }
  await refreshSite();
  const current = currentDay();
  for (let offset = -KEPT_OFFLINE; current && offset <= KEPT_OFFLINE; offset++) {
    const day = daysAfter(current, offset);
    if (day in site.days) await fetchDay(day);
  }
}

/** @param {string} name */
async function fetchJson(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  return response.json();
}

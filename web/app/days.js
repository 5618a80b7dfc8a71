// The site's list of days, and each day's puzzles. They come from the host while it gives sound
// ones in good time, and else from the copies that are kept for offline use.

import { daysCache } from "./cache_names.js";
import { currentOf, daysAfter } from "./calendar.js";
import { download, pause } from "./download.js";
import { state, update } from "./state.js";
import { today } from "./words.js";

/** @typedef {{name: string, isSound: (found: any) => unknown}} JsonFile */

const DAY_FORMAT = 2;
const PATIENCE_MILLISECONDS = 2500;
const NEAR_DAYS = 7; // On either side of today.
const MOST_OTHER_DAYS = 30;

/** @type {JsonFile} */
const LIST = {
  name: "site.json",
  isSound: ({ series, days, table, facts }) => series.deal && days && table && Array.isArray(facts),
};
/** @type {(day: string) => JsonFile} */
const dayFile = (day) => ({
  name: `days/${day}.json`,
  isSound: ({ format, deal, endgame }) => format === DAY_FORMAT && deal && endgame.date === day,
});

/** @type {Promise<void> | undefined} */
let listing;

/** Fetch the list of days. `state.listing` says how that went. */
export function refreshSite() {
  listing ??= fetchList().finally(() => {
    listing = undefined;
  });
  return listing;
}

async function fetchList() {
  update({ listing: "coming" });
  const found = await fromHost(LIST).catch(() => null);
  if (found) takeList(found);
  update({ listing: found ? "fresh" : "failed" });
}

/** Make do with the kept list, if that of `refreshSite` is slow or does not come. */
export async function awaitList() {
  await Promise.race([listing, pause(PATIENCE_MILLISECONDS)]);
  const found = !hasList() && (await fromCache(LIST));
  if (found && !hasList()) takeList(found);
}

export const hasList = () => Boolean(state.site.series.deal);

/** @param {any} found */
function takeList(found) {
  const [players, rules, ...options] = found.facts;
  update({ site: { ...found, facts: { players, rules, options } } });
}

export const siteToday = () => today(state.site.today === "utc");

export const currentDay = () => currentOf(Object.keys(state.site.days), siteToday());

/** @type {(day: string) => Promise<import("./jobs.d.ts").Day>} */
export async function fetchDay(day) {
  const fresh = fromHost(dayFile(day));
  const early = await Promise.race([fresh.catch(() => null), pause(PATIENCE_MILLISECONDS)]);
  return early ?? (await fromCache(dayFile(day))) ?? fresh;
}

/** Keep the days near today, and of the others the last to be opened. Says whether all are there. */
export async function keepNearDays() {
  const current = currentDay() ?? siteToday();
  const ahead = Array.from({ length: NEAR_DAYS + 1 }, (_, offset) => offset);
  const near = [...ahead, ...ahead.slice(1).map((offset) => -offset)]
    .map((offset) => daysAfter(current, offset))
    .filter((day) => day in state.site.days);
  const files = [LIST, ...near.map(dayFile)];
  const cache = await caches.open(daysCache());
  const others = (await cache.keys()).filter(
    (it) => !files.some((file) => it.url.endsWith(file.name)),
  );
  for (const request of others.slice(0, -MOST_OTHER_DAYS)) await cache.delete(request);
  let isWhole = true;
  for (const file of files) {
    if (await fromCache(file)) continue;
    try {
      await keepCopy(file, await soundAnswer(file));
    } catch {
      isWhole = false;
    }
  }
  return isWhole;
}

/** @param {JsonFile} file */
async function fromHost(file) {
  const response = await soundAnswer(file);
  // The page does not wait for this. One that is not served securely has no cache.
  keepCopy(file, response.clone()).catch(() => {});
  return response.json();
}

/** @param {JsonFile} file */
const soundAnswer = ({ name, isSound }) =>
  download(name, (it) => it.json().then(isSound), "no-cache");

/** @type {(file: JsonFile, response: Response) => Promise<void>} */
const keepCopy = async ({ name }, response) => (await caches.open(daysCache())).put(name, response);

/** @param {JsonFile} file */
async function fromCache({ name, isSound }) {
  try {
    const found = await (await caches.match(name, { cacheName: daysCache() }))?.json();
    return isSound(found) ? found : null;
  } catch {
    return null;
  }
}

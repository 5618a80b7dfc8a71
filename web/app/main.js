// The site's entry. Its pages are routes after the #, so that any static host serves them all.

import { showCompanion } from "./companion.js";
import {
  currentDay,
  fetchDay,
  inWords,
  keepOffline,
  refreshSite,
  site,
  siteToday,
} from "./days.js";
import { playDeal, seedRoute } from "./deal.js";
import { byId, notice } from "./dom.js";
import { playEndgame } from "./endgame.js";
import { engine, startEngine } from "./engine.js";
import { grade, houseRules, linkTo, offerHouseRules, showPage, tableOf } from "./frame.js";
import { showHome } from "./home.js";

const LONGEST_LINK = 20_000;
let visit = new AbortController();
let shownOn = "";
let shownList = "";

/** Show the page that the address names. */
async function route() {
  visit.abort();
  visit = new AbortController();
  shownOn = siteToday();
  shownList = JSON.stringify(site);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("dock").ariaBusy = "false";
  const [, page = "", day, query] = /^#\/?([^/?]*)\/?([^?]*)\??(.*)/s.exec(location.hash) ?? [];
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.id === `nav-${page || "home"}` ? "page" : null;
  }
  if (location.hash.length > LONGEST_LINK) await refuse("This link is too long.");
  else if (page === "deal" || page === "endgame") await showDaily(page, day || currentDay());
  else if (page === "seed" && query) showSeed(new URLSearchParams(query));
  else if (page === "seed") showSeedForm();
  else if (page === "companion") showCompanion(visit.signal);
  else if (page === "rules") showPage("rules", "The rules in brief", houseRules());
  else if (page) await refuse("This link names no page of the site.");
  else await showHome(visit.signal);
}

/** @param {string} why */
function refuse(why) {
  notice(why);
  return showHome(visit.signal);
}

/** @type {(kind: "deal" | "endgame", day?: string) => Promise<void>} */
async function showDaily(kind, day) {
  const { signal } = visit;
  if (day && !Object.hasOwn(site.days, day)) await refreshSite().catch(() => {});
  if (signal.aborted) return;
  if (!day || !Object.hasOwn(site.days, day))
    return refuse(`There is no ${kind} for that day here.`);
  const puzzle = (await fetchDay(day).catch(() => null))?.[kind];
  if (signal.aborted) return;
  if (!puzzle)
    return refuse(`The ${kind} of ${inWords(day)} could not be fetched. Are you offline?`);
  // With its date in the address, a reload after midnight stays with the game.
  history.replaceState(null, "", `#/${kind}/${day}`);
  const title = `${site.title} daily ${kind}`;
  const when = inWords(day, { day: "numeric", month: "short" });
  const heading = `${day === siteToday() ? "Today's" : "Daily"} ${kind}, ${when}`;
  showPage("game", heading, [grade(puzzle.difficulty), site.facts[0], ...houseRules()]);
  if (kind === "deal") {
    const names = { key: `${puzzle.series}:${day}`, name: `${title} ${day}`, route: `deal/${day}` };
    return playDeal({ deal: puzzle.game, daily: puzzle, ...names }, signal);
  }
  playEndgame(puzzle, {
    title,
    facts: site.facts,
    solution: true,
    utc: site.today === "utc",
    link: linkTo(`endgame/${day}`),
    signal,
    refute: (moves) => engine("refutation", { puzzle: puzzle.puzzle, moves }).catch(() => {}),
  });
}

/** @param {URLSearchParams} query */
function showSeed(query) {
  const { seed = "", moves = "", ...options } = Object.fromEntries(query);
  const table = Object.entries({ players: "1", ...options })
    .sort()
    .map(([key, text]) => [
      key,
      /^(true|false|-?(0|[1-9]\d{0,8}))$/.test(text) ? JSON.parse(text) : text,
    ]);
  const deal = { seed, ...Object.fromEntries(table) };
  const given = moves.split(";").filter((move) => move.trim());
  const target = seedRoute(deal);
  const shown = seed.replace(/[\p{C}\s]+/gu, " ");
  showPage("game", `Seed ${shown.length > 40 ? `${shown.slice(0, 40)}…` : shown}`);
  const names = { key: `${target}&${given}`, name: `${site.title}, seed ${shown}`, route: target };
  playDeal({ deal, given, ...names }, visit.signal);
}

function showSeedForm() {
  const form = /** @type {HTMLFormElement} */ (byId("seed-form"));
  showPage("seed", "Play any seed");
  offerHouseRules(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    const typed = String(new FormData(form).get("seed")).trim();
    const seed = typed || String(Math.floor(Math.random() * 1e6));
    location.hash = `/${seedRoute({ seed, ...tableOf(form) })}`;
  };
}

/** A page that stays open overnight, or comes back online, learns of the new day. */
async function catchUp() {
  if (document.hidden) return;
  const changed = await refreshSite().catch(() => false);
  // The list may also have been fetched anew for offline use, since the page was drawn.
  const isStale = shownList !== JSON.stringify(site) || shownOn !== siteToday();
  if (!byId("home").hidden && isStale) route();
  if (changed) keepOffline().catch(() => {});
}

const started = startEngine().catch(() => {});
await refreshSite().catch(() =>
  notice("The list of days could not be fetched.", () => location.reload()),
);
addEventListener("hashchange", async () => {
  // A notice belongs to its page, unless it offers a retry.
  for (const old of document.querySelectorAll("#notices p:not(:has(button + button))"))
    old.remove();
  await route();
  byId("title").focus({ preventScroll: true });
  scrollTo(0, 0);
});
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", catchUp);
setInterval(() => shownOn !== siteToday() && catchUp(), 60_000);
await route();
// After the solver, so that the service worker finds its files in the browser's cache.
await started;
keepOffline().then(
  () => document.body.setAttribute("data-offline", "ready"),
  () => document.body.setAttribute("data-offline", "unavailable"),
);

// The site's entry: it shows the page that the address names, and keeps up with the days.

import { showAnalysis } from "./analysis.js";
import { inWords, puzzleName } from "./calendar.js";
import { showCompanion } from "./companion.js";
import { currentDay, fetchDay, refreshSite, siteToday } from "./days.js";
import { playDeal } from "./deal.js";
import { playEndgame } from "./endgame.js";
import { endSearching, engine, startEngine } from "./engine.js";
import { showPage, updateForm } from "./frame.js";
import { showHome } from "./home.js";
import { linkedTable } from "./house_rules.js";
import { analysisRoute, linkTo, routeOf, seededGame, seedRoute } from "./links.js";
import { keepOffline } from "./offline_use.js";
import { leavePad } from "./pad.js";
import { mount } from "./render.js";
import { gameFile } from "./saving.js";
import { siteView } from "./site_view.js";
import { notice, state, update } from "./state.js";
import { listed, shortened } from "./words.js";

const LONGEST_LINK = 20_000;
let visit = new AbortController();
let shownOn = "";
let shownList = "";

async function route() {
  visit.abort();
  visit = new AbortController();
  shownOn = siteToday();
  shownList = JSON.stringify(state.site);
  const { page, day, query } = routeOf(location.hash);
  leavePad();
  if (page !== "analysis") endSearching();
  update({ nav: page || "home", dialog: "", busy: false });
  if (location.hash.length > LONGEST_LINK) await refuse("This link is too long.");
  else if (page === "deal" || page === "endgame") await showDaily(page, day || currentDay());
  else if (page === "seed" && new URLSearchParams(query).has("seed")) showSeed(query);
  else if (page === "seed") showSeedForm(query);
  else if (page === "companion") showCompanion(visit.signal, day, query);
  else if (page === "analysis") showAnalysis(visit.signal, day, query);
  else if (page === "rules") showPage("rules", "The rules in brief", state.site.facts.options);
  else if (page === "strategy") showPage("strategy", "How to win at Regicide");
  else if (page) await refuse("This link names no page of the site.");
  else await showHome(visit.signal);
}

/** @param {string} why */
function refuse(why) {
  notice(why);
  return showHome(visit.signal);
}

/** @type {(kind: import("./state.js").Kind, day?: string) => Promise<void>} */
async function showDaily(kind, day) {
  const { signal } = visit;
  if (day && !Object.hasOwn(state.site.days, day)) await refreshSite().catch(() => {});
  if (signal.aborted) return;
  const { site } = state;
  if (!day || !Object.hasOwn(site.days, day))
    return refuse(`There is no ${kind} for that day here.`);
  const puzzles = await fetchDay(day).catch(() => null);
  if (signal.aborted) return;
  if (!puzzles)
    return refuse(`The ${kind} of ${inWords(day)} could not be fetched. Are you offline?`);
  // With its date in the address, a reload after midnight stays with the game.
  history.replaceState(null, "", `#/${kind}/${day}`);
  const title = `${site.title} daily ${kind}`;
  const when = inWords(day, { day: "numeric", month: "short" });
  const heading = `${puzzleName(kind, day, siteToday())}, ${when}`;
  const { difficulty, series } = puzzles[kind];
  showPage("game", heading, [{ difficulty }, site.facts.players, ...site.facts.options]);
  const { deal: daily, endgame } = puzzles;
  if (kind === "deal") {
    const names = { key: `${series}:${day}`, name: `${title} ${day}`, route: `deal/${day}` };
    return playDeal({ deal: daily.game, daily, ...names }, signal);
  }
  playEndgame(endgame, {
    title,
    facts: listed(site.facts),
    solution: true,
    utc: site.today === "utc",
    link: linkTo(`endgame/${day}`),
    signal,
    refute: (moves) => engine("refutation", { goal: endgame.goal, moves }).catch(() => undefined),
    share: (moves, onHelp) => {
      const { game, turns, defeat } = endgame.goal;
      const file = gameFile({ ...game, moves });
      const route = analysisRoute(file, { task: { turns, defeat } });
      update({ options: { tools: [], sharing: { file, route, onHelp } } });
    },
  });
}

/** @param {string} query */
function showSeed(query) {
  const game = seededGame(query);
  const shown = game.deal.seed.replace(/[\p{C}\s]+/gu, " ");
  showPage("game", `Seed ${shortened(shown)}`);
  const name = `${state.site.title}, seed ${shown}`;
  playDeal({ ...game, name, route: seedRoute(game.deal) }, visit.signal);
}

/** @param {string} query */
function showSeedForm(query) {
  const submit = () => {
    const form = state.forms.seed;
    const seed = form.seed.trim() || String(Math.floor(Math.random() * 1e6));
    location.hash = `/${seedRoute({ seed, ...form.options })}`;
  };
  showPage("seed", "Play any seed");
  const { options } = query ? linkedTable(query) : state.forms.seed;
  const usual = { ...state.site.table, players: 1 };
  updateForm("seed", { submit, options: options.players ? options : usual });
}

/** A page that stays open overnight, or comes back online, learns of the new day. */
async function catchUp() {
  if (document.hidden) return;
  const changed = await refreshSite().catch(() => false);
  // The list may also have been fetched anew for offline use, since the page was drawn.
  const isStale = shownList !== JSON.stringify(state.site) || shownOn !== siteToday();
  if (state.page === "home" && isStale) route();
  if (changed || document.body.dataset.offline === "unavailable") prepareOffline();
}

function prepareOffline() {
  const mark = (/** @type {string} */ word) => () =>
    document.body.setAttribute("data-offline", word);
  keepOffline().then(mark("ready"), mark("unavailable"));
}

update({ site: { ...state.site, title: document.title } });
mount(siteView);
const started = startEngine().catch(() => {});
await refreshSite().catch(() =>
  notice("The list of days could not be fetched.", () => location.reload()),
);
addEventListener("hashchange", async () => {
  // A notice belongs to its page, unless it offers a retry.
  update({ notices: state.notices.filter(({ retry }) => retry) });
  await route();
  update({ focus: { on: "#title", show: "html" } });
});
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", catchUp);
setInterval(() => shownOn !== siteToday() && catchUp(), 60_000);
await route();
// After the solver, so that the service worker finds its files in the browser's cache.
await started;
prepareOffline();

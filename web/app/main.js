// The site's entry: it shows the page that the address names, and keeps up with the days.

import { showAnalysis } from "./analysis.js";
import { dailyTitle, inWords } from "./calendar.js";
import { showCompanion } from "./companion.js";
import { awaitList, currentDay, fetchDay, hasList, refreshSite, siteToday } from "./days.js";
import { playDeal } from "./deal.js";
import { playEndgame } from "./endgame.js";
import { endSearching, engine } from "./engine.js";
import { showPage, updateForm } from "./frame.js";
import { refreshHome, showHome } from "./home.js";
import { linkedTable } from "./house_rules.js";
import { offerInstalling } from "./installing.js";
import { analysisRoute, linkTo, routeOf, seededGame, seedRoute } from "./links.js";
import { onNewRelease, prepareOffline } from "./offline_use.js";
import { leavePad } from "./pad.js";
import { mount } from "./render.js";
import { followHistory } from "./replay.js";
import { gameFile } from "./saving.js";
import { siteView } from "./site_view.js";
import { hasFailed, onRecovery, retryEngine, startEngine } from "./solver_loading.js";
import { notice, reloadPage, state, update, withdrawNotice } from "./state.js";
import { capitalized, listed, shortened } from "./words.js";

const LONGEST_LINK = 20_000;
const BLINK_MILLISECONDS = 400;
const NO_LIST = "The list of days could not be fetched.";
let visit = new AbortController();
let checkedOn = "";
let isOutdated = false;

async function route() {
  visit.abort();
  visit = new AbortController();
  const { page, day, query } = routeOf(location.hash);
  leavePad();
  if (page !== "analysis") endSearching();
  update({ nav: page || "home", dialog: "", busy: false });
  if (location.hash.length > LONGEST_LINK) await refuse("This link is too long.");
  else if (page === "deal" || page === "endgame") await showDaily(page, day);
  else if (page === "seed" && new URLSearchParams(query).has("seed")) showSeed(query);
  else if (page === "seed") showSeedForm(query);
  else if (page === "companion") showCompanion(visit.signal, day, query);
  else if (page === "analysis") showAnalysis(visit.signal, day, query);
  else if (page === "rules") showPage("rules", "The rules in brief", state.site.facts.options);
  else if (page === "strategy") showPage("strategy", "How to win at Regicide");
  else if (page === "progress") showPage("progress", "Your progress");
  else if (page) await refuse("This link names no page of the site.");
  else await showHome(visit.signal);
}

/** @type {(why: string, retry?: () => void) => Promise<void>} */
function refuse(why, retry) {
  notice(why, retry);
  return showHome(visit.signal);
}

/** @type {(kind: import("./state.js").Kind, wanted: string) => Promise<void>} */
async function showDaily(kind, wanted) {
  const { signal } = visit;
  const slow = setTimeout(
    () => signal.aborted || showPage("", state.site.title),
    BLINK_MILLISECONDS,
  );
  update({ busy: true });
  if (!Object.hasOwn(state.site.days, wanted || siteToday())) await refreshSite();
  const { site, listing } = state;
  const day = wanted || currentDay() || "";
  const isListed = Object.hasOwn(site.days, day);
  const puzzles = isListed && (await fetchDay(day).catch(() => null));
  clearTimeout(slow);
  if (signal.aborted) return;
  update({ busy: false });
  if (!isListed && listing === "fresh") return refuse(`There is no ${kind} for that day here.`);
  if (!puzzles) {
    const which = isListed ? `The ${kind} of ${inWords(day)}` : `That ${kind}`;
    return refuse(`${which} could not be fetched. Are you offline?`, reloadPage);
  }
  // With its date in the address, a reload after midnight stays with the game.
  history.replaceState(history.state, "", `#/${kind}/${day}`);
  const title = dailyTitle(site.title, kind);
  const { difficulty, series } = puzzles[kind];
  const name = `${capitalized(kind)} of ${inWords(day, { day: "numeric", month: "short" })}`;
  showPage("game", name, [{ difficulty }, site.facts.players, ...site.facts.options]);
  update({ daily: { kind, day } });
  const { deal: daily, endgame } = puzzles;
  if (kind === "deal") {
    const names = { key: `${series}:${day}`, name: `${title} ${day}`, route: `deal/${day}` };
    return playDeal({ deal: daily.game, daily, day, ...names }, signal);
  }
  playEndgame(endgame, {
    title,
    facts: listed(site.facts),
    solution: true,
    utc: site.today === "utc",
    hasStreak: true,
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

async function refreshDays() {
  checkedOn = siteToday();
  await refreshSite();
  await awaitList();
  if (hasList()) withdrawNotice(NO_LIST);
  else notice(NO_LIST, reloadPage, true);
  await refreshHome();
}

/** A page that stays open overnight, or comes back online, learns of the new day. */
async function catchUp() {
  if (document.hidden) return;
  if (isOutdated && state.page === "home") return reloadPage();
  refreshHome();
  await refreshDays();
  prepareOffline();
}

update({ site: { ...state.site, title: document.title } });
mount(siteView);
offerInstalling();
startEngine().catch(() => {});
onRecovery(() => state.page !== "home" && state.daily?.kind !== "endgame" && route());
// The page goes on until the visitor turns to something else, unless it needs the new files now.
onNewRelease(() => {
  isOutdated = true;
  if (hasFailed()) reloadPage();
});
refreshDays();
await awaitList();
addEventListener("hashchange", async () => {
  if (isOutdated) return reloadPage();
  update({ notices: state.notices.filter(({ stays }) => stays) });
  await route();
  update({ focus: { on: "#title", show: "html" } });
  followHistory();
});
addEventListener("online", () => {
  retryEngine();
  catchUp();
});
document.addEventListener("visibilitychange", catchUp);
setInterval(() => {
  const isLacking = state.listing === "failed" && !Object.hasOwn(state.site.days, siteToday());
  if (checkedOn !== siteToday() || isLacking) catchUp();
}, 60_000);
prepareOffline();
await route();

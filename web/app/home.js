// The first page: today's two puzzles, the streak, and the calendar.

import { cardElement, cardsIn, drawFrame } from "./board.js";
import { currentDay, daysAfter, fetchDay, inWords, site, siteToday } from "./days.js";
import { byId, dim, make } from "./dom.js";
import { grade, showPage } from "./frame.js";
import { NO_PROGRESS } from "./progress.js";
import { load } from "./store.js";
import { capitalized } from "./words.js";

const KINDS = /** @type {const} */ (["deal", "endgame"]);
/** @type {Record<string, string>} */
const SIGNS = { gold: "G", silver: "S", bronze: "B", won: "✓", lost: "✗", started: "…" };

/** @type {(kind: "deal" | "endgame", day: string) => import("./progress.js").Progress} */
const progressOf = (kind, day) => load(`${site.series[kind]}:${day}`, NO_PROGRESS);

/** @type {(kind: "deal" | "endgame", day: string) => string} */
function outcomeOf(kind, day) {
  const { best, moves, wrong } = progressOf(kind, day);
  if (Object.hasOwn(SIGNS, best)) return best;
  return moves.length || wrong ? "started" : "";
}

/** @param {AbortSignal} signal */
export async function showHome(signal) {
  const day = currentDay();
  showPage("home", site.title, [inWords(siteToday()), site.facts.join(", ")]);
  byId("home-note").hidden = day === siteToday();
  byId("home-note").textContent = day
    ? `There are no puzzles for today here. These are for ${inWords(day)}.`
    : "No puzzles are here yet. You can still play any seed, or use the companion.";
  showTally();
  showMonth((day ?? siteToday()).slice(0, 7));
  const tiles = day ? KINDS.map((kind, index) => tile(kind, day, site.days[day][index])) : [];
  byId("tiles").replaceChildren(...tiles);
  const puzzles = day && (await fetchDay(day).catch(() => null));
  if (!puzzles || signal.aborted) return;
  const { deal, endgame } = puzzles;
  const par = `Par is ${deal.par} turns${deal.medal ? `, for ${deal.medal}` : ""}.`;
  fillTile(tiles[0], deal.hidden.frame, `Defeat all twelve royals. ${par}`);
  fillTile(tiles[1], endgame.nodes[0].frame, endgame.task);
}

/** @type {(kind: "deal" | "endgame", day: string, difficulty: number) => HTMLElement} */
function tile(kind, day, difficulty) {
  const outcome = outcomeOf(kind, day);
  const labels = { "": "Play", started: "Go on", lost: "Lost: try again", won: "Won ✓" };
  const label = labels[/** @type {""} */ (outcome)] ?? `Won with ${outcome} ✓`;
  const name = `${day === siteToday() ? "Today's" : "Daily"} ${kind}`;
  return make(
    "a",
    { className: "tile", href: `#/${kind}/${day}` },
    cardElement("?"),
    make("div", {}, make("h2", {}, name), grade(difficulty), make("p")),
    make("div", { className: "fan", ariaHidden: "true" }, cardElement("?")),
    make("span", { className: "button" }, label),
  );
}

/** @type {(tile: HTMLElement, frame: string, task: string) => void} */
function fillTile(tile, frame, task) {
  const board = make("div");
  drawFrame(board, frame);
  const hand = cardsIn(board, ".rg-turn");
  for (const [place, card] of hand.entries()) {
    card.style.setProperty("--place", String(place - (hand.length - 1) / 2));
  }
  tile.firstElementChild?.replaceWith(cardsIn(board, ".rg-foe")[0]);
  if (hand.length) tile.querySelector(".fan")?.replaceChildren(...hand);
  tile.querySelector("p")?.append(task);
}

function showTally() {
  const days = Object.keys(site.days).sort();
  const onTime = (/** @type {string} */ day) =>
    KINDS.some((kind) => progressOf(kind, day).wonOn === day);
  /** @type {Map<string, number>} The length of the streak that reaches each day. */
  const runs = new Map();
  for (const day of days.filter(onTime)) runs.set(day, (runs.get(daysAfter(day, -1)) ?? 0) + 1);
  const wins = (/** @type {"deal" | "endgame"} */ kind) =>
    days.filter((day) => progressOf(kind, day).wonOn).length;
  const counts = {
    "Day streak": runs.get(siteToday()) ?? runs.get(daysAfter(siteToday(), -1)) ?? 0,
    "Best streak": Math.max(0, ...runs.values()),
    "Deals won": wins("deal"),
    Endgames: wins("endgame"),
  };
  const entries = Object.entries(counts).map(([name, count]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, String(count))),
  );
  byId("tally").replaceChildren(...entries);
}

/** @param {string} month Such as 2027-01. */
function showMonth(month) {
  const first = `${month}-01`;
  const open = Object.keys(site.days).filter((day) => day <= currentDay());
  const cells = "Mon Tue Wed Thu Fri Sat Sun"
    .split(" ")
    .map((name) => make("small", { ariaHidden: "true" }, name));
  for (let day = first; day.startsWith(month); day = daysAfter(day, 1)) {
    const links = open.includes(day) ? KINDS.map((kind) => dayLink(kind, day)) : [];
    const number = make("span", {}, String(Number(day.slice(8))));
    const cell = make("div", { className: "day" }, number, ...links);
    cell.style.gridColumn = String(new Date(day).getUTCDay() || 7);
    if (day === siteToday()) cell.ariaCurrent = "date";
    cells.push(cell);
  }
  byId("calendar").replaceChildren(...cells);
  byId("month-name").textContent = inWords(first, { month: "long", year: "numeric" });
  const months = open.map((day) => day.slice(0, 7)).sort();
  const neighbours = {
    "month-before": months.findLast((other) => other < month),
    "month-after": months.find((other) => other > month),
  };
  for (const [id, other] of Object.entries(neighbours)) {
    dim(byId(id), !other);
    byId(id).onclick = () => other && showMonth(other);
  }
}

/** @type {(kind: "deal" | "endgame", day: string) => HTMLElement} */
function dayLink(kind, day) {
  const outcome = outcomeOf(kind, day);
  const difficulty = site.days[day][KINDS.indexOf(kind)];
  const text = `${kind[0].toUpperCase()} ${SIGNS[outcome] ?? `${difficulty}★`}`;
  const state = outcome || `difficulty ${difficulty} of 5`;
  const ariaLabel = `${text}: ${capitalized(kind)} of ${inWords(day)}, ${state}`;
  return make("a", { href: `#/${kind}/${day}`, className: `${kind} ${outcome}`, ariaLabel }, text);
}

// The first page: today's two puzzles, the streak, and the calendar.

import { cardView } from "./board_view.js";
import {
  daysOf,
  inWords,
  KINDS,
  neighboursOf,
  outcomeOf,
  puzzleName,
  tallyOf,
} from "./calendar.js";
import { updateHome } from "./home.js";
import { gradeView } from "./page_view.js";
import { h } from "./vdom.js";
import { capitalized, graded } from "./words.js";

/** @import { Home, Kind, Site } from "./state.js" */
/** @import { VNode } from "./vdom.js" */

/** @type {Record<string, string>} */
const SIGNS = { gold: "G", silver: "S", bronze: "B", won: "✓", lost: "✗", started: "…" };
/** @type {Record<string, string>} */
const CALLS = { "": "Play", started: "Go on", lost: "Lost: try again", won: "Won ✓" };
const WEEKDAYS = "Mon Tue Wed Thu Fri Sat Sun".split(" ");

/** @type {(home: Home, site: Site) => VNode} */
export function homeView(home, site) {
  const { day, today } = home;
  const note = day
    ? `There are no puzzles for today here. These are for ${inWords(day)}.`
    : "No puzzles are here yet. You can still play any seed, or use the companion.";
  const tally = tallyOf(home.played, today);
  const counts = Object.entries({
    "Day streak": tally.streak,
    "Best streak": tally.best,
    "Deals won": tally.deal,
    Endgames: tally.endgame,
  }).map(([name, count]) => h("div", {}, h("dt", {}, name), h("dd", {}, String(count))));
  return h(
    "section",
    { id: "home", class: "sheet page" },
    day !== today && h("p", { id: "home-note", class: "message" }, note),
    h("div", { id: "tiles" }, day && KINDS.map((kind) => tileView(home, site, kind, day))),
    h("dl", { id: "tally" }, counts),
    monthView(home, site),
    h("p", {}, h("a", { href: "#/strategy" }, "How to win: rules of thumb")),
    h(
      "p",
      { class: "aside" },
      ["Each day has a ", h("b", {}, "D"), "eal and an ", h("b", {}, "E"), "ndgame, "],
      "with up to 5★ of difficulty. ✓ is a win, G, S and B are gold, silver and bronze, " +
        "✗ is a loss, and … is a game under way. " +
        "The streak counts days on which you won one of that day's puzzles.",
    ),
  );
}

/** @type {(site: Site, kind: Kind, day: string) => number} */
const difficultyOf = (site, kind, day) => site.days[day]?.[KINDS.indexOf(kind)] ?? 0;

/** @type {(home: Home, site: Site, kind: Kind, day: string) => VNode} */
function tileView({ today, played, puzzles }, site, kind, day) {
  const outcome = outcomeOf(played[day][kind]);
  const start = kind === "deal" ? puzzles?.deal.hidden : puzzles?.endgame.nodes[0];
  const hand = start?.hand.length ? start.hand : [1];
  const fan = hand.map((card, place) =>
    cardView(card, "", { style: `--place:${place - (hand.length - 1) / 2}` }),
  );
  return h(
    "a",
    { class: "tile", href: `#/${kind}/${day}` },
    cardView(start?.diagram.enemy?.card ?? 1),
    h(
      "div",
      {},
      h("h2", {}, puzzleName(kind, day, today)),
      gradeView(difficultyOf(site, kind, day)),
      h("p", {}, puzzles?.[kind].task),
    ),
    h("div", { class: "fan", "aria-hidden": true }, fan),
    h("span", { class: "button" }, CALLS[outcome] ?? `Won with ${outcome} ✓`),
  );
}

/** @type {(home: Home, site: Site) => VNode[]} */
function monthView({ month, today, day: current = "", played }, site) {
  const open = Object.keys(played).filter((day) => day <= current);
  const cells = daysOf(month).map((day) => {
    const style = `grid-column:${new Date(day).getUTCDay() || 7}`;
    /** @param {Kind} kind */
    const link = (kind) =>
      dayLink(kind, day, outcomeOf(played[day][kind]), difficultyOf(site, kind, day));
    return h(
      "div",
      { class: "day", style, "aria-current": day === today ? "date" : undefined },
      h("span", {}, String(Number(day.slice(8)))),
      open.includes(day) && KINDS.map(link),
    );
  });
  const neighbours = neighboursOf(month, open);
  /** @type {(side: "before" | "after", arrow: string) => VNode} */
  const turner = (side, arrow) => {
    const other = neighbours[side];
    const onclick = () => other && updateHome({ month: other });
    const props = { "aria-label": `The month ${side}`, "aria-disabled": !other, onclick };
    return h("button", { id: `month-${side}`, ...props }, arrow);
  };
  const name = inWords(`${month}-01`, { month: "long", year: "numeric" });
  const weekdays = WEEKDAYS.map((weekday) => h("small", { "aria-hidden": true }, weekday));
  return [
    h(
      "div",
      { id: "calendar-head" },
      h("h2", { id: "month-name", "aria-live": "polite" }, name),
      turner("before", "←"),
      turner("after", "→"),
    ),
    h("div", { id: "calendar", class: "month" }, weekdays, cells),
  ];
}

/** @type {(kind: Kind, day: string, outcome: string, difficulty: number) => VNode} */
function dayLink(kind, day, outcome, difficulty) {
  const text = `${kind[0].toUpperCase()} ${SIGNS[outcome] ?? `${difficulty}★`}`;
  const label = `${text}: ${capitalized(kind)} of ${inWords(day)}, ${outcome || graded(difficulty)}`;
  return h(
    "a",
    { href: `#/${kind}/${day}`, class: `${kind} ${outcome}`, "aria-label": label },
    text,
  );
}

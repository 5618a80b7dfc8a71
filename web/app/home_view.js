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
import { lateness } from "./progress.js";
import { classes, h } from "./vdom.js";
import { capitalized, graded } from "./words.js";

/** @import { Progress } from "./progress.js" */
/** @import { Home, Kind, Site, State } from "./state.js" */
/** @import { VNode } from "./vdom.js" */

/** @type {Record<string, string>} */
const SIGNS = { gold: "G", silver: "S", bronze: "B", won: "✓", lost: "✗", started: "…" };
/** @type {Record<string, string>} */
const CALLS = { "": "Play", started: "Go on", lost: "Lost: try again", won: "Won ✓" };
const WEEKDAYS = "Mon Tue Wed Thu Fri Sat Sun".split(" ");

/** @type {Record<State["listing"], string>} */
const WITHOUT_TODAY = {
  coming: "Looking for today's puzzles…",
  fresh: "There are no puzzles for today here.",
  failed: "Today's puzzles could not be fetched.",
};
/** @type {Record<State["offline"], string>} */
const OFFLINE = {
  "": "Getting ready to work offline…",
  endgames: "The endgames work offline. The solver, which the rest needs, is not kept yet.",
  ready: "✓ Ready to work offline.",
  unavailable: "Not ready to work offline: some files could not be kept.",
  unsupported: "This browser cannot keep the site for offline use.",
};

/** @type {(home: Home, state: State) => VNode} */
export function homeView(home, { site, listing, offline }) {
  const { day, today } = home;
  const instead = day
    ? `These are for ${inWords(day)}.`
    : "You can still play any seed, or use the companion.";
  const note = `${WITHOUT_TODAY[listing]} ${instead}`;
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
    h(
      "p",
      { class: "aside" },
      ["Each day has a ", h("b", {}, "D"), "eal and an ", h("b", {}, "E"), "ndgame, "],
      "with up to 5★ of difficulty. ✓ is a win, G, S and B are gold, silver and bronze, " +
        "✗ is a loss, and … is a game under way. " +
        "The streak counts days with a win, of a puzzle that you began on or before its day. " +
        "A later one has a dashed outline.",
    ),
    h("p", {}, h("a", { href: "#/strategy" }, "How to win: rules of thumb")),
    h("p", {}, h("a", { id: "to-progress", href: "#/progress" }, "Keep or move your progress")),
    h("p", { id: "offline", class: "aside" }, OFFLINE[offline]),
  );
}

/** @type {(site: Site, kind: Kind, day: string) => number} */
const difficultyOf = (site, kind, day) => site.days[day]?.[KINDS.indexOf(kind)] ?? 0;

/** @type {(home: Home, site: Site, kind: Kind, day: string) => VNode} */
function tileView({ today, played, puzzles }, site, kind, day) {
  const outcome = outcomeOf(played[day][kind]);
  const late = lateness(played[day][kind], day);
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
    h("span", { class: "button" }, (CALLS[outcome] ?? `Won with ${outcome} ✓`) + late),
  );
}

/** @type {(home: Home, site: Site) => VNode[]} */
function monthView({ month, today, day: current = "", played }, site) {
  // A friend's link may have led to a day that has not come.
  const isBegun = (/** @type {string} */ day) => Object.values(played[day]).some(outcomeOf);
  const open = Object.keys(played).filter((day) => day <= current || isBegun(day));
  const cells = daysOf(month).map((day) => {
    const style = `grid-column:${new Date(day).getUTCDay() || 7}`;
    /** @param {Kind} kind */
    const link = (kind) => dayLink(kind, day, played[day][kind], difficultyOf(site, kind, day));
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

/** @type {(kind: Kind, day: string, progress: Progress, difficulty: number) => VNode} */
function dayLink(kind, day, progress, difficulty) {
  const [outcome, late] = [outcomeOf(progress), lateness(progress, day)];
  const text = `${kind[0].toUpperCase()} ${SIGNS[outcome] ?? `${difficulty}★`}`;
  const standing = (outcome || graded(difficulty)) + late;
  const label = `${text}: ${capitalized(kind)} of ${inWords(day)}, ${standing}`;
  const marks = classes(kind, outcome, late && "late");
  return h("a", { href: `#/${kind}/${day}`, class: marks, "aria-label": label }, text);
}

// A whole game from a seed: the daily deal, or any other. The visitor has seat 1.

import { siteToday } from "./days.js";
import { pause } from "./download.js";
import { oneAtATime, Refused } from "./engine.js";
import { habitAfter } from "./habits.js";
import { analysisRoute, linkTo, seedRoute } from "./links.js";
import { forcedMove, pickedMove } from "./picking.js";
import {
  countHint,
  countWhatIsSeen,
  helpTaken,
  lateness,
  NO_PROGRESS,
  recordEnd,
  study,
} from "./progress.js";
import { dropReplay, showReplay } from "./replay.js";
import { gameFile } from "./saving.js";
import { isLoaded } from "./solver_loading.js";
import { notice, state, update } from "./state.js";
import { load, save, watch } from "./store.js";
import { advise, mayRestart, say, showResult, showScene, trophyFor, wantsMotion } from "./table.js";
import { capitalized, counted, listed, stars, toMove } from "./words.js";

/** @import { DailyDeal, DealScene, Jobs } from "./jobs.d.ts" */

/**
 * @typedef {Jobs["prospect"]["answer"]} Prospect
 *
 * @typedef {object} Match
 * @property {import("./links.js").Deal} deal
 * @property {string} key Where its progress is saved.
 * @property {string} name The first line of a shared result.
 * @property {string} route
 * @property {DailyDeal} [daily]
 * @property {string} [day] A daily deal's.
 * @property {string[]} [given] Moves that a link has made already.
 */

const PARTNER_MILLISECONDS = 750;

/** @type {Record<Prospect, string | {warning: string}>} */
const PROSPECTS = {
  gold: "Gold is in reach",
  winnable: "It can still be won",
  unknown: "Too hard to tell whether it can be won",
  no_gold: { warning: "Gold has gone" },
  no_silver: { warning: "Gold and silver have gone" },
  unwinnable: { warning: "The game can no longer be won" },
};

/** @type {(match: Match, signal: AbortSignal) => void} */
export function playDeal({ deal, key, name, route, daily, day, given = [] }, signal) {
  const blank = { ...NO_PROGRESS, moves: given };
  const openedOn = siteToday();
  let progress = load(key, blank);
  /** @type {DealScene | undefined} */
  let scene;
  /** @type {Prospect | undefined} */
  let prospect;
  const { ask, run, runNext } = oneAtATime(signal, (message) => say(message, "wrong"));
  const game = () => ({ deal, moves: progress.moves, open: progress.open });
  const patiently = (/** @type {() => Promise<unknown>} */ work) => () =>
    run(() => {
      if (!isLoaded()) say("The solver is still loading. This happens as soon as it is here.");
      return work();
    });

  function keep() {
    progress.begunOn ||= openedOn;
    save(key, progress);
    offerOptions();
  }

  /**
   * Go to the position after `moves`, and let the partners play on from it.
   * @param {string[]} moves
   */
  async function goTo(moves) {
    const next = await ask("scene", { ...game(), moves });
    if (next.refused) {
      const source = given.length ? "The link has a bad move" : "The saved game is damaged";
      notice(`${source}. ${next.refused.text} The game goes on from just before it.`);
      progress.damaged ||= !given.length;
    }
    progress.moves = next.moves;
    progress.rewound = Math.max(progress.rewound, given.length - next.moves.length);
    if (next.status === "playing") countWhatIsSeen(progress);
    else {
      recordEnd(progress, next.status === "won" ? (next.medal ?? "won") : "lost", siteToday());
      if (progress.open) study(progress, "cards");
    }
    keep();
    const before = prospect;
    const warns = progress.warn && next.status === "playing";
    prospect = warns ? await ask("prospect", { deal, moves: next.moves }) : undefined;
    present(next, prospect !== before);
    if (next.status !== "playing" || next.seat === 1) return;
    const wait = pause(wantsMotion() ? PARTNER_MILLISECONDS : 0);
    const [{ move }] = await Promise.all([ask("hint", { ...game(), open: false }), wait]);
    await goTo([...next.moves, move]);
  }

  /** @type {(shown: DealScene, isNewProspect?: boolean) => void} */
  function present(shown, isNewProspect) {
    scene = shown;
    const mine = shown.status === "playing" && shown.seat === 1;
    const canUndo = shown.undo_to !== null && (mine || shown.status !== "playing");
    const undoTool = { id: "undo", label: "Undo", act: canUndo && patiently(undo), repeats: true };
    const hintTool = { id: "hint", label: "Hint", act: mine && patiently(hint), repeats: true };
    const move = (/** @type {string} */ made) => patiently(() => goTo([...shown.moves, made]))();
    showScene(shown, [undoTool, hintTool], mine ? move : null);
    const worded = prospect ? PROSPECTS[prospect] : "";
    const turns = counted(shown.turns, "turn") + (daily ? `, par ${daily.par}` : "");
    const first = daily ? { difficulty: daily.difficulty } : shown.facts.players;
    update({ facts: [first, turns, worded, ...shown.facts.options] });
    if (shown.status === "playing") {
      const news = shown.news.length ? shown.news : [daily?.task ?? "Defeat all 12 royals."];
      if (isNewProspect && typeof worded === "object") {
        say([`⚠ ${worded.warning}. Undo takes moves back.`, ...news].join("\n"), "wrong");
      } else say([...news, prompt(shown)].join(shown.players > 1 ? "\n" : " "), "log");
      return;
    }
    const won = shown.status === "won";
    const tools = [undoTool, { id: "review", label: "Review", act: patiently(review) }];
    if (daily) tools.push({ id: "par", label: "Par line", act: patiently(showPar) });
    showResult(result(shown), tools, won ? trophyFor(shown.medal) : undefined);
    const ending = won
      ? `${outcome(shown)}.`
      : `The game is lost. ${shown.why_lost} Undo, or start again under Options.`;
    say(`${shown.news.at(-1) ?? ""}\n${ending}`.trim(), won ? "right" : "wrong");
  }

  /** @param {DealScene} shown */
  function prompt(shown) {
    if (shown.seat !== 1) return `${toMove(shown)}…`;
    const forced = forcedMove(shown);
    if (forced) return forced;
    if (shown.owed) return `Now pay ${shown.owed}.`;
    return shown.players > 1 ? "Your turn." : "";
  }

  async function undo() {
    progress.undos++;
    await goTo(progress.moves.slice(0, scene?.undo_to ?? 0));
  }

  async function hint() {
    const mine = pickedMove(state.table) ?? null;
    const { move, cards, why, versus } = await ask("hint", { ...game(), versus: mine });
    countHint(progress, 1);
    keep();
    advise(cards, move);
    say(`${versus}\nHint: ${move}. ${why}`.trim(), "advice");
  }

  async function review() {
    say("The coach is going through your game…");
    const replay = await ask("review", game());
    const habit = await habitAfter(key, replay);
    studied("review");
    showReplay({ ...replay, habit }, "#review");
  }

  async function showPar() {
    const steps = await ask("replay", { deal, moves: daily?.line ?? [] });
    studied("solution");
    showReplay({ summary: "The solver's moves, found with every card in view.", steps }, "#par");
  }

  /** @param {"review" | "solution" | "analysis"} what */
  function studied(what) {
    study(progress, what);
    if (scene?.status !== "won" && scene?.status !== "lost") countWhatIsSeen(progress);
    keep();
    if (scene) present(scene);
  }

  /** @param {DealScene} shown */
  function outcome({ status, medal, turns, defeated }) {
    if (status === "lost") return `Lost, with ${defeated} of 12 royals defeated`;
    const par = daily ? ` (par ${daily.par}${daily.medal ? `, ${daily.medal}` : ""})` : "";
    return `Won${medal ? ` with ${medal}` : ""} in ${counted(turns, "turn")}${par}`;
  }

  /** @param {DealScene} shown */
  function result(shown) {
    const cards = progress.sawCards ? "cards open" : "Tavern hidden";
    const standing = progress.retries ? 0 : given.length - progress.rewound;
    const linked = standing > 0 ? `, from move ${standing + 1} of a link` : "";
    const late = day ? lateness(progress, day) : "";
    return [
      daily ? `${name} ${stars(daily.difficulty)}${late}` : name,
      capitalized([...listed(shown.facts), cards].join(", ")),
      outcome(shown),
      helpTaken(progress, counted(progress.undos, "undo")) + linked,
      linkTo(route),
    ].join("\n");
  }

  function offerOptions() {
    /** @type {(field: "open" | "warn", on: boolean) => void} */
    const onSwitch = (field, on) => {
      progress[field] = on;
      if (scene?.status === "playing") countWhatIsSeen(progress);
      keep();
      dropReplay();
      resume();
    };
    const restart = () => {
      if (scene?.status === "won" && !mayRestart()) return;
      runNext(async () => {
        dropReplay();
        if (progress.moves.length) progress.retries++;
        await goTo([]);
      });
    };
    const switches = { open: progress.open, warn: progress.warn };
    const links = { deal: linkTo(route), position: linkTo(seedRoute(deal, progress.moves)) };
    const file = gameFile({ ...deal, moves: progress.moves });
    const onHelp = () => studied("analysis");
    const sharing = { file, route: analysisRoute(file, { open: progress.open }), onHelp };
    const tools = [{ id: "restart-deal", label: "Start this deal again", act: restart }];
    update({ options: { deal: { switches, onSwitch, links }, tools, sharing } });
  }

  /** Show what is known without the solver, then what the solver says. */
  function resume() {
    offerOptions();
    if (daily && !progress.moves.length) {
      const isFirst = !scene;
      present(progress.open ? daily.open : daily.hidden);
      if (isFirst && !progress.warn) return;
    } else if (!scene) {
      if (daily) showScene(daily.hidden, []);
      say(progress.moves.length ? "Bringing back your game…" : "Dealing…");
    }
    runNext(() => goTo(progress.moves).catch(explain));
  }

  /** @param {unknown} error */
  function explain(error) {
    if (!(error instanceof Refused) || scene) throw error;
    update({ options: null, dialog: "" });
    say(`This link gives no deal. ${error.message}\nChoose one on the Seed page.`, "wrong");
  }

  const follow = () => {
    progress = load(key, blank);
    dropReplay();
    resume();
  };
  watch(key, follow, signal);
  resume();
}

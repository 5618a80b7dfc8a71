// A whole game from a seed: the daily deal, or any other. The visitor has seat 1.

import { siteToday } from "./days.js";
import { byId, make, notice, wantsMotion } from "./dom.js";
import { isLoaded, oneAtATime, Refusal } from "./engine.js";
import { grade, linkTo, offerOptions, optionsDialog, showFacts } from "./frame.js";
import { countHint, countWhatIsSeen, helpTaken, NO_PROGRESS, recordEnd } from "./progress.js";
import { showReplay } from "./replay.js";
import { load, save, watch } from "./store.js";
import { advise, clearTable, copied, say, showResult, showScene } from "./table.js";
import { capitalized, cardsOf, counted, stars } from "./words.js";

/**
 * @typedef {import("./table.js").Scene & {facts: string[], moves: string[], refused: string,
 *   undoTo: number | null, news: string[], turns: number, defeated: number, medal: string | null,
 *   whyLost: string}} DealScene As playing.py makes it.
 * @typedef {{difficulty: number, par: number, medal: string | null, line: string[],
 *   hidden: DealScene, open: DealScene}} Daily
 *
 * @typedef {object} Match
 * @property {Record<string, unknown>} deal The seed and the table.
 * @property {string} key Where its progress is saved.
 * @property {string} name The first line of a shared result.
 * @property {string} route
 * @property {Daily} [daily]
 * @property {string[]} [given] Moves that a link has made already.
 */

const PARTNER_MILLISECONDS = 750;

/** @param {Record<string, unknown>} deal */
export function seedRoute({ format, moves, ...deal }) {
  const pairs = Object.entries(deal).map(([key, value]) => [key, String(value)]);
  return `seed?${new URLSearchParams(pairs)}`;
}

/** @type {(match: Match, signal: AbortSignal) => void} */
export function playDeal({ deal, key, name, route, daily, given = [] }, signal) {
  const blank = { ...NO_PROGRESS, moves: given };
  let progress = load(key, blank);
  /** @type {DealScene | undefined} */
  let scene;
  let outlook = "";
  const { ask, run, runNext } = oneAtATime(signal, (message) => say(capitalized(message), "wrong"));
  const game = () => ({ deal, moves: progress.moves, open: progress.open });
  const keep = () => save(key, progress);
  const patiently = (/** @type {() => Promise<unknown>} */ work) => () =>
    run(() => {
      if (!isLoaded()) say("The solver is still loading. This happens as soon as it is here.");
      return work();
    });

  /**
   * Go to the position after `moves`, and let the partners play on from it.
   * @param {string[]} moves
   */
  async function goTo(moves) {
    const next = /** @type {DealScene} */ (await ask("scene", { ...game(), moves }));
    if (next.refused) {
      const source = given.length ? "The link has a bad move" : "The saved game is damaged";
      notice(`${source}: ${next.refused}. The game goes on from just before it.`);
      progress.damaged ||= !given.length;
    }
    progress.moves = next.moves;
    if (next.status === "playing") countWhatIsSeen(progress);
    else {
      recordEnd(progress, next.status === "won" ? (next.medal ?? "won") : "lost", siteToday());
    }
    keep();
    const before = outlook;
    const warns = progress.warn && next.status === "playing";
    outlook = warns ? await ask("outlook", { deal, moves: next.moves }) : "";
    present(next, outlook !== before && isBad(outlook));
    if (next.status !== "playing" || next.seat === 1) return;
    const pause = new Promise((done) => setTimeout(done, wantsMotion() ? PARTNER_MILLISECONDS : 0));
    const [{ move }] = await Promise.all([ask("hint", { ...game(), open: false }), pause]);
    await goTo([...next.moves, move]);
  }

  /** @type {(shown: DealScene, warning?: boolean) => void} */
  function present(shown, warning) {
    scene = shown;
    const mine = shown.status === "playing" && shown.seat === 1;
    const canUndo = shown.undoTo !== null && (mine || shown.status !== "playing");
    const undoTool = { id: "undo", label: "Undo", act: canUndo && patiently(undo), repeats: true };
    const hintTool = { id: "hint", label: "Hint", act: mine && patiently(hint), repeats: true };
    const move = (/** @type {string} */ made) => patiently(() => goTo([...shown.moves, made]))();
    showScene(shown, [undoTool, hintTool], mine ? move : undefined);
    showFacts([
      daily ? grade(daily.difficulty) : shown.facts[0],
      counted(shown.turns, "turn") + (daily ? `, par ${daily.par}` : ""),
      outlook && (isBad(outlook) ? make("strong", {}, outlook) : outlook),
      ...shown.facts.slice(2),
    ]);
    if (shown.status === "playing") {
      const lines = shown.news.length ? shown.news : [opening()];
      if (warning) say([`⚠ ${outlook}. Undo takes moves back.`, ...lines].join("\n"), "wrong");
      else {
        say([...lines, prompt(shown)].join(shown.players > 1 ? "\n" : " "), "log");
        byId("feedback").scrollTop = byId("feedback").scrollHeight;
      }
      return;
    }
    const won = shown.status === "won";
    const tools = [undoTool, { id: "review", label: "Review", act: patiently(review) }];
    if (daily) tools.push({ id: "par", label: "Par line", act: patiently(showPar) });
    const label = shown.medal ? `${capitalized(shown.medal)}!` : "Victory!";
    showResult(result(shown), tools, won ? { label, medal: shown.medal } : undefined);
    const ending = won
      ? `${outcome(shown)}.`
      : `The game is lost. ${shown.whyLost} Undo, or start again under Options.`;
    say(`${shown.news.at(-1) ?? ""}\n${ending}`.trim(), won ? "right" : "wrong");
  }

  function opening() {
    const par = daily
      ? ` Par is ${daily.par} turns${daily.medal ? `, for ${daily.medal}` : ""}.`
      : "";
    return `Defeat all twelve royals.${par}`;
  }

  /** @param {DealScene} shown */
  function prompt({ seat, owed, players }) {
    if (seat !== 1) return `Seat ${seat} is to ${owed ? `pay ${owed}` : "play"}…`;
    if (owed) return `Now pay ${owed}.`;
    return players > 1 ? "Your turn." : "";
  }

  async function undo() {
    progress.undos++;
    await goTo(progress.moves.slice(0, scene?.undoTo ?? 0));
  }

  async function hint() {
    const { move, why } = await ask("hint", game());
    countHint(progress, 1);
    keep();
    advise(cardsOf(move), move);
    say(`Hint: ${move}. ${why}`, "advice");
  }

  async function review() {
    say("The coach is going through your game…");
    const { summary, steps } = await ask("review", game());
    studied("review");
    showReplay(summary, steps, byId("game"));
  }

  async function showPar() {
    const steps = await ask("replay", { deal, moves: daily?.line });
    studied("solution");
    showReplay("The solver's line, found with every card in view.", steps, byId("game"));
  }

  /**
   * What is looked at after the end counts against the next ending, not against this one.
   * @param {"review" | "solution"} what
   */
  function studied(what) {
    progress.studied = [...new Set([...progress.studied, what])];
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
    const linked = given.length ? `, from move ${given.length + 1} of a link` : "";
    return [
      daily ? `${name} ${stars(daily.difficulty)}` : name,
      capitalized([...shown.facts, cards].join(", ")),
      outcome(shown),
      helpTaken(progress, counted(progress.undos, "undo")) + linked,
      linkTo(route),
    ].join("\n");
  }

  function fillOptions() {
    const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
    const switches = /** @type {const} */ ([
      ["show-cards", "open"],
      ["warn-me", "warn"],
    ]);
    for (const [id, field] of switches) {
      input(id).checked = progress[field];
      input(id).onchange = () => {
        progress[field] = input(id).checked;
        if (scene?.status === "playing") countWhatIsSeen(progress);
        keep();
        resume();
      };
    }
    byId("restart-deal").onclick = () => {
      optionsDialog.close();
      runNext(async () => {
        if (progress.moves.length) progress.retries++;
        await goTo([]);
      });
    };
    const moves = () => new URLSearchParams({ moves: progress.moves.join(";") });
    /** @type {[string, string, () => string][]} */
    const links = [
      ["copy-deal", "Copy the link", () => route],
      ["copy-position", "Copy a link with my moves", () => `${seedRoute(deal)}&${moves()}`],
    ];
    input("deal-link").value = linkTo(route);
    for (const [id, label, target] of links) {
      byId(id).textContent = label;
      byId(id).onclick = async () => {
        input("deal-link").value = linkTo(target());
        byId(id).textContent = (await copied(input("deal-link"))) ? "Copied" : "Copy it above";
      };
    }
  }

  /** Draw what is known without the solver, then what the solver says. */
  function resume() {
    if (daily && !progress.moves.length) {
      const isFirst = !scene;
      present(progress.open ? daily.open : daily.hidden);
      if (isFirst && !progress.warn) return;
    } else if (!scene) {
      if (daily) showScene(daily.hidden, []);
      else clearTable();
      say(progress.moves.length ? "Bringing back your game…" : "Dealing…");
    }
    runNext(() => goTo(progress.moves).catch(explain));
  }

  /** @param {unknown} error */
  function explain(error) {
    if (!(error instanceof Refusal) || scene) throw error;
    byId("open-options").hidden = true;
    say(`This link gives no deal: ${error.message}.\nChoose one on the Seed page.`, "wrong");
  }

  const follow = () => {
    progress = load(key, blank);
    resume();
  };
  offerOptions("deal", "Options", fillOptions);
  watch(key, follow, signal);
  resume();
}

/** @param {string} outlook */
const isBad = (outlook) => /gone$|no longer/.test(outlook);

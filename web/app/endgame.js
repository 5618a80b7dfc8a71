// Playing an endgame. A node is a position from which it can still be solved, and `holds` has the
// moves that keep it so. The engine worked them all out, so no solver is needed here.

import { forcedMove } from "./picking.js";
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
import { load, save, watch } from "./store.js";
import {
  advise,
  mayRestart,
  say,
  showDiagram,
  showNote,
  showResult,
  showScene,
  showTools,
  wantsMotion,
} from "./table.js";
import { capitalized, counted, stars, today } from "./words.js";

/** @import { Endgame, EndgameNode, LegalMove, Refutation, ReplayStep } from "./jobs.d.ts" */

/**
 * @typedef {object} Setting
 * @property {string} title
 * @property {string[]} facts
 * @property {boolean} solution Whether the solution is offered.
 * @property {boolean} [utc]
 * @property {boolean} [hasStreak] If so, a result says when it is too late to count.
 * @property {string} [link]
 * @property {AbortSignal} [signal] Aborted when the visitor leaves the puzzle.
 * @property {(moves: string[]) => Promise<Refutation | undefined>} [refute]
 * @property {(moves: string[], onHelp: () => void) => void} [share] Told of each new position.
 */

const MARKS = { right: "✓", wrong: "✗", hint: "?", retry: "↺" };
const STEP_MILLISECONDS = 1100;

/** @type {(node: EndgameNode, move: string) => LegalMove} */
const legalIn = (node, move) =>
  /** @type {LegalMove} */ (node.legal.find((legal) => legal.move === move));

/** @type {(endgame: Endgame, setting: Setting) => void} */
export function playEndgame(endgame, setting) {
  const key = `${endgame.series}:${endgame.date}`;
  let progress = load(key, NO_PROGRESS);
  let node = endgame.nodes[0];
  let showing = 0; // Changes with what is shown, so that late answers and timers can tell.

  const openedOn = today(setting.utc);
  const isStill = (/** @type {number} */ shown) => shown === showing && !setting.signal?.aborted;
  const restartTool = () => ({
    id: "restart",
    label: "Restart",
    act: progress.moves.length > 0 && retry,
  });
  const hintTool = { id: "hint", label: "Hint", act: hint };

  function keep() {
    progress.begunOn ||= openedOn;
    save(key, progress);
  }

  /** @param {"solution" | "analysis"} what */
  function studied(what) {
    study(progress, what);
    if (node.status !== "won") countWhatIsSeen(progress);
    keep();
  }

  function resume() {
    node = endgame.nodes[0];
    const made = progress.moves;
    progress.moves = [];
    for (const move of made) {
      if (!Object.hasOwn(node.holds, move)) break;
      progress.moves.push(move);
      node = endgame.nodes[node.holds[move].to];
    }
    present(endgame.task);
  }

  /** @type {(news: string, kind?: "right") => void} */
  function present(news, kind) {
    showing++;
    setting.share?.(progress.moves, () => studied("analysis"));
    if (node.status === "won") {
      const reveal = { id: "reveal", label: "Answer", act: () => showSolution("#reveal") };
      const label = "Solved!";
      showScene(node, []);
      showResult(result(), [restartTool(), ...(setting.solution ? [reveal] : [])], { label });
      say(`${label} ${lesson()}`, "right");
      return;
    }
    showScene(node, [restartTool(), hintTool], attempt);
    const seat = node.players > 1 ? `Seat ${node.seat}: ` : "";
    const task = node.owed ? `pay ${node.owed}` : "make a play";
    const prompt = capitalized(seat + (forcedMove(node) || `${task}.`));
    const left = ` ${node.enemies} to defeat, ${counted(node.turns, "turn")} left.`;
    say(`${news} ${prompt}${progress.moves.length ? left : ""}`, kind);
  }

  /** @param {string} move */
  function attempt(move) {
    const held = node.holds[move];
    progress.marks += held ? MARKS.right : MARKS.wrong;
    if (held) {
      progress.moves.push(move);
      node = endgame.nodes[held.to];
      if (node.status === "won") recordEnd(progress, "won", today(setting.utc));
      present(`${MARKS.right} ${capitalized(move)}: ${held.says}.`, "right");
    } else {
      progress.wrong++;
      showFailing(legalIn(node, move));
    }
    keep();
  }

  /** @param {LegalMove} wrong */
  async function showFailing(wrong) {
    const { move, kind, preview } = wrong;
    const shown = ++showing;
    const cause = spendsTheWin(wrong) ? ": it gives up a card that the win needs" : "";
    const heading = `${MARKS.wrong} ${capitalized(move)} fails${cause}.`;
    const left = node.turns - Number(kind === "play" || kind === "yield");
    const late = left ? `nothing wins in the ${counted(left, "turn")} left` : "no turn is left";
    const { tempting } = endgame;
    const isTempting = tempting?.move === move && `${tempting.after}` === `${progress.moves}`;
    const why = isTempting ? tempting.why : `After it, ${late}.`;
    const again = { id: "again", label: "Try again", main: true, act: () => present(endgame.task) };
    const stepper = (/** @type {(by: number) => void} */ step, at = 0, last = 0) => [
      { id: "earlier", label: "Back", act: at > 0 && (() => step(-1)), repeats: true },
      { id: "later", label: "Next", act: at < last && (() => step(1)), repeats: true },
    ];
    showDiagram(node.diagram);
    showTools(setting.refute ? [...stepper(() => {}), again] : [again]);
    say([heading, preview, why].filter(Boolean).join(" "), "wrong");
    const refutation = await setting.refute?.([...progress.moves, move]);
    if (!refutation || !isStill(shown)) return;
    const { reason, steps } = refutation;
    say(`${heading} ${reason}`, "wrong");
    let timer = 0;
    /** @type {(at: number, running: boolean) => void} */
    const showAt = (at, running) => {
      clearTimeout(timer);
      if (!isStill(shown)) return;
      showDiagram(steps[at].diagram);
      showNote(`${at + 1} of ${steps.length}. ${steps[at].says}`);
      showTools([...stepper((by) => showAt(at + by, false), at, steps.length - 1), again]);
      if (running && at + 1 < steps.length) {
        timer = window.setTimeout(() => showAt(at + 1, true), STEP_MILLISECONDS);
      }
    };
    showAt(0, wantsMotion());
  }

  /** The first names a card, and the second the move. The button then offers the whole solution. */
  function hint() {
    const { move, cards } = legalIn(node, Object.keys(node.holds)[0]);
    if (countHint(progress, cards.length ? 2 : 1)) progress.marks += MARKS.hint;
    keep();
    if (cards.length && progress.hintsThere === 1) {
      advise(cards.slice(0, 1));
      return say(`Hint: use ${cards[0]}. Ask again for the whole move.`, "advice");
    }
    const answer = { id: "hint", label: "Answer", act: () => showSolution("#hint") };
    showScene(node, [restartTool(), setting.solution ? answer : hintTool], attempt);
    advise(cards, move);
    say(`Hint: ${move}.`, "advice");
  }

  function retry() {
    if (node.status === "won" && !mayRestart()) return;
    countWhatIsSeen(progress);
    progress.retries++;
    progress.marks += MARKS.retry;
    progress.moves = [];
    keep();
    resume();
  }

  /** @param {string} button */
  function showSolution(button) {
    studied("solution");
    showReplay({ summary: lesson(), steps: solution(endgame.nodes[0]) }, button);
  }

  function lesson() {
    const themes = endgame.themes.length ? `Themes: ${endgame.themes.join(", ")}.` : "";
    return `${endgame.idea || themes} ${endgame.tempting?.why ?? ""}`.trim();
  }

  /**
   * Whether a payment gives up a card that the rest of the solution plays.
   * @param {LegalMove} wrong
   */
  function spendsTheWin({ kind, cards }) {
    const played = solution(node).flatMap(({ made }) => (made?.kind === "play" ? made.cards : []));
    return kind === "pay" && cards.some((card) => played.includes(card));
  }

  /** @type {(from: EndgameNode) => ReplayStep[]} */
  function solution(from) {
    const { diagram } = from;
    if (from.status === "won") return [{ diagram }];
    const [[move, { to, says }]] = Object.entries(from.holds);
    const step = { diagram, made: legalIn(from, move), says: `${says}.` };
    return [step, ...solution(endgame.nodes[to])];
  }

  function result() {
    const late = setting.hasStreak ? lateness(progress, endgame.date) : "";
    const lines = [
      `${setting.title} ${endgame.date} ${stars(endgame.difficulty)}${late}`,
      capitalized(setting.facts.join(", ")),
      `Solved with ${helpTaken(progress, counted(progress.wrong, "wrong move"))}`,
      progress.marks,
      setting.link,
    ];
    return lines.filter(Boolean).join("\n");
  }

  const follow = () => {
    progress = load(key, NO_PROGRESS);
    dropReplay();
    resume();
  };
  watch(key, follow, setting.signal);
  resume();
}

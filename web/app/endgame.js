// Playing an endgame. A node is a position from which it can still be solved, and `holds` has the
// moves that keep it so. The engine worked them all out, so no solver is needed here.

import { byId, wantsMotion } from "./dom.js";
import { countHint, helpTaken, NO_PROGRESS, recordEnd } from "./progress.js";
import { showReplay } from "./replay.js";
import { load, save, watch } from "./store.js";
import { advise, say, showFrame, showNote, showResult, showScene, showTools } from "./table.js";
import { capitalized, cardsOf, counted, stars, today } from "./words.js";

/**
 * @typedef {import("./table.js").Scene & {turns: number, enemies: number, holds: Record<string, {to: number, says: string}>}} EndgameNode
 * @typedef {{date: string, series: string, difficulty: number, themes: string[], task: string, idea: string,
 *   tempting: {after: string[], move: string, why: string} | null, nodes: EndgameNode[]}} Endgame
 * @typedef {{reason: string, steps: {frame: string, says: string}[]}} Refutation
 *
 * @typedef {object} Setting
 * @property {string} title
 * @property {string[]} facts
 * @property {boolean} solution Whether the solution is offered.
 * @property {boolean} [utc]
 * @property {string} [link]
 * @property {AbortSignal} [signal] Aborted when the visitor leaves the puzzle.
 * @property {(moves: string[]) => Promise<Refutation | undefined>} [refute]
 */

const MARKS = { right: "✓", wrong: "✗", hint: "?", retry: "↺" };
const STEP_MILLISECONDS = 1100;

/** @type {(endgame: Endgame, setting: Setting) => void} */
export function playEndgame(endgame, setting) {
  const key = `${endgame.series}:${endgame.date}`;
  let progress = load(key, NO_PROGRESS);
  let node = endgame.nodes[0];
  let showing = 0; // Changes with what is shown, so that late answers and timers can tell.

  const keep = () => save(key, progress);
  const isStill = (/** @type {number} */ shown) => shown === showing && !setting.signal?.aborted;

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
    const restart = { id: "restart", label: "Restart", act: progress.moves.length > 0 && retry };
    const reveal = setting.solution ? [{ id: "reveal", label: "Answer", act: showSolution }] : [];
    if (node.status === "won") {
      showScene(node, []);
      const label = "Solved!";
      showResult(result(), [restart, ...reveal], { label });
      say(`${label} ${lesson()}`, "right");
      return;
    }
    showScene(node, [restart, { id: "hint", label: "Hint", act: hint }], attempt);
    const seat = node.players > 1 ? `Seat ${node.seat}: ` : "";
    const task = node.owed ? `pay ${node.owed}` : "make a play";
    const left = ` ${node.enemies} to defeat, ${counted(node.turns, "turn")} left.`;
    say(`${news} ${capitalized(seat + task)}.${progress.moves.length ? left : ""}`, kind);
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
      showFailing(move);
    }
    keep();
  }

  /** @param {string} move */
  async function showFailing(move) {
    const shown = ++showing;
    const heading = `${MARKS.wrong} ${capitalized(move)} fails${spendsTheWin(move) ? ": it gives up a card that the win needs" : ""}.`;
    const left = node.turns - Number(/^(play|yield)/.test(move));
    const late = left ? `nothing wins in the ${counted(left, "turn")} left` : "no turn is left";
    const { tempting } = endgame;
    const isTempting = tempting?.move === move && `${tempting.after}` === `${progress.moves}`;
    const why = isTempting ? tempting.why : `After it, ${late}.`;
    const again = { id: "again", label: "Try again", main: true, act: () => present(endgame.task) };
    const stepper = (/** @type {(by: number) => void} */ step, at = 0, last = 0) => [
      { id: "earlier", label: "Back", act: at > 0 && (() => step(-1)), repeats: true },
      { id: "later", label: "Next", act: at < last && (() => step(1)), repeats: true },
    ];
    showFrame(node.frame);
    showNote("");
    showTools(setting.refute ? [...stepper(() => {}), again] : [again]);
    say([heading, node.legal[move], why].filter(Boolean).join(" "), "wrong");
    const refutation = await setting.refute?.([...progress.moves, move]);
    if (!refutation || !isStill(shown)) return;
    const { reason, steps } = refutation;
    say(`${heading} ${reason}`, "wrong");
    let timer = 0;
    /** @type {(at: number, running: boolean) => void} */
    const showAt = (at, running) => {
      clearTimeout(timer);
      if (!isStill(shown)) return;
      showFrame(steps[at].frame);
      showNote(`${at + 1} of ${steps.length}. ${steps[at].says}`);
      showTools([...stepper((by) => showAt(at + by, false), at, steps.length - 1), again]);
      if (running && at + 1 < steps.length) {
        timer = window.setTimeout(() => showAt(at + 1, true), STEP_MILLISECONDS);
      }
    };
    showAt(0, wantsMotion());
  }

  /** The first names a card, the second the move, and the third offers the whole solution. */
  function hint() {
    const [move] = Object.keys(node.holds);
    const cards = cardsOf(move);
    const isNew = countHint(progress, cards.length ? 2 : 1);
    if (isNew) progress.marks += MARKS.hint;
    keep();
    if (!isNew && setting.solution && byId("hint").textContent !== "Hint") return showSolution();
    if (cards.length && progress.hintsThere === 1) {
      advise(cards.slice(0, 1));
      return say(`Hint: use ${cards[0]}. Ask again for the whole move.`, "advice");
    }
    advise(cards, move);
    say(`Hint: ${move}.`, "advice");
    if (setting.solution) byId("hint").textContent = "Answer";
  }

  function retry() {
    progress.retries++;
    progress.marks += MARKS.retry;
    progress.moves = [];
    keep();
    resume();
  }

  function showSolution() {
    // Seen after solving, it only bears on a later try, which counts as a retry.
    progress.sawSolution ||= node.status !== "won";
    keep();
    showReplay(lesson(), solution(endgame.nodes[0]), byId("game"));
  }

  function lesson() {
    const themes = endgame.themes.length ? `Themes: ${endgame.themes.join(", ")}.` : "";
    return `${endgame.idea || themes} ${endgame.tempting?.why ?? ""}`.trim();
  }

  /**
   * Whether a payment gives up a card that the rest of the solution plays.
   * @param {string} move
   */
  function spendsTheWin(move) {
    const played = solution(node).flatMap(({ move = "" }) =>
      /^play/.test(move) ? cardsOf(move) : [],
    );
    return move.startsWith("pay") && cardsOf(move).some((card) => played.includes(card));
  }

  /**
   * @param {EndgameNode} from
   * @returns {import("./replay.js").Step[]}
   */
  function solution(from) {
    if (from.status === "won") return [{ frame: from.frame }];
    const [[move, { to, says }]] = Object.entries(from.holds);
    return [{ frame: from.frame, move, says: `${says}.` }, ...solution(endgame.nodes[to])];
  }

  function result() {
    const lines = [
      `${setting.title} ${endgame.date} ${stars(endgame.difficulty)}`,
      capitalized(setting.facts.join(", ")),
      `Solved with ${helpTaken(progress, counted(progress.wrong, "wrong move"))}`,
      progress.marks,
      setting.link,
    ];
    return lines.filter(Boolean).join("\n");
  }

  const follow = () => {
    progress = load(key, NO_PROGRESS);
    resume();
  };
  watch(key, follow, setting.signal);
  resume();
}

// The analysis board: a game to step through, other moves to try, and a value for each.
// Its address holds all of that, so a reload keeps it and a link shares it.

import { saveSetup } from "./editor.js";
import { oneAtATime, Refused } from "./engine.js";
import { analysisRoute } from "./links.js";
import { askFor, newDraft } from "./pad.js";
import { notice, state, update } from "./state.js";
import { save } from "./store.js";
import { toggled } from "./table.js";
import { seekBestLine, valuer } from "./valuing.js";
import { bareMove, shortened } from "./words.js";

/** @import { Board, Draft, Opened } from "./jobs.d.ts" */
/** @import { Outlook } from "./links.js" */
/** @import { Solving } from "./state.js" */
/** @typedef {Solving & {from: string[], stop: AbortController}} Search */

export const LAST_BOARD_KEY = "analysis";

/** @type {(start: string, moves: string[]) => string} */
const fileOf = (start, moves) => start + moves.map((move) => `${move}\n`).join("");

/** @type {(one: string[], other: string[]) => number} */
function movesInCommon(one, other) {
  const parting = one.findIndex((move, place) => move !== other[place]);
  return parting < 0 ? one.length : parting;
}

/** @type {(opened: Opened, outlook: Outlook, signal: AbortSignal) => Promise<void>} */
export async function runBoard({ start, moves: own }, outlook, signal) {
  const { task } = outlook;
  const hasTask = task.turns !== null || task.defeat !== null;
  let { line = own, at = line.length } = outlook;
  let open = hasTask || (outlook.open ?? true);
  /** @type {Board | undefined} */
  let board;
  let isShownOpen = open;
  /** @type {string[]} */
  let picked = [];
  let showsAll = false;
  /** @type {Search | null} */
  let solving = null;
  const { ask, runNext } = oneAtATime(signal, notice);
  const searchFailed = (/** @type {unknown} */ error) =>
    error instanceof Refused && notice(error.message);
  const valuesAt = valuer(draw, searchFailed, signal);
  signal.addEventListener("abort", () => solving?.stop.abort());

  async function refresh() {
    const asked = { start, moves: line, at, open, task };
    const found = await ask("board", asked);
    if (asked.moves !== line || asked.at !== at || asked.open !== open) return;
    if (found.refused)
      notice(`Move ${found.line.length + 1} of the line is left out. ${found.refused.text}`);
    [board, line, at, picked, showsAll] = [found, found.line, found.at, [], false];
    isShownOpen = open && found.is_known;
    const isOwn = `${line}` === `${own}`;
    const route = analysisRoute(fileOf(start, own), {
      line: isOwn ? undefined : line,
      at,
      open,
      task,
    });
    save(LAST_BOARD_KEY, { query: route.slice(route.indexOf("?") + 1) });
    try {
      history.replaceState(null, "", `#/${route}`);
    } catch {
      // Safari allows only so many of these a minute, and the next one catches up.
    }
    const file = fileOf(start, line);
    const { title, facts } = found;
    const edit = () => {
      saveSetup("analysis", found.setup);
      location.assign("#/analysis/edit");
    };
    const tools = [
      { id: "edit-position", label: "Edit this position", act: edit },
      {
        id: "open-game",
        label: "Open another game",
        act: () => location.assign("#/analysis/open"),
      },
    ];
    update({
      facts: [shortened(title), facts.players, ...facts.options],
      options: { tools, sharing: { file, route, isHere: true } },
    });
    draw();
  }

  /** @type {(moves: string[], to: number) => void} */
  function go(moves, to) {
    [line, at] = [moves, Math.max(0, Math.min(moves.length, to))];
    solving?.stop.abort();
    runNext(refresh);
  }

  /** @param {string} move */
  function tryOut(move) {
    if (!board) return;
    const tried = [...board.line.slice(0, board.at), move];
    const along = [board.line, own].find((it) => movesInCommon(tried, it) === tried.length);
    go(along ?? tried, board.at + 1);
  }

  /** @param {string} move At a real table, the visitor says what it turns over. */
  function play(move) {
    const next = board?.line[board.at] ?? "";
    if (board?.is_known) tryOut(move);
    else if (move && bareMove(next) === move) tryOut(next);
    else pursue(newDraft("move", 0, move));
  }

  /** @param {Draft} draft */
  function pursue(draft) {
    runNext(async () => {
      const moves = board?.line.slice(0, board.at) ?? [];
      const { question, move } = await ask("tried", { start, moves, draft });
      const keep = (/** @type {Draft} */ tapped, isDue = false) => isDue && pursue(tapped);
      if (question) askFor(question, draft, { keep, onCancel: () => {} });
      else tryOut(move);
    });
  }

  /** @param {Board} shown */
  function spotOf({ line: moves, at: count, legal }) {
    return {
      start,
      moves: moves.slice(0, count),
      task,
      open: isShownOpen,
      legal: legal.map(({ move }) => move),
    };
  }

  async function solve() {
    if (!board) return;
    if (solving?.isRunning) return solving.stop.abort();
    const spot = spotOf(board);
    const stop = new AbortController();
    /** @type {Search} */
    const now = { from: spot.moves, stop, isRunning: true, wasStopped: false, best: null };
    solving = now;
    draw();
    /** @param {Solving["best"]} best */
    const found = (best) => {
      now.best = best;
      draw();
    };
    await seekBestLine(spot, found, stop.signal).catch(searchFailed);
    Object.assign(now, { isRunning: false, wasStopped: stop.signal.aborted });
    if (!signal.aborted) draw();
  }

  function draw() {
    if (!board || state.page !== "analysis") return;
    const shown = board;
    const spot = spotOf(shown);
    const solved = solving && [...solving.from, ...(solving.best?.line ?? [])];
    const isAlong =
      solving &&
      solved &&
      shown.at >= solving.from.length &&
      movesInCommon(spot.moves, solved) === shown.at;
    const { values, isDone } = valuesAt(spot);
    const parting = movesInCommon(shown.line, own);
    update({
      analysis: {
        ...{ board: shown, open: isShownOpen, values, isValued: isDone, picked, showsAll },
        hasTask,
        parting: parting < Math.max(shown.line.length, own.length) ? parting : null,
        solving: isAlong && isShownOpen ? solving : null,
        step: (by) => go(line, at + by),
        jump: (to) => go(line, to),
        play,
        solve,
        follow:
          solved && `${solved}` !== `${shown.line}`
            ? () => go(solved, (solving?.from.length ?? 0) + 1)
            : null,
        rejoin: () => go(own, parting),
        setOpen: (on) => {
          open = on;
          go(line, at);
        },
        pick: (card) => {
          picked = toggled(picked, card);
          draw();
        },
        showAll: () => {
          showsAll = true;
          draw();
        },
      },
    });
  }

  await refresh();
}

// The analysis board's searches. They run in a second worker, so stepping never waits for them.

import { search } from "./engine.js";

/** @import { BestLine, Task, Value } from "./jobs.d.ts" */

/**
 * @typedef {object} Spot A position, and how it is looked at.
 * @property {string} start
 * @property {string[]} moves
 * @property {Task} task
 * @property {boolean} open
 * @property {string[]} legal
 *
 * @typedef {{values: Record<string, Value>, due: string[], round: number}} Valuation
 */

/** For each move, round by round. A job is never stopped, so each is kept to about a second. */
const MOVE_NODES = [30_000, 300_000, 2_000_000];
const JOB_NODES = 600_000;
const LINE_NODES = [0.3e6, 1.2e6, 5e6, 20e6, 80e6, 320e6, 1280e6];
const MOST_KEPT = 300;

/**
 * Values the moves of whichever position was last named, and remembers them.
 * @type {(changed: () => void, failed: (error: unknown) => void, signal: AbortSignal) => (spot: Spot) => {values: Record<string, Value>, isDone: boolean}}
 */
export function valuer(changed, failed, signal) {
  /** @type {Map<string, Valuation>} */
  const kept = new Map();
  /** @type {[Spot, Valuation] | null} */
  let wanted = null;
  let isWorking = false;

  async function work() {
    isWorking = true;
    while (wanted?.[1].due.length && !signal.aborted) {
      const [spot, valuation] = wanted;
      await advance(spot, valuation).catch((error) => {
        valuation.due = [];
        if (!signal.aborted) failed(error);
      });
      if (!signal.aborted) changed();
    }
    isWorking = false;
  }

  return (spot) => {
    const key = JSON.stringify([spot.moves, spot.open]);
    const valuation = kept.get(key) ?? { values: {}, due: spot.legal, round: 0 };
    if (kept.size > MOST_KEPT) kept.clear();
    kept.set(key, valuation);
    wanted = [spot, valuation];
    if (!isWorking) work();
    return { values: valuation.values, isDone: !valuation.due.length };
  };
}

/** @type {(spot: Spot, valuation: Valuation) => Promise<void>} */
async function advance({ start, moves, task, open, legal }, valuation) {
  const nodes = MOVE_NODES[valuation.round];
  const tried = open ? valuation.due.slice(0, Math.max(1, JOB_NODES / nodes)) : valuation.due;
  const found = await (open
    ? search("verdicts", { start, moves, task, tried, nodes })
    : search("chances", { start, moves, thorough: valuation.round > 0 }));
  for (const value of found) {
    const isKnown = value.kind !== "unknown" || !valuation.values[value.move];
    if (isKnown) valuation.values[value.move] = value;
  }
  valuation.due = valuation.due.slice(tried.length);
  if (valuation.due.length || ++valuation.round === MOVE_NODES.length) return;
  valuation.due = legal.filter((move) => valuation.values[move]?.is_settled === false);
}

/**
 * Ever longer searches for the best line, until one proves it or `stop` is aborted.
 * @type {(spot: Spot, found: (best: BestLine) => void, stop: AbortSignal) => Promise<void>}
 */
export async function seekBestLine({ start, moves, task }, found, stop) {
  /** @type {BestLine | undefined} */
  let best;
  for (const nodes of LINE_NODES) {
    const next = await search("best_line", { start, moves, task, nodes }, stop);
    const gap = next.cost.map((part, place) => part - (best?.cost[place] ?? 0)).find(Boolean);
    if (!best || (gap ?? 0) <= 0) best = next;
    found(best);
    if (best.is_settled) return;
  }
}

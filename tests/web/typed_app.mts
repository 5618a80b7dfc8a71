// What an app may write, and what it may not. It is compiled against a written package.

import { createSolver, type GameFile, type MoveData, type Refusal } from "./regicide.mjs";

const solver = await createSolver({ prefetch: false });
const game: GameFile = { seed: 1n, yielding: "never", moves: ["9D"] as const };

const found = await solver.ask({ command: "solve", game, nodes: 9, goal: "win", line_data: true });
if (found.error) throw new Error(found.error);
export const verdict: "winnable" | "unwinnable" | "unknown" = found.verdict;
export const line: [string[], MoveData[]?] = [found.line, found.line_data];

const shown = await solver.ask({
  command: "show",
  game: { hands: [["2C", { rank: 3, suit: "H" }]], tavern: "?" },
  memory: 16,
});
if (shown.error !== undefined) throw new Error((shown satisfies Refusal).error);
export const position: [string[], number, string[]?] = [shown.castle, shown.damage, shown.warnings];

const hint = await solver.ask({ command: "hint", game: shown, heals: "unknown" });
export const kind: "play" | "pay" | "yield" | "flip" | undefined = hint.error
  ? undefined
  : hint.move_data?.kind;

const daily = await solver.ask({ command: "daily", kind: "endgame", memory: 16 });
if (!daily.error) await solver.ask({ command: "verify", game: daily.game, moves: daily.line });

const origin = await solver.ask({ command: "solve", game: { rules: "origin", seed: 1 } });
export const value: number | null = origin.error ? null : origin.value;
const pool = await solver.ask({ command: "show", rules: "pool", seed: 1 });
export const court: string[] = pool.error ? [] : pool.court;
export const mocked: Refusal = { id: 1, error: String(1) };

// @ts-expect-error
solver.ask({ command: "solve", seed: 1, nodez: 9 });
// @ts-expect-error
solver.ask({ command: "hint", seed: 1, fair: "yes" });
// @ts-expect-error
solver.ask({ command: "hint", seed: 1, heals: "unkown" });
// @ts-expect-error
solver.ask({ command: "show", seed: 1, yielding: "nevr" });
// @ts-expect-error
solver.ask({ command: "show", game: { hands: 5 } });
// @ts-expect-error
solver.ask({ command: "show", game: { hands: [], tavren: [] } });
// @ts-expect-error
solver.ask({ command: "show", game: { seed: 1, rules: "pol" } });

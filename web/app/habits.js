// The kinds of mistake in the visitor's latest reviewed games, and the commonest of them.

import { engine } from "./engine.js";
import { load, save } from "./store.js";

const MOST_GAMES = 30;
/** Each game is its kinds, joined by commas; then a space, and its name. */
const NO_HABITS = { games: /** @type {string[]} */ ([]) };

/**
 * Note a review, in place of any earlier one of that game. With two or more, name the habit.
 * @type {(name: string, replay: import("./jobs.d.ts").Replay) => Promise<string>}
 */
export async function habitAfter(name, { steps }) {
  const kinds = steps.flatMap(({ mistake }) => mistake?.kind ?? []);
  const others = load("habits", NO_HABITS).games.filter(
    (game) => game.slice(game.indexOf(" ") + 1) !== name,
  );
  const games = [...others, `${kinds} ${name}`].slice(-MOST_GAMES);
  save("habits", { games });
  if (games.length < 2) return "";
  return engine("habit", { games: games.map((game) => game.split(" ")[0].split(",")) });
}

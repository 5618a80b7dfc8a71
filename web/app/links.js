// The site's links. Its pages are routes after the #, so that any static host serves them all.
// Visitors have saved and shared these, so they keep their meaning.

/** @typedef {Record<string, string | number | boolean>} Deal A seed and table options. */

/** @param {string} hash */
export function routeOf(hash) {
  const [, page = "", day = "", query = ""] = /^#\/?([^/?]*)\/?([^?]*)\??(.*)/s.exec(hash) ?? [];
  return { page, day, query };
}

/** @type {(deal: Deal, moves?: string[]) => string} */
export function seedRoute(deal, moves) {
  const pairs = Object.entries(deal).map(([key, value]) => [key, String(value)]);
  if (moves) pairs.push(["moves", moves.join(";")]);
  return `seed?${new URLSearchParams(pairs)}`;
}

/**
 * The game that a seed's link names, and the key under which its progress is saved.
 * @type {(query: string) => {deal: Deal & {seed: string}, given: string[], key: string}}
 */
export function seededGame(query) {
  const named = new URLSearchParams(query);
  named.delete("format"); // A game file has it, and it names no game.
  const { seed = "", moves = "", ...options } = Object.fromEntries(named);
  const table = Object.entries({ players: "1", ...options })
    .sort()
    .map(([key, text]) => [
      key,
      /^(true|false|-?(0|[1-9]\d{0,8}))$/.test(text) ? JSON.parse(text) : text,
    ]);
  const deal = { seed, ...Object.fromEntries(table) };
  const given = moves.split(";").filter((move) => move.trim());
  return { deal, given, key: `${seedRoute(deal)}&${given}` };
}

/** @param {string} route */
export const linkTo = (route) => `${location.href.replace(/[?#].*/s, "")}#/${route}`;

/**
 * @typedef {object} Outlook Where the analysis board stands in its game.
 * @property {string[]} [line] The moves, if they are not the game's own.
 * @property {number} [at] How many are made; by default, all.
 * @property {boolean} [open]
 * @property {import("./jobs.d.ts").Task} task
 */

/** @type {(file: string, outlook?: Partial<Outlook>) => string} */
export function analysisRoute(file, { line, at, open = true, task } = {}) {
  const all = { game: file, line: line?.join(";"), at, cards: open ? null : "hidden", ...task };
  const pairs = Object.entries(all).filter(([, value]) => value !== undefined && value !== null);
  return `analysis?${new URLSearchParams(pairs.map(([key, value]) => [key, String(value)]))}`;
}

/**
 * A link holds a game file, or names a seed as a seed's link does. `strays` are its other parts.
 * @type {(query: string) => {file: string, outlook: Outlook, strays: string[]}}
 */
export function linkedAnalysis(query) {
  const named = new URLSearchParams(query);
  /** @type {string[]} */
  const strays = [];
  /** @type {(key: string, pattern?: RegExp) => string | undefined} */
  const take = (key, pattern = /^/) => {
    const text = named.get(key) ?? undefined;
    named.delete(key);
    if (text === undefined || pattern.test(text)) return text;
    strays.push(`${key}=${text}`);
  };
  const [at, turns, defeat] = ["at", "turns", "defeat"].map((key) => take(key, /^\d{1,3}$/));
  const outlook = {
    line: take("line")?.split(";").filter(Boolean),
    at: at ? Number(at) : undefined,
    open: take("cards", /^(open|hidden)$/) !== "hidden",
    task: { turns: turns ? Number(turns) : null, defeat: defeat ? Number(defeat) : null },
  };
  const file = take("game");
  if (file !== undefined) return { file, outlook, strays: [...strays, ...named.keys()] };
  const { deal, given } = seededGame(String(named));
  return { file: JSON.stringify({ ...deal, moves: given }, null, 1), outlook, strays };
}

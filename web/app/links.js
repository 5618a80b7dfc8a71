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

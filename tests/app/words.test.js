import assert from "node:assert/strict";
import { test } from "node:test";
import { routeOf, seededGame, seedRoute } from "../../web/app/links.js";
import { counted, stars, withPips } from "../../web/app/words.js";

test("cards get their pips, and other words are left alone", () => {
  assert.equal(withPips("pay 10H AS, HAS 11S"), "pay 10♥\ufe0e A♠\ufe0e, HAS 11S");
  assert.equal(withPips("play X2 next 3, pay X1"), "play Jester, then seat 3, pay Jester");
});

test("counts and grades", () => {
  const found = [counted(1, "turn"), counted(0, "turn"), counted(2, "retry", "retries"), stars(2)];
  assert.deepEqual(found, ["1 turn", "0 turns", "2 retries", "★★☆☆☆"]);
});

test("a link gives back the game that it was made from", () => {
  const deal = { seed: "a&b #;=007", jesters: 0, players: 2, yielding: "never" };
  const { page, query } = routeOf(`#/${seedRoute(deal, ["play 9D", "pay AC 9S"])}`);
  assert.equal(page, "seed");
  assert.deepEqual(seededGame(query).deal, deal);
  assert.deepEqual(seededGame(query).given, ["play 9D", "pay AC 9S"]);
});

test("progress is saved under the key that visitors have it under", () => {
  const { key } = seededGame("players=2&moves=9D;yield&jesters=0&seed=42");
  assert.equal(key, "seed?seed=42&jesters=0&players=2&9D,yield");
  assert.equal(seededGame("seed=42").key, "seed?seed=42&players=1&");
  assert.equal(seededGame("format=1&seed=42").key, "seed?seed=42&players=1&");
});

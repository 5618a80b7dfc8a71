import assert from "node:assert/strict";
import { test } from "node:test";
import { isDoubleTap, press } from "../../web/app/input.js";
import { barOf, forcedMove, noteOf } from "../../web/app/picking.js";
import { showReplay } from "../../web/app/replay.js";
import { state, update } from "../../web/app/state.js";
import { advise, pick, showScene, use } from "../../web/app/table.js";
import { legal, PAYING, PLAYING } from "./scenes.js";

/** Returns the list that the moves made go into. */
function sitAt(scene, ...cards) {
  const made = [];
  update({ page: "game", replay: null, dialog: "" });
  showScene(scene, [{ id: "undo", label: "Undo", act: () => made.push("undo") }], (move) =>
    made.push(move),
  );
  cards.forEach(pick);
  return made;
}

const labels = () => barOf(state.table).choices.map(({ label }) => label);

test("cards make a move in whichever order they are picked", () => {
  const made = sitAt(PLAYING, "5S", "AC");
  assert.deepEqual(labels(), ["Play AC 5S"]);
  assert.deepEqual(noteOf(state.table), { text: "Both.", kind: "" });
  use(barOf(state.table).choices[0]);
  assert.deepEqual(made, ["play AC 5S"]);
});

test("a second pick puts a card back", () => {
  sitAt(PLAYING, "5S", "AC", "5S");
  assert.deepEqual(labels(), ["Play AC"]);
});

test("a pick that is no play gets the first reason that applies, and makes no move", () => {
  sitAt(PLAYING, "X1", "6S", "5S");
  assert.equal(noteOf(state.table).text, "A Jester goes alone.");
  const made = sitAt(PLAYING, "5S", "6S");
  assert.deepEqual(noteOf(state.table), { text: "These do not go together.", kind: "wrong" });
  press("Enter", "elsewhere");
  assert.deepEqual(made, []);
});

test("a payment is added up", () => {
  const notes = [["5S"], ["5S", "6S"], ["AC", "5S", "6S"]].map((cards) => {
    sitAt(PAYING, ...cards);
    return Object.values(noteOf(state.table));
  });
  assert.deepEqual(notes, [
    ["5 of 10 picked: 5 more to pay.", ""],
    ["11 of 10 picked: the attack is covered.", ""],
    ["12 of 10 picked: fewer of these cards cover the attack, so put one back.", "wrong"],
  ]);
});

test("advice stands on the move button until a card is picked", () => {
  sitAt(PAYING, "AC");
  advise(["5S", "6S"], "pay 5S 6S");
  assert.deepEqual(labels(), ["Pay 5S 6S"]);
  assert.equal(noteOf(state.table).text, "These pay 11 for 10. Or pick other cards.");
  pick("AC");
  assert.deepEqual(labels(), ["Pay"]);
});

test("nothing can be picked while it is another seat's turn", () => {
  showScene(PLAYING, []);
  pick("5S");
  assert.deepEqual([state.table.picked, noteOf(state.table).text], [[], ""]);
});

test("a Jester asks for a seat, which the number keys then name", () => {
  const made = sitAt(PLAYING);
  press("4", "elsewhere");
  assert.deepEqual(labels(), ["Seat 1", "Seat 2"]);
  press("Enter", "elsewhere");
  assert.deepEqual([made, state.focus], [[], { on: "#choices" }]);
  press("2", "choices");
  assert.deepEqual(made, ["play X1 next 2"]);
});

test("a yield that is not allowed says why", () => {
  const made = sitAt(PLAYING);
  press("y", "elsewhere");
  assert.deepEqual([made, noteOf(state.table).text], [[], "All the others have yielded."]);
});

test("Enter is left to a button, and only Undo repeats while it is held", () => {
  const made = sitAt(PLAYING, "5S");
  assert.equal(press("Enter", "button"), false);
  press("Enter", "elsewhere", true);
  press("u", "elsewhere", true);
  assert.deepEqual(made, ["undo"]);
});

test("a dialog or a replay keeps the keys from the table", () => {
  const made = sitAt(PLAYING, "5S");
  update({ dialog: "rules" });
  press("Enter", "elsewhere");
  update({ dialog: "" });
  showReplay({ summary: "", steps: [{}, {}, {}] });
  const steps = ["Enter", "ArrowLeft", "End", "ArrowRight", "ArrowLeft", "Home"].map((key) => {
    press(key, "elsewhere");
    return state.replay.at;
  });
  assert.deepEqual([made, steps], [[], [0, 0, 2, 2, 1, 0]]);
});

test("a double tap is soon, near, and no key", () => {
  const first = { detail: 1, timeStamp: 0, clientX: 0, clientY: 0 };
  const seconds = [{ timeStamp: 300 }, { timeStamp: 600 }, { clientY: 50 }, { detail: 0 }];
  const found = seconds.map((second) => isDoubleTap(first, { ...first, ...second }));
  assert.deepEqual(found, [true, false, false, false]);
});

test("when no card will do, the page says why and what is left", () => {
  const flips = { cardless: ["flip"], legal: [legal("flip")], flips: 1 };
  const short = { ...PAYING, ...flips, owed: 15 };
  assert.equal(forcedMove(short), "Your hand is worth only 12 of the 15 to pay, so you must flip.");
  const empty = { ...PLAYING, hand: [], legal: [legal("yield"), legal("flip")] };
  assert.equal(forcedMove(empty), "Your hand is empty, so you must yield or flip.");
  assert.deepEqual([PLAYING, PAYING, { ...PAYING, legal: [] }].map(forcedMove), ["", "", ""]);
  sitAt(short);
  assert.equal(noteOf(state.table).text, "No card can be used now.");
});

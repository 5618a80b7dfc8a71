import assert from "node:assert/strict";
import { test } from "node:test";
import { cardNames } from "../../web/app/board_view.js";
import { withCards } from "../../web/app/editor.js";
import { NO_SETUP } from "../../web/app/journal.js";

for (const rank of "JQK") for (const suit of "CDHS") cardNames[rank + suit] = "";
const JOINED = { ...NO_SETUP, joined: true };

test("a card that is put in one pile leaves any other", () => {
  const { hand, discard } = withCards({ ...JOINED, hand: ["2C", "3C"] }, "discard", ["3C"]);
  assert.deepEqual([hand, discard], [["2C"], ["3C"]]);
});

test("the same key for a second Jester leaves the first where it is", () => {
  const { hand, played } = withCards({ ...JOINED, hand: ["X1"] }, "played", ["X1"]);
  assert.deepEqual([hand, played], [["X2"], ["X1"]]);
});

test("an enemy brings the royals after it, less those that lie elsewhere", () => {
  const setup = withCards({ ...JOINED, hand: ["QD"] }, "enemy", ["QH"]);
  assert.deepEqual(setup.castle, ["QC", "QS", "KC", "KD", "KH", "KS"]);
  const swapped = withCards({ ...setup, castle: ["QS", "KC"] }, "enemy", ["QS"]);
  assert.deepEqual(swapped.castle, ["QH", "KC"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  NO_GAME,
  newJournal,
  redone,
  undone,
  withDraft,
  withDraftMade,
  withDraftShelved,
  withTable,
  withTaps,
} from "../../web/app/journal.js";

const tableOf = (...moves) => ({ ...NO_GAME, enemy: "JS", moves });
const begun = (...moves) => newJournal(tableOf(...moves), "2027-01-05");
const NEXT = { kind: "move", at: 0, given: "play 8D" };

test("Undo takes back moves and fixes in their order, and Redo makes them again", () => {
  const tables = [
    tableOf(),
    tableOf("a"),
    tableOf("a", "b"),
    tableOf("c", "b"),
    tableOf("c", "b", "d"),
  ];
  let journal = tables.slice(3).reduce((so, table) => withTable(so, table), begun("a", "b"));
  for (const table of tables.toReversed()) {
    assert.deepEqual(journal.table, table);
    journal = undone(journal);
  }
  for (const table of tables) {
    assert.deepEqual(journal.table, table);
    journal = redone(journal);
  }
});

test("making the undone move again keeps the rest to redo, and another move drops it", () => {
  const journal = undone(undone(begun("a", "b")));
  assert.deepEqual(redone(withTable(journal, tableOf("a"))).table, tableOf("a", "b"));
  assert.deepEqual(withTable(journal, tableOf("c")).later, []);
});

test("the cards of an undone draw are offered for the next move, and for no later one", () => {
  const journal = undone(begun("play 7D draw 3C 4C reveal JH"));
  assert.deepEqual(withDraft(journal, NEXT).drafts[0].taps, { drawn: ["3C", "4C"] });
  assert.deepEqual(withDraft(redone(journal), NEXT).drafts[0].taps, {});
});

test("cancelled taps outlast a fix, but not a move", () => {
  const asked = withDraft(begun("a"), NEXT);
  const cancelled = withDraftShelved(
    withTaps(asked, { ...asked.drafts[0], taps: { drawn: ["3C"] } }),
  );
  const after = (purpose) =>
    withDraft(withDraftMade(withDraft(cancelled, purpose), tableOf("b")), NEXT).drafts[0].taps;
  assert.deepEqual(after({ kind: "change", at: 1, given: "" }), { drawn: ["3C"] });
  assert.deepEqual(after(NEXT), {});
});

test("a fix that waits stays with its move when an earlier one is put in or taken out", () => {
  const waiting = withDraft(begun("a", "b", "c"), { kind: "change", at: 3, given: "" });
  const inserting = withDraft(waiting, { kind: "insert", at: 2, given: "" });
  assert.equal(withDraftMade(inserting, tableOf("a", "x", "b", "c")).drafts[0].at, 4);
  assert.equal(withTable(waiting, tableOf("b", "c"), 1).drafts[0].at, 2);
  assert.deepEqual(withTable(waiting, tableOf("a", "b"), 3).drafts, []);
});

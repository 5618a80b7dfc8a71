import assert from "node:assert/strict";
import { test } from "node:test";
import { loadJournal } from "../../web/app/journal.js";
import { pastGames } from "../../web/app/past_games.js";
import { NO_PROGRESS } from "../../web/app/progress.js";
import { BadFile, importProgress, progressFile } from "../../web/app/progress_file.js";
import { allRecords, load } from "../../web/app/store.js";

const DAY = "ab12:2027-01-04";
const versioned = (records) =>
  Object.entries(records).map(([key, record]) => [key, { version: 1, ...record }]);
const fileOf = (records, format = 1) =>
  JSON.stringify({
    kind: "regicide progress",
    format,
    records: Object.fromEntries(versioned(records)),
  });

function browserWith(records) {
  const value = Object.create({
    getItem: (key) => value[key] ?? null,
    setItem: (key, text) => Object.assign(value, { [key]: text }),
  });
  for (const [key, record] of versioned(records)) value[`regicide:${key}`] = JSON.stringify(record);
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
}

test("an export has every record but those of other sites and the damaged", () => {
  browserWith({ [DAY]: { hints: 2 }, "/other/ habits": {}, "damaged:companion": {} });
  const file = progressFile();
  browserWith({});
  assert.deepEqual(importProgress(file, ["ab12"]), { games: 1, foreign: 0, unsaved: 0 });
  assert.deepEqual(allRecords(), { [DAY]: { version: 1, hints: 2 } });
  assert.equal(importProgress(file, ["cd34"]).foreign, 1);
});

test("either way round, the win is kept, with the help of both tries", () => {
  const won = { best: "won", wonOn: "2027-01-05", begunOn: "2027-01-05", moves: ["flip"] };
  const begun = { begunOn: "2027-01-04", hints: 3, sawCards: true, moves: ["a", "b"] };
  for (const [own, other] of [
    [won, begun],
    [begun, won],
  ]) {
    browserWith({ [DAY]: own });
    importProgress(fileOf({ [DAY]: other }), []);
    const expected = { ...NO_PROGRESS, version: 1, ...begun, ...won, begunOn: begun.begunOn };
    assert.deepEqual(load(DAY, NO_PROGRESS), expected);
  }
});

test("the companion's game joins the past ones, once, and a form stays", () => {
  browserWith({ companion: { enemy: "JS" }, "analysis:typed": { text: "mine" } });
  const past = { games: ['{"enemy":"JD"}'] };
  const other = { companion: { enemy: "JH" }, "companion:past": past, "analysis:typed": {} };
  for (const _ of [1, 2]) importProgress(fileOf(other), []);
  const enemies = pastGames().map(({ journal }) => journal.table.enemy);
  assert.deepEqual([loadJournal().table.enemy, enemies], ["JS", ["JH", "JD"]]);
  assert.equal(allRecords()["analysis:typed"].text, "mine");
});

const deep = fileOf({ habits: { deep: 0 } }).replace(":0", `:${"[".repeat(1e5)}${"]".repeat(1e5)}`);
for (const [text, cause] of [
  ["", /not a file of progress/],
  ['{"format":1,"seed":42}', /not a file of progress/],
  [fileOf({ [DAY]: {} }).slice(0, -1), /cut short/],
  [fileOf({}, 2), /newer version/],
  [fileOf({ habits: { version: 2 } }), /newer version/],
  [fileOf({ habits: {}, [DAY]: { moves: 7 } }), /ab12:2027-01-04" is damaged/],
  [fileOf({ companion: { hand: "AC" } }), /"companion" is damaged/],
  [fileOf({ [DAY]: { wonOn: "04/01/2027" } }), /ab12:2027-01-04" is damaged/],
  [deep, /"habits" is damaged/],
]) {
  test(`${text.slice(0, 99)} is refused, and changes nothing`, () => {
    browserWith({});
    const isNamed = (error) => error instanceof BadFile && cause.test(error.message);
    assert.throws(() => importProgress(text, []), isNamed);
    assert.deepEqual(allRecords(), {});
  });
}

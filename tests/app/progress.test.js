import assert from "node:assert/strict";
import { test } from "node:test";
import {
  currentOf,
  dailyTitle,
  daysOf,
  neighboursOf,
  outcomeOf,
  tallyOf,
} from "../../web/app/calendar.js";
import {
  countHint,
  countWhatIsSeen,
  helpTaken,
  NO_PROGRESS,
  recordEnd,
} from "../../web/app/progress.js";

const fresh = (fields) => ({ ...structuredClone(NO_PROGRESS), ...fields });

test("the best end and the day of the first win are kept", () => {
  const progress = fresh();
  const ends = ["lost", "silver", "bronze", "gold", "lost"].map((end, day) => {
    recordEnd(progress, end, `day ${day}`);
    return outcomeOf(progress);
  });
  assert.deepEqual(ends, ["lost", "silver", "silver", "gold", "gold"]);
  assert.equal(progress.wonOn, "day 1");
});

test("a hint that is asked for again counts once, and anew after a move or a retry", () => {
  const progress = fresh();
  const changes = [{}, {}, { moves: ["flip"] }, { retries: 1 }];
  const counts = changes.map((change) => countHint(Object.assign(progress, change), 1));
  assert.deepEqual([counts, progress.hints], [[true, false, true, true], 3]);
});

test("a review counts only once the game goes on", () => {
  const progress = fresh({ studied: ["review"], hints: 1 });
  assert.equal(helpTaken(progress, "0 undos"), "0 undos, 1 hint, 0 retries");
  countWhatIsSeen(progress);
  assert.equal(helpTaken(progress, "0 undos"), "0 undos, 1 hint, 0 retries, after a review");
  assert.equal(progress.sawCards, true);
});

test("a streak counts days that were won on the day, and today may still add to it", () => {
  const wins = {
    "01-30": "01-30",
    "01-31": "01-31",
    "02-01": "02-01",
    "02-02": "02-03",
    "02-03": "02-03",
  };
  const played = Object.fromEntries(
    Object.entries(wins).map(([day, on]) => [
      `2027-${day}`,
      { deal: fresh(), endgame: fresh({ wonOn: `2027-${on}` }) },
    ]),
  );
  assert.deepEqual(tallyOf(played, "2027-02-04"), { streak: 1, best: 3, deal: 0, endgame: 5 });
  assert.equal(tallyOf(played, "2027-02-05").streak, 0);
});

test("a game begun on or before its day counts once that day has come", () => {
  const streak = (progress, today = "2027-01-06") =>
    tallyOf({ "2027-01-05": { deal: fresh(progress), endgame: fresh() } }, today).streak;
  const games = [
    { begunOn: "2027-01-05", wonOn: "2027-01-06" },
    { wonOn: "2027-01-01" },
    { begunOn: "2027-01-06", wonOn: "2027-01-06" },
    { begunOn: "2027-01-05" },
  ];
  assert.deepEqual(
    [...games.map((it) => streak(it)), streak(games[1], "2027-01-04")],
    [1, 1, 0, 0, 0],
  );
});

test("a title says daily once", () => {
  const titles = ["Regicide Daily", "The Daily King", "Dailymotion"];
  const said = ["Regicide Daily deal", "The Daily King deal", "Dailymotion daily deal"];
  assert.deepEqual(
    titles.map((title) => dailyTitle(title, "deal")),
    said,
  );
});

test("the current day is the latest that has come, or else the first", () => {
  const days = ["2027-03-05", "2027-01-04"];
  const found = ["2026-12-31", "2027-03-04", "2027-03-05"].map((today) => currentOf(days, today));
  assert.deepEqual(found, ["2027-01-04", "2027-01-04", "2027-03-05"]);
  assert.deepEqual(neighboursOf("2027-03", days), { before: "2027-01", after: undefined });
  assert.deepEqual([daysOf("2028-02").length, daysOf("2027-12").at(-1)], [29, "2027-12-31"]);
});

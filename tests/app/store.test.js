import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { NO_PROGRESS } from "../../web/app/progress.js";
import { state, update } from "../../web/app/state.js";
import { load, save } from "../../web/app/store.js";

let kept;
const told = () => state.notices.map(({ text }) => text).join(" ");

beforeEach(() => {
  kept = new Map();
  const value = { getItem: (key) => kept.get(key) ?? null, setItem: kept.set.bind(kept) };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  update({ notices: [] });
});

test("a record keeps the fields that it has, known or not, and gains those that it lacks", () => {
  kept.set("regicide:a", '{"version":1,"moves":["flip"],"later":3}');
  save("a", load("a", NO_PROGRESS));
  const expected = { ...NO_PROGRESS, version: 1, moves: ["flip"], later: 3 };
  assert.deepEqual([JSON.parse(kept.get("regicide:a")), told()], [expected, ""]);
});

test("two blank records share nothing", () => {
  load("b", NO_PROGRESS).moves.push("flip");
  assert.deepEqual(load("c", NO_PROGRESS).moves, []);
});

for (const text of ['{"vers', "null", '{"version":1,"hints":-1}', '{"version":1,"moves":[1]}']) {
  test(`the damaged record ${text} is set aside and told of`, () => {
    kept.set("regicide:d", text);
    assert.equal(load("d", NO_PROGRESS).damaged, true);
    assert.equal(kept.get("regicide:damaged:d"), text);
    assert.match(told(), /damaged/);
  });
}

test("a record of a newer version is never written over", () => {
  kept.set("regicide:e", '{"version":2}');
  save("e", { ...load("e", NO_PROGRESS), hints: 1 });
  assert.equal(kept.get("regicide:e"), '{"version":2}');
  assert.equal(load("e", NO_PROGRESS).hints, 1);
  assert.match(told(), /newer version/);
});

test("with storage full, progress lasts as long as the page, and it says so once", () => {
  localStorage.setItem = () => {
    throw new DOMException("", "QuotaExceededError");
  };
  for (const hints of [1, 2]) save("f", { ...NO_PROGRESS, hints });
  assert.equal(load("f", NO_PROGRESS).hints, 2);
  assert.equal(told().match(/storage is full/g).length, 1);
});

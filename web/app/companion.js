// The companion for real cards: it is told what the visitor sees, and advises on every move.

import { byId, make, notice } from "./dom.js";
import { isLoaded, oneAtATime } from "./engine.js";
import { offerHouseRules, offerOptions, optionsDialog, showPage, tableOf } from "./frame.js";
import { ALL_CARDS, askCards, cardKey } from "./pad.js";
import { showReplay } from "./replay.js";
import { load, save, watch } from "./store.js";
import { advise, clearTable, say, showScene, showTools } from "./table.js";
import { capitalized, cardsOf, counted, withPips } from "./words.js";

/** @typedef {import("./table.js").Scene & {possible: string[]}} TableScene */

const KEY = "companion";
const NO_TABLE = {
  options: /** @type {object} */ ({}),
  seat: 1,
  hand: /** @type {string[]} */ ([]),
  enemy: "",
  moves: /** @type {string[]} */ ([]),
};
const form = /** @type {HTMLFormElement} */ (byId("companion-form"));
const seats = [...byId("companion-seat").querySelectorAll("input")];

form.onchange = () => {
  const { players } = tableOf(form);
  byId("companion-seat").hidden = players === 1;
  for (const [index, seat] of seats.entries()) {
    /** @type {HTMLElement} */ (seat.parentElement).hidden = index >= players;
    if (seat.checked && index >= players) seats[0].checked = true;
  }
};

/** @param {AbortSignal} signal */
export function showCompanion(signal) {
  let table = load(KEY, NO_TABLE);
  const failed = (/** @type {string} */ message) =>
    byId("game").hidden ? notice(capitalized(message)) : say(capitalized(message), "wrong");
  const { ask, run } = oneAtATime(signal, failed);

  function showForm() {
    showPage("companion", "Companion");
    offerHouseRules(form);
    byId("companion-back").hidden = !table.enemy;
    byId("companion-back").onclick = resume;
    form.onsubmit = (event) => {
      event.preventDefault();
      run(begin);
    };
  }

  async function begin() {
    if (!isLoaded()) byId("facts").textContent = "Waiting for the solver to load…";
    const options = tableOf(form);
    const { count, cards, enemies } = await ask("opening", { options });
    byId("facts").textContent = "";
    const hand = await askCards({
      title: `Tap the ${counted(count, "card")} you hold`,
      cards,
      count,
    });
    const enemy =
      hand && (await askCards({ title: "Who is the enemy?", cards: enemies, count: 1 }));
    if (!hand || !enemy) return;
    const seat = Number(new FormData(form).get("seat"));
    await goTo({ options, seat, hand, enemy: enemy[0], moves: [] });
  }

  /** @param {typeof NO_TABLE} next */
  async function goTo(next) {
    const scene = /** @type {TableScene} */ (await ask("position", { table: next }));
    table = next;
    save(KEY, table);
    const who = scene.players === 1 ? "solo" : `seat ${table.seat} of ${scene.players}`;
    showPage("game", "Companion", [who, counted(table.moves.length, "move")]);
    offerOptions("companion", "Fix a slip", fillHistory);
    const back = () => run(() => goTo({ ...table, moves: table.moves.slice(0, -1) }));
    const undo = { id: "undo", label: "Undo", act: table.moves.length > 0 && back, repeats: true };
    const mine = scene.status === "playing" && scene.seat === table.seat;
    const fresh = { id: "new-game", label: "New game", act: showForm };
    showScene(scene, [undo, fresh], mine ? (move) => run(() => enter(move)) : undefined);
    if (scene.status !== "playing") {
      showTools([
        undo,
        fresh,
        { id: "review", label: "Review", main: true, act: () => run(review) },
      ]);
      say(`The game is ${scene.status}.`, scene.status === "won" ? "right" : "wrong");
    } else if (mine) {
      const { move, why } = await ask("advice", { table });
      advise(cardsOf(move), move);
      say(`Advice: ${move}. ${why}`, "advice");
    } else offerPartner(scene, [undo, fresh]);
  }

  /** @type {(scene: TableScene, tools: import("./table.js").Tool[]) => void} */
  function offerPartner(scene, tools) {
    const act = () => run(() => enterPartner(scene));
    const main = { id: "partner", label: `Seat ${scene.seat}'s cards`, main: true, act };
    const yields = !scene.owed && (() => run(() => enter("yield")));
    const last = scene.cardless.includes("yield")
      ? [{ id: "yield", label: "Yield", act: yields }]
      : [];
    showTools([...tools, main, ...last]);
    say(
      `Seat ${scene.seat} is to ${scene.owed ? `pay ${scene.owed}` : "play"}. Tap in what they do.`,
    );
  }

  /** @param {TableScene} scene */
  async function enterPartner({ seat, step, players, possible }) {
    const cards = await askCards({ title: `What does seat ${seat} ${step}?`, cards: possible });
    if (!cards) return;
    const move = `${step} ${cards.join(" ")}`;
    if (step === "pay" || cards.length > 1 || !cards[0].startsWith("X")) return enter(move);
    const named = Array.from({ length: players }, (_, index) => ({
      id: `seat-${index + 1}`,
      label: `Seat ${index + 1}`,
      main: true,
      act: () => run(() => enter(`${move} next ${index + 1}`)),
    }));
    showTools([{ id: "undo", label: "Undo", act: resume }, ...named]);
    say("Whom does the Jester name?");
  }

  /**
   * Make a move, once the visitor has named the cards that it turns over.
   * @param {string} typed
   */
  async function enter(typed) {
    const { move, count, known, cards, enemies } = await ask("uncovered", { table, move: typed });
    const words = [move];
    if (count) {
      const note = known.length ? `You also draw ${known.join(" ")}, which is known.` : "";
      const title = `Tap the ${counted(count, "card")} you draw`;
      const drawn = await askCards({ title, cards, count, note });
      if (!drawn) return;
      words.push("draw", ...drawn);
    }
    if (enemies.length) {
      const enemy = await askCards({ title: "Who is the next enemy?", cards: enemies, count: 1 });
      if (!enemy) return;
      words.push("reveal", ...enemy);
    }
    await goTo({ ...table, moves: [...table.moves, words.join(" ")] });
  }

  async function review() {
    const { summary, steps } = await ask("debrief", { table });
    showReplay(summary, steps, byId("game"));
  }

  function fillHistory() {
    const steps = [`Hand ${table.hand.join(" ")} enemy ${table.enemy}`, ...table.moves];
    // The engine fixes a card where it last came into view, so only that place is a button.
    const offered = new Set();
    const rows = [...steps.entries()].reverse().map(([number, step]) => {
      const made = number ? cardsOf(step) : [];
      const words = step.split(" ").map((word, place) => {
        const isMade = made.includes(word) && place <= made.length;
        if (!cardsOf(word).length || isMade || offered.has(word)) return ` ${withPips(word)} `;
        offered.add(word);
        const isEnemy = /(enemy|reveal) /.test(step) && step.endsWith(word);
        // An enemy was another of its rank, and no royal is dealt.
        const cards = isEnemy
          ? ALL_CARDS.filter((card) => card[0] === word[0])
          : ALL_CARDS.filter((card) => number || !/^[JQK]/.test(card));
        return Object.assign(cardKey(word), { onclick: () => run(() => mend(word, cards)) });
      });
      return make("li", { value: number }, ...words);
    });
    byId("history").replaceChildren(...rows);
    byId("review-table").onclick = () => {
      optionsDialog.close();
      run(review);
    };
    byId("new-table").onclick = () => {
      optionsDialog.close();
      showForm();
    };
  }

  /** @type {(typed: string, cards: string[]) => Promise<void>} */
  async function mend(typed, cards) {
    optionsDialog.close();
    const meant = await askCards({ title: `Which card was ${typed} really?`, cards, count: 1 });
    if (meant) await goTo(await ask("mended", { table, typed, meant: meant[0] }));
  }

  function resume() {
    if (!table.enemy) return showForm();
    showPage("game", "Companion");
    clearTable();
    say("Bringing back your game…");
    run(() =>
      goTo(table).catch((error) => {
        if (signal.aborted || !isLoaded()) throw error;
        notice(`The saved game is damaged: ${error.message}.`);
        showForm();
      }),
    );
  }

  const follow = () => {
    table = load(KEY, NO_TABLE);
    resume();
  };
  watch(KEY, follow, signal);
  resume();
}

// The companion for real cards: it is told what the visitor sees, and advises on every move.

import { isLoaded, oneAtATime } from "./engine.js";
import { showPage, tableOf, updateForm } from "./frame.js";
import { habitAfter } from "./habits.js";
import { askCards } from "./pad.js";
import { showReplay } from "./replay.js";
import { notice, state, update } from "./state.js";
import { load, save, watch } from "./store.js";
import { advise, say, showScene, showTools } from "./table.js";
import { counted, toMove } from "./words.js";

/** @import { Entry, Sighting, Table, TableScene } from "./jobs.d.ts" */
/** @import { Tool } from "./state.js" */

const KEY = "companion";
const TITLE = "Companion";
/** @type {Table} */
const NO_GAME = { options: {}, seat: 1, hand: [], enemy: "", moves: [] };

/** @param {AbortSignal} signal */
export function showCompanion(signal) {
  let table = load(KEY, NO_GAME);
  const failed = (/** @type {string} */ message) =>
    state.page === "game" && !state.replay ? say(message, "wrong") : notice(message);
  const { ask, run } = oneAtATime(signal, failed);

  function showForm() {
    showPage("companion", TITLE);
    updateForm("companion", { submit: () => run(begin), back: table.enemy ? resume : undefined });
  }

  async function begin() {
    if (!isLoaded()) update({ facts: ["Waiting for the solver to load…"] });
    const form = state.forms.companion;
    const options = tableOf(form);
    const { count, cards, enemies } = await ask("opening", { options });
    update({ facts: [] });
    const title = `Tap the ${counted(count, "card")} you hold`;
    const hand = await askCards({ title, cards, count });
    const enemy =
      hand && (await askCards({ title: "Who is the enemy?", cards: enemies, count: 1 }));
    if (hand && enemy) await goTo({ options, seat: form.seat, hand, enemy: enemy[0], moves: [] });
  }

  /** @param {Table} next */
  async function goTo(next) {
    const scene = await ask("position", { table: next });
    table = next;
    save(KEY, table);
    const who = scene.players === 1 ? "solo" : `seat ${table.seat} of ${scene.players}`;
    showPage("game", TITLE, [who, counted(table.moves.length, "move")]);
    offerSlips([]);
    const back = () => run(() => goTo({ ...table, moves: table.moves.slice(0, -1) }));
    const undo = { id: "undo", label: "Undo", act: table.moves.length > 0 && back, repeats: true };
    const mine = scene.status === "playing" && scene.seat === table.seat;
    const tools = [undo, { id: "new-game", label: "New game", act: showForm }];
    showScene(scene, tools, mine ? (move) => run(() => enter(move)) : null);
    if (scene.status !== "playing") {
      const act = () => run(() => review("#review"));
      showTools([...tools, { id: "review", label: "Review", main: true, act }]);
      say(`The game is ${scene.status}.`, scene.status === "won" ? "right" : "wrong");
    } else if (mine) {
      const { move, cards, why } = await ask("advice", { table });
      advise(cards, move);
      say(`Advice: ${move}. ${why}`, "advice");
    } else offerPartner(scene, tools);
  }

  /** @type {(scene: TableScene, tools: Tool[]) => void} */
  function offerPartner(scene, tools) {
    const act = () => run(() => enterPartner(scene));
    const main = { id: "partner", label: `Seat ${scene.seat}'s cards`, main: true, act };
    const yields = !scene.owed && (() => run(() => enter("yield")));
    const last = scene.cardless.includes("yield")
      ? [{ id: "yield", label: "Yield", act: yields }]
      : [];
    showTools([...tools, main, ...last]);
    say(`${toMove(scene)}. Tap in what they do.`);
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

  /** @param {string} button */
  async function review(button) {
    const replay = await ask("debrief", { table });
    const habit = await habitAfter(
      `table:${JSON.stringify(replay.steps[0].diagram.hand.cards)}`,
      replay,
    );
    showReplay({ ...replay, habit }, button);
  }

  /** @param {Entry[]} entries They are asked for only once the dialog opens. */
  function offerSlips(entries) {
    const shown = table;
    /** @param {Entry[]} found */
    const fill = (found) => state.options && table === shown && offerSlips(found);
    update({
      options: {
        kind: "companion",
        entries,
        onOpen: () => ask("entries", { table }).then(fill, () => {}),
        mend: (sighting) => run(() => mend(sighting)),
        review: () => run(() => review("#open-options")),
        restart: showForm,
      },
    });
  }

  /** @param {Sighting} sighting */
  async function mend({ card: typed, could_be: cards }) {
    const meant = await askCards({ title: `Which card was ${typed} really?`, cards, count: 1 });
    if (meant) await goTo(await ask("mended", { table, typed, meant: meant[0] }));
  }

  function resume() {
    if (!table.enemy) return showForm();
    showPage("game", TITLE);
    say("Bringing back your game…");
    run(() =>
      goTo(table).catch((error) => {
        if (signal.aborted || !isLoaded()) throw error;
        notice(`The saved game is damaged. ${error.message}`);
        showForm();
      }),
    );
  }

  const follow = () => {
    table = load(KEY, NO_GAME);
    resume();
  };
  watch(KEY, follow, signal);
  resume();
}

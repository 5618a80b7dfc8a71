// The companion for real cards: it is told what the visitor sees, and advises on every move.
// Every tap changes the journal, which is saved, and the page is then drawn from that alone.

import {
  beginGame,
  changeStart,
  chooseLinkedTable,
  chosenTable,
  openCompanion,
  showCompanionForm,
  showJoining,
  showStart,
} from "./companion_start.js";
import { oneAtATime, Refused } from "./engine.js";
import { showPage } from "./frame.js";
import { habitAfter } from "./habits.js";
import {
  canUndo,
  JOURNAL_KEY,
  loadJournal,
  NO_GAME,
  redone,
  saveJournal,
  tableText,
  undone,
  withDraft,
  withDraftMade,
  withDraftShelved,
  withTable,
  withTaps,
} from "./journal.js";
import { analysisRoute } from "./links.js";
import { askFor, leavePad } from "./pad.js";
import { PAST_KEY } from "./past_games.js";
import { showReplay } from "./replay.js";
import { isLoaded } from "./solver_loading.js";
import { notice, state, update } from "./state.js";
import { watch } from "./store.js";
import { advise, pick, say, showResult, showScene, showTools, trophyFor } from "./table.js";
import { capitalized, counted, listed, toMove } from "./words.js";

/** @import { Advice, Draft, Entry, Purpose, TableScene } from "./jobs.d.ts" */
/** @import { Journal } from "./journal.js" */
/** @import { Tool } from "./state.js" */

/** @type {(signal: AbortSignal, page: string, query: string) => void} */
export function showCompanion(signal, page, query) {
  if (query) {
    chooseLinkedTable(query);
    history.replaceState(null, "", "#/companion/new");
  }
  if (page === "join") showJoining(signal);
  else if (page === "start" && loadJournal().table.enemy) showStart(signal);
  else followTable(signal, page === "new" || Boolean(query));
}

/** @type {(signal: AbortSignal, wantsForm: boolean) => void} */
function followTable(signal, wantsForm) {
  let journal = loadJournal();
  /** @type {{text: string, scene: TableScene, advice?: Advice} | undefined} Of the table shown. */
  let shown;
  let remark = "";
  let isOnForm = wantsForm;
  const failed = (/** @type {string} */ message) =>
    state.page === "game" && !state.replay ? say(message, "wrong") : notice(message);
  const { ask, runNext } = oneAtATime(signal, failed);

  /** @type {(next: Journal, isDue?: boolean) => void} */
  function keep(next, isDue = true) {
    journal = next;
    saveJournal(journal);
    if (isDue) runNext(refresh);
  }

  /** A tap is meant for the table on the screen, so it is dropped once that has changed. */
  const isCurrent = () => shown?.text === tableText(journal.table);

  /** @type {(kind: Purpose["kind"], at?: number, given?: string) => void} */
  function enter(kind, at = 0, given = "") {
    const isTaken = journal.drafts.length > 0 && !shown?.scene.misfit;
    if (isCurrent() && !isTaken) keep(withDraft(journal, { kind, at, given }));
  }

  /** @param {number} at */
  function removeMove(at) {
    const moves = journal.table.moves.filter((_, place) => place + 1 !== at);
    remark = `Move ${at} is removed. Undo brings it back.`;
    if (isCurrent()) keep(withTable(journal, { ...journal.table, moves }, at));
  }

  function showForm() {
    shown = undefined;
    const deal = () => {
      if (journal.drafts.at(-1)?.kind !== "deal") {
        keep(withDraft(journal, { kind: "deal", at: 0, given: "" }));
      }
    };
    showCompanionForm(Boolean(journal.table.enemy), deal, resume);
  }

  function resume() {
    isOnForm = false;
    history.replaceState(null, "", "#/companion");
    follow();
  }

  function follow() {
    journal = loadJournal();
    runNext(refresh);
  }

  async function refresh() {
    const seen = journal;
    const draft = seen.drafts.at(-1);
    if (isOnForm || draft?.kind === "deal" || !seen.table.enemy) {
      showForm();
      if (draft?.kind !== "deal") return leavePad();
      if (!isLoaded()) update({ facts: ["Waiting for the solver to load…"] });
      await pursue(draft);
      return;
    }
    if (!isCurrent() && !(await fetchScene())) return;
    if (journal.drafts !== seen.drafts) return runNext(refresh);
    if (draft && (await pursue(draft))) return;
    leavePad();
    await present();
  }

  async function fetchScene() {
    const { table } = journal;
    if (!shown) {
      showPage("game", "Companion");
      say("Bringing back your game…");
    }
    try {
      shown = { text: tableText(table), scene: await ask("position", { table }) };
    } catch (error) {
      if (signal.aborted || !isLoaded()) throw error;
      notice(`The saved game is damaged. ${/** @type {Error} */ (error).message}`);
      isOnForm = true;
      showForm();
      return false;
    }
    if (!isCurrent()) runNext(refresh);
    else drawScene(shown.scene);
    return isCurrent();
  }

  /**
   * Ask the draft's next question, or make it. False if it waits for a move that does not fit.
   * @param {Draft} draft
   */
  async function pursue(draft) {
    const isDeal = draft.kind === "deal";
    const given = isDeal ? { ...NO_GAME, ...chosenTable() } : journal.table;
    const asked = JSON.stringify([journal.table, journal.drafts]);
    const found = await ask("entered", { table: given, draft }).catch((error) => {
      if (error instanceof Refused) return error;
      throw error;
    });
    journal = loadJournal(); // Another tab may have made it already.
    if (asked !== JSON.stringify([journal.table, journal.drafts])) runNext(refresh);
    else if (found instanceof Refused) {
      if (isDeal) notice(found.message);
      else remark = `That was not entered. ${found.message}`;
      keep(withDraftShelved(journal));
    } else if (found.question) {
      if (isDeal) showForm();
      askFor(found.question, draft, {
        keep: (tapped, isDue) => keep(withTaps(journal, tapped), isDue),
        onCancel: cancel,
        onFix: (purpose) => keep(withDraft(journal, purpose)),
        onSlips: isDeal ? undefined : listSlips,
      });
    } else if (!found.table) return false;
    else if (isDeal) {
      beginGame(found.table);
      resume();
    } else keep(withDraftMade(journal, found.table));
    return true;
  }

  function cancel() {
    const [{ kind, given, taps }] = journal.drafts.slice(-1);
    const kept = Object.values(taps).flat().length ? " The cards that you tapped are kept." : "";
    if (kind === "move") remark = `${capitalized(given || "that move")} is not made yet.${kept}`;
    keep(withDraftShelved(journal));
  }

  function listSlips() {
    while (journal.drafts.length) cancel();
    state.slips?.open();
  }

  /** @param {TableScene} scene */
  function drawScene(scene) {
    const { table } = journal;
    const who = scene.players === 1 ? "solo" : `seat ${table.seat} of ${scene.players}`;
    showPage("game", "Companion", [who, counted(scene.fitting, "move"), ...scene.facts.options]);
    const mine = scene.status === "playing" && scene.seat === table.seat && !scene.misfit;
    showScene(scene, undoTools(), mine ? (move) => enter("move", 0, move) : null);
    const tools = [
      { id: "review-table", label: "Review the game so far", act: () => review("#open-options") },
      { id: "new-table", label: "New game, or a past one", act: () => openCompanion("new") },
    ];
    const { file, misfit, fitting } = scene;
    const note = misfit ? `These all stop before move ${fitting + 1}, which does not fit.` : "";
    update({ options: { tools, sharing: { file, route: analysisRoute(file), note } } });
    offerSlips(scene, []);
  }

  /** @returns {Tool[]} */
  function undoTools() {
    /** @param {(journal: Journal) => Journal} change */
    const making = (change) => () => keep(change(journal));
    return [
      { id: "undo", label: "Undo", act: canUndo(journal) && making(undone), repeats: true },
      { id: "redo", label: "Redo", act: journal.later.length > 0 && making(redone), repeats: true },
    ];
  }

  async function present() {
    if (!shown) return;
    const now = shown;
    const { scene } = now;
    const lead = remark && `${remark}\n`;
    remark = "";
    const outcome = scene.status === "playing" || scene.misfit ? "" : outcomeIn(scene);
    if (outcome !== journal.outcome) keep({ ...journal, outcome }, false);
    if (scene.misfit) offerMending(scene, lead);
    else if (outcome) showEnding(scene, outcome);
    else if (scene.seat !== journal.table.seat) offerPartner(scene, lead);
    else {
      if (!now.advice) say(lead);
      now.advice ??= await ask("advice", { table: journal.table });
      if (!isCurrent()) return;
      const { picked } = state.table;
      advise(now.advice.cards, now.advice.move);
      for (const card of picked) pick(card);
      say(`${lead}Advice: ${now.advice.move}. ${now.advice.why}`, "advice");
    }
  }

  /** @param {TableScene} scene */
  const outcomeIn = ({ status, medal }) => (medal ? `won with ${medal}` : status);

  /** @type {(scene: TableScene, outcome: string) => void} */
  function showEnding(scene, outcome) {
    const won = scene.status === "won";
    const defeated = `, with ${12 - scene.diagram.enemies} of 12 royals defeated`;
    const turns = journal.table.joined ? "" : ` in ${counted(scene.turns, "turn")}`;
    const result = [
      `${state.site.title}, with real cards and the companion`,
      capitalized(listed(scene.facts).join(", ")),
      capitalized(outcome) + (won ? turns : defeated),
    ];
    const tools = [
      undoTools()[0],
      { id: "new-game", label: "New game", act: () => openCompanion("new") },
      { id: "review", label: "Review", act: () => review("#review") },
    ];
    showResult(result.join("\n"), tools, won ? trophyFor(scene.medal) : undefined);
    say(scene.ending, won ? "right" : "wrong");
  }

  /** @type {(scene: TableScene, lead: string) => void} */
  function offerMending({ fitting, misfit }, lead) {
    const at = fitting + 1;
    const { moves } = journal.table;
    const waiting = moves.length - at;
    const kept = waiting ? ` ${counted(waiting, "later move is", "later moves are")} kept.` : "";
    const [undo, redo] = undoTools();
    const label = redo.act ? "Change" : `Change move ${at}`;
    showTools([
      undo,
      ...(redo.act ? [redo] : []),
      { id: "insert", label: "Insert", act: () => enter("insert", at) },
      { id: "remove", label: "Remove", act: () => removeMove(at) },
      { id: "change", label, main: true, act: () => enter("change", at) },
    ]);
    say(`${lead}Move ${at}, ${moves[fitting]}, no longer fits. ${misfit?.text}${kept}`, "wrong");
  }

  /** @type {(scene: TableScene, lead: string) => void} */
  function offerPartner(scene, lead) {
    const label = `Seat ${scene.seat}'s cards`;
    const last = scene.owed
      ? [{ id: "stuck", label: "Cannot pay", act: () => enter("stuck") }]
      : [{ id: "yield", label: "Yield", act: () => enter("move", 0, "yield") }].filter(() =>
          scene.cardless.includes("yield"),
        );
    showTools([
      ...undoTools(),
      { id: "partner", label, main: true, act: () => enter("move") },
      ...last,
    ]);
    say(`${lead}${toMove(scene)}. Tap in what they do.`);
  }

  /** @param {string} button */
  function review(button) {
    runNext(async () => {
      const { table } = journal;
      say("The coach is going through your game…");
      const replay = await ask("debrief", { table });
      const name = `table:${JSON.stringify(replay.steps[0].diagram.hand.cards)}`;
      const habit = await habitAfter(name, replay);
      await refresh();
      if (tableText(table) === shown?.text) showReplay({ ...replay, habit }, button);
    });
  }

  /** @type {(scene: TableScene, entries: Entry[]) => void} They are asked for once the dialog opens. */
  function offerSlips(scene, entries) {
    const { table } = journal;
    /** @param {Entry[]} found */
    const fill = (found) => state.slips && shown?.scene === scene && offerSlips(scene, found);
    update({
      slips: {
        entries,
        fitting: scene.fitting,
        chosen: 0,
        open: () => {
          offerSlips(scene, entries);
          update({ dialog: "slips" });
          ask("entries", { table }).then(fill, () => {});
        },
        enter,
        remove: removeMove,
        changeStart: () => changeStart(table),
      },
    });
  }

  watch(JOURNAL_KEY, follow, signal);
  watch(PAST_KEY, follow, signal);
  runNext(refresh);
}

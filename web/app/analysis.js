// The ways onto the analysis board: a link, the last game that was on it, a file or the editor.

import { LAST_BOARD_KEY, runBoard } from "./analysis_board.js";
import { editSetup } from "./editor.js";
import { oneAtATime } from "./engine.js";
import { showPage } from "./frame.js";
import { analysisRoute, linkedAnalysis } from "./links.js";
import { showOpener } from "./opener.js";
import { isLoaded } from "./solver_loading.js";
import { notice, update } from "./state.js";
import { load } from "./store.js";
import { shortened } from "./words.js";

/** @import { Opened } from "./jobs.d.ts" */

/** @type {(signal: AbortSignal, page: string, query: string) => void} */
export function showAnalysis(signal, page, query) {
  const asked = query || (page ? "" : load(LAST_BOARD_KEY, { query: "" }).query);
  const { file, outlook, strays } = linkedAnalysis(asked);
  const { ask, runNext } = oneAtATime(signal, notice);

  /** @type {(opened: Opened, at: import("./links.js").Outlook) => Promise<void>} */
  async function showBoard(opened, at) {
    showPage("analysis", "Analysis board");
    for (const warning of opened.warnings) notice(`In the game file, ${warning}.`);
    await runBoard(opened, at, signal).catch((error) => {
      if (!signal.aborted) showOpener(analyse, signal);
      throw error;
    });
  }

  /** @param {Opened} opened The board then writes its own address. */
  function analyse(opened) {
    history.pushState(null, "", "#/analysis");
    update({ notices: [], focus: { on: "#title", show: "html" } });
    runNext(() => showBoard(opened, linkedAnalysis("").outlook));
  }

  if (page === "edit") {
    const words = { title: "Set up a position", action: "Analyse" };
    /** @type {(setup: unknown, start: string) => void} */
    const submit = (_, start) => location.assign(`#/${analysisRoute(start)}`);
    const back = () => location.assign("#/analysis");
    editSetup({ name: "analysis", ...words, submit, back }, signal);
  } else if (!asked) showOpener(analyse, signal);
  else {
    showPage("analysis", "Analysis board", isLoaded() ? [] : ["Waiting for the solver to load…"]);
    for (const key of strays)
      notice(`The link's "${shortened(key)}" means nothing, and is left out.`);
    runNext(async () => {
      const opened = await ask("opened", { content: file });
      if (opened.fault) showOpener(analyse, signal, opened);
      else await showBoard(opened, outlook);
    });
  }
}

// The page on which a game is pasted or opened for the analysis board. What is typed is saved.

import { oneAtATime } from "./engine.js";
import { showPage } from "./frame.js";
import { bytesOf } from "./saving.js";
import { isLoaded } from "./solver_loading.js";
import { notice, update } from "./state.js";
import { load, save } from "./store.js";

/** @import { Opened } from "./jobs.d.ts" */
/** @import { Opener } from "./state.js" */

const TYPED_KEY = "analysis:typed";

/**
 * @param {(opened: Opened) => void} analyse
 * @param {AbortSignal} signal
 * @param {Opened} [linked] A link's game, which has a fault.
 */
export function showOpener(analyse, signal, linked) {
  let { text } = load(TYPED_KEY, { text: "" });
  /** @type {Opener["fault"]} */
  let fault = null;
  const { ask, run } = oneAtATime(signal, notice);

  /** @param {string} typed */
  function type(typed) {
    text = typed;
    save(TYPED_KEY, { text });
    draw();
  }

  /** @type {(source: string, opened: Opened) => void} Nothing that was typed is written over unasked. */
  function judge(source, opened) {
    if (!opened.fault) return analyse(opened);
    const take = () => {
      if (fault) fault = { ...fault, take: undefined };
      type(opened.text);
    };
    const lines = opened.text.split("\n");
    const mayTake = Boolean(opened.text) && opened.text !== text;
    const marked = opened.line ? (lines[opened.line - 1] ?? "") : "";
    fault = {
      text: `${source}${opened.fault}`,
      line: opened.line,
      marked,
      take: mayTake ? take : undefined,
    };
    if (mayTake && !text.trim()) take();
    draw();
    update({ focus: { on: "#opener-fault", show: "#opener-fault" } });
  }

  /** @type {(source: string, content: () => Promise<string>, isBase64: boolean) => void} */
  function read(source, content, isBase64) {
    if (!isLoaded()) update({ facts: ["Waiting for the solver to load…"] });
    run(async () => {
      const given = await content().catch(() => null);
      if (given === null) return notice("The file could not be read.");
      const opened = await ask("opened", { content: given, is_base64: isBase64 });
      update({ facts: [] });
      judge(source, opened);
    });
  }

  function draw() {
    const submit = () => read("", async () => text, false);
    const choose = (/** @type {File} */ file) => read(`${file.name}: `, () => bytesOf(file), true);
    update({ opener: { text, fault, type, submit, choose } });
  }

  showPage("opener", "Analysis board");
  draw();
  if (linked) judge("The link's game: ", linked);
}

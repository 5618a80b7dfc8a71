// The ways onto the analysis board: the editor, a file, or pasted text.

import { fileView, formView } from "./forms_view.js";
import { h } from "./vdom.js";
import { capitalized, shortened } from "./words.js";

/** @import { Opener } from "./state.js" */
/** @typedef {{target: HTMLInputElement}} Typed */

const LONGEST_MARK = 300;
const EXAMPLE = "seed: 42\nmoves: play 9D; pay 10H";

/** @param {Opener} opener */
export function openerView({ text, fault, type, submit, choose }) {
  const box = {
    ...{ id: "game-text", rows: 8, value: text, placeholder: EXAMPLE },
    ...{ spellcheck: "false", autocapitalize: "off", autocomplete: "off" },
    oninput: (/** @type {Typed} */ { target }) => type(target.value),
  };
  return formView("opener", submit, [
    h("p", {}, "Step through any game, try other moves, and see what each move is worth."),
    h("a", { id: "set-up", class: "button", href: "#/analysis/edit" }, "Set up a position"),
    fileView("game-file", "Open a game file", choose),
    h("label", { class: "field" }, "Or paste or type one ", h("textarea", box)),
    fault && faultView(fault),
    h("button", { class: "main" }, "Analyse"),
  ]);
}

/** @param {NonNullable<Opener["fault"]>} fault */
function faultView({ text, line, marked, take }) {
  const show = () => {
    const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("game-text"));
    const lines = box.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    box.focus();
    box.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    box.scrollTop = (box.scrollHeight * (line - 3)) / box.value.split("\n").length;
  };
  return h(
    "div",
    { id: "opener-fault", class: "message wrong", role: "alert", tabindex: -1 },
    h("p", {}, text.startsWith("line ") ? capitalized(text) : text),
    marked && h("pre", {}, `${line}  `, h("mark", {}, shortened(marked, LONGEST_MARK))),
    take
      ? h("button", { type: "button", id: "take-text", onclick: take }, "Put it in the box instead")
      : marked &&
          h("button", { type: "button", id: "show-line", onclick: show }, `Go to line ${line}`),
  );
}

// What every single page starts with. Its heading is written by Python, and stays.

import { closeDialog, dialogHeading, dialogView, noticesView, proseView } from "./page_view.js";
import { mount } from "./render.js";
import { replayView } from "./replay_view.js";
import { update } from "./state.js";

/** @param {(state: import("./state.js").State) => import("./vdom.js").Child} view */
export function mountSinglePage(view) {
  const open = () => update({ dialog: "rules" });
  document.getElementById("open-rules")?.addEventListener("click", open);
  mount((shown) => {
    const heading = dialogHeading("rules-dialog", "The rules in brief");
    return [
      noticesView(shown.notices),
      shown.replay ? replayView(shown.replay) : view(shown),
      dialogView(
        "rules-dialog",
        closeDialog,
        shown.dialog === "rules" && [heading, proseView("rules")],
      ),
    ];
  });
}

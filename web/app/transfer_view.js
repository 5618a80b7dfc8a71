// The page on which progress is kept safe: by installing the site, or in a file.

import { fileView } from "./forms_view.js";
import { isInstalled } from "./installing.js";
import { exportAll, importAll } from "./transfer.js";
import { h } from "./vdom.js";

/** @param {import("./state.js").State} state */
export function transferView({ transfer, install }) {
  const told = transfer && h("p", { class: `message ${transfer.kind}` }, transfer.text);
  return h(
    "section",
    { id: "progress", class: "sheet page" },
    h(
      "div",
      { class: "panel" },
      h("h2", {}, "Keep a copy, or move it"),
      h("p", {}, "Your games and your streak are kept in this browser alone."),
      h("button", { id: "export", class: "main", onclick: exportAll }, "Export all my progress"),
      fileView("import", "Import such a file", importAll),
      h("div", { id: "transfer", role: "status" }, told),
      h(
        "p",
        { class: "aside" },
        "An import adds to what is here. Of two tries at one puzzle, the further is kept.",
      ),
    ),
    isInstalled() ? h("p", {}, "The site is installed.") : installView(install),
  );
}

/** @param {(() => void) | null} install */
function installView(install) {
  return h(
    "div",
    { class: "panel" },
    h("h2", {}, "Install the site"),
    h(
      "p",
      {},
      "Safari erases a site's storage after a week without a visit, unless the site is installed.",
    ),
    install && h("button", { id: "install", onclick: install }, "Install"),
    h(
      "p",
      {},
      "On an iPhone or iPad, tap Share and then Add to Home Screen. The app starts empty, " +
        "so export your progress here and import it there. " +
        "Other browsers have Install in their menu.",
    ),
  );
}

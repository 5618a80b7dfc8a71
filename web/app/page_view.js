// What the single pages and the site both have: notices, dialogs, and the rules in brief.

import { update, withdrawNotice } from "./state.js";
import { h } from "./vdom.js";
import { graded, stars } from "./words.js";

/** @import { Notice, State } from "./state.js" */
/** @import { Child, VNode } from "./vdom.js" */

/** @param {Notice[]} notices */
export function noticesView(notices) {
  const boxes = notices.map((shown) => {
    const dismiss = () => withdrawNotice(shown.text);
    return h(
      "p",
      { key: shown.text, class: "message wrong" },
      h("span", {}, shown.text),
      shown.retry && h("button", { onclick: shown.retry }, "Retry"),
      h("button", { "aria-label": "Dismiss", onclick: dismiss }, "×"),
    );
  });
  return h("div", { id: "notices", role: "alert" }, boxes);
}

/**
 * A dialog is always drawn, since only one that is closed, not removed, gives the focus back.
 * @type {(id: string, close: () => void, content: Child[] | false | null) => VNode}
 */
export function dialogView(id, close, content) {
  const props = {
    id,
    "aria-labelledby": content ? `${id}-title` : undefined,
    oncancel: close,
    // The event comes late, by when the dialog may be open again.
    onclose: (/** @type {{target: HTMLDialogElement}} */ { target }) => target.open || close(),
    hook: (/** @type {HTMLDialogElement} */ dialog) => {
      if (!content) dialog.close();
      else if (!dialog.open) dialog.showModal();
    },
  };
  return h("dialog", props, content || []);
}

export const closeDialog = () => update({ dialog: "" });

/** @param {() => void} act */
export const closing = (act) => () => {
  closeDialog();
  act();
};

/** @type {(id: string, title: string) => VNode} */
export function dialogHeading(id, title) {
  const close = h("button", { onclick: closeDialog }, "Close");
  return h("div", { class: "heading" }, h("h2", { id: `${id}-title` }, title), close);
}

/** @param {number} difficulty */
export function gradeView(difficulty) {
  const props = { class: "grade", role: "img", "aria-label": graded(difficulty) };
  return h("span", props, stars(difficulty));
}

/** @param {"rules" | "strategy"} name Its words stand in the template of that name. */
export function proseView(name) {
  /** @param {HTMLElement} element */
  const hook = (element) => {
    const text = /** @type {HTMLTemplateElement} */ (document.getElementById(`${name}-text`));
    if (!element.hasChildNodes()) element.append(text.content.cloneNode(true));
  };
  return h("div", { key: name, hook });
}

/**
 * What a copy button says once it has been used.
 * @type {(copied: State["copied"], id: string) => string | undefined}
 */
export function copyLabel(copied, id) {
  if (copied?.by !== id || copied.worked === undefined) return undefined;
  return copied.worked ? "Copied" : "Copy it from the box";
}

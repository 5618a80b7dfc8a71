// Small helpers for every page. Text only ever enters a page as text.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
export function embedded(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/**
 * A disabled button would drop the keyboard's focus.
 * @param {Element} button
 * @param {boolean} dimmed
 */
export function dim(button, dimmed) {
  button.setAttribute("aria-disabled", String(dimmed));
}

/**
 * `handle` says whether it used the key.
 * @param {HTMLElement} section
 * @param {(event: KeyboardEvent) => unknown} handle
 */
export function onKey(section, handle) {
  document.addEventListener("keydown", (event) => {
    if (section.hidden || event.ctrlKey || event.altKey || event.metaKey) return;
    if (!document.querySelector("dialog[open]") && handle(event)) event.preventDefault();
  });
}

/**
 * Tell of a fault at the top of the page, once, until it is dismissed.
 * @param {string} text
 * @param {() => void} [retry]
 */
export function notice(text, retry) {
  if (byId("notices").textContent?.includes(text)) return;
  const box = make("p", { className: "message wrong" }, make("span", {}, text));
  const again = () => {
    box.remove();
    retry?.();
  };
  if (retry) box.append(make("button", { onclick: again }, "Retry"));
  box.append(make("button", { ariaLabel: "Dismiss", onclick: () => box.remove() }, "×"));
  byId("notices").append(box);
}

export function offerRules() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("rules-dialog"));
  byId("open-rules")?.addEventListener("click", () => dialog.showModal());
}

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion)").matches;

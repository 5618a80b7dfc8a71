// What surrounds every page of the site: which section shows, its heading, and its Options.

import { site } from "./days.js";
import { byId, make } from "./dom.js";
import { stars } from "./words.js";

export const optionsDialog = /** @type {HTMLDialogElement} */ (byId("options"));

/** @type {(section: string, title: string, facts?: (Node | string | false)[]) => void} */
export function showPage(section, title, facts = []) {
  for (const other of document.querySelectorAll("main > section")) {
    /** @type {HTMLElement} */ (other).hidden = other.id !== section;
  }
  byId("unstarted").hidden = byId("open-options").hidden = true;
  byId("title").textContent = title;
  document.title = title === site.title ? title : `${title} · ${site.title}`;
  showFacts(facts);
}

/** @param {(Node | string | false)[]} facts */
export function showFacts(facts) {
  byId("facts").replaceChildren(...facts.flatMap((fact) => (fact ? make("span", {}, fact) : [])));
}

/** @param {number} difficulty */
export function grade(difficulty) {
  const ariaLabel = `difficulty ${difficulty} of 5`;
  return make("span", { className: "grade", role: "img", ariaLabel }, stars(difficulty));
}

/** @type {(group: "deal" | "companion", label: string, fill: () => void) => void} */
export function offerOptions(group, label, fill) {
  byId("deal-options").hidden = group !== "deal";
  byId("companion-options").hidden = group !== "companion";
  byId("open-options").textContent = byId("options-title").textContent = label;
  byId("open-options").hidden = false;
  byId("open-options").onclick = () => {
    fill();
    optionsDialog.showModal();
  };
}

/** @param {string} route */
export const linkTo = (route) => `${location.href.replace(/[?#].*/s, "")}#/${route}`;

/** The site's own table options, as opposed to its players and rules. */
export const houseRules = () => site.facts.slice(2);

/**
 * The table that a form asks for: its players, and the site's options unless they are turned off.
 * @param {HTMLFormElement} form
 */
export function tableOf(form) {
  const given = new FormData(form);
  return { ...(given.has("house") ? site.table : {}), players: Number(given.get("players")) };
}

/** @param {HTMLFormElement} form */
export function offerHouseRules(form) {
  const choice = /** @type {HTMLElement} */ (form.querySelector(".house"));
  choice.hidden = !houseRules().length;
  choice.lastElementChild?.replaceChildren(`With ${houseRules().join(", ")}`);
}

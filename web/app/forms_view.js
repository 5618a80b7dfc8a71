// The forms that start a seeded game and a game with real cards.

import { updateForm } from "./frame.js";
import { h } from "./vdom.js";

/** @import { Form, State } from "./state.js" */
/** @import { Child, VNode } from "./vdom.js" */
/** @typedef {{target: HTMLInputElement}} Changed */

const MOST_PLAYERS = 4;

/** @param {State} state */
export function seedFormView({ forms, site }) {
  const input = {
    name: "seed",
    value: forms.seed.seed,
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
    placeholder: "Empty for a random deal",
    oninput: (/** @type {Changed} */ { target }) => updateForm("seed", { seed: target.value }),
  };
  return formView("seed", forms.seed, [
    h(
      "p",
      {},
      ["Any word or number is a ", h("b", {}, "seed")],
      ": it gives the same deal to everybody, so you can send its link to a friend. " +
        "You take seat 1. Any other seats are played by the fair player, " +
        "a program that sees only its own cards.",
    ),
    h("label", { class: "field" }, "Seed ", h("input", input)),
    ...tableFields("seed", forms.seed, site.facts.options),
    h("button", { class: "main" }, "Deal"),
  ]);
}

/** @param {State} state */
export function companionFormView({ forms: { companion: form }, site }) {
  const back = { type: "button", id: "companion-back", onclick: form.back };
  return formView("companion", form, [
    h(
      "p",
      {},
      "Playing with real cards? Tap in your hand, the enemy and each card that you draw, " +
        "and get advice for every move. It knows only what you can see.",
    ),
    ...tableFields("companion", form, site.facts.options),
    form.players > 1 &&
      choiceView("companion", form, "seat", "Your seat (seat 1 goes first)", form.players),
    h("button", { class: "main" }, "Tap in my hand"),
    form.back && h("button", back, "Back to my game"),
  ]);
}

/** @type {(label: string, props: object, on: boolean, set: (on: boolean) => void) => VNode} */
export function switchView(label, props, on, set) {
  const onchange = (/** @type {Changed} */ { target }) => set(target.checked);
  const input = h("input", { type: "checkbox", ...props, checked: on, onchange });
  return h("label", { class: "switch" }, input, h("span", {}, label));
}

/** @type {(name: string, form: Form, fields: Child[]) => VNode} */
function formView(name, form, fields) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    form.submit?.();
  };
  const panel = h("form", { id: `${name}-form`, class: "panel", onsubmit }, fields);
  return h("section", { id: name, class: "sheet page" }, panel);
}

/** @type {(name: keyof State["forms"], form: Form, houseRules: string[]) => Child[]} */
function tableFields(name, form, houseRules) {
  const set = (/** @type {boolean} */ house) => updateForm(name, { house });
  return [
    choiceView(name, form, "players", "Players", MOST_PLAYERS),
    houseRules.length > 0 &&
      switchView(`With ${houseRules.join(", ")}`, { name: "house" }, form.house, set),
  ];
}

/** @type {(name: keyof State["forms"], form: Form, field: "players" | "seat", legend: string, most: number) => VNode} */
function choiceView(name, form, field, legend, most) {
  const labels = Array.from({ length: most }, (_, index) => {
    const number = index + 1;
    const onchange = () => updateForm(name, { [field]: number });
    const radio = { type: "radio", name: field, value: `${number}`, onchange };
    return h("label", {}, h("input", { ...radio, checked: form[field] === number }), `${number}`);
  });
  const props = { id: `${name}-${field}`, class: "choice" };
  return h("fieldset", props, h("legend", {}, legend), labels);
}

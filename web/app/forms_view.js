// The forms that start a seeded game and a game with real cards, and the fields that forms share.

import { updateForm } from "./frame.js";
import { houseRules, MOST_PLAYERS, playersIn, rulesInWords, seatsUpTo } from "./house_rules.js";
import { h } from "./vdom.js";
import { counted } from "./words.js";

/** @import { HouseRule, TableOptions } from "./house_rules.js" */
/** @import { Form, PastGame, State } from "./state.js" */
/** @import { Child, VNode } from "./vdom.js" */
/** @typedef {{target: HTMLInputElement}} Changed */
/** @typedef {{options: TableOptions, seat: number}} Seated */

/** @param {State} state */
export function seedFormView({ forms: { seed: form } }) {
  const input = {
    name: "seed",
    value: form.seed,
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "off",
    placeholder: "Empty for a random deal",
    oninput: (/** @type {Changed} */ { target }) => updateForm("seed", { seed: target.value }),
  };
  return formView("seed", form.submit, [
    h(
      "p",
      {},
      ["Any word or number is a ", h("b", {}, "seed")],
      ": it gives the same deal to everybody, so you can send its link to a friend. " +
        "You take seat 1. Any other seats are played by the fair player, " +
        "a program that sees only its own cards.",
    ),
    h("label", { class: "field" }, "Seed ", h("input", input)),
    ...tableFields("seed", form, (change) => updateForm("seed", change), false),
    h("button", { class: "main" }, "Deal"),
  ]);
}

/** @param {State} state */
export function companionFormView({ forms: { companion: form } }) {
  /** @type {(id: string, label: string, onclick?: () => void) => Child} */
  const button = (id, label, onclick) =>
    onclick && h("button", { type: "button", id, onclick }, label);
  const fields = [
    h(
      "p",
      {},
      "Playing with real cards? Tap in your hand, the enemy and each card that you draw, " +
        "and get advice for every move. It knows only what you can see.",
    ),
    ...tableFields("companion", form, (change) => updateForm("companion", change), true),
    h("button", { class: "main" }, "Tap in my hand"),
    button("companion-join", "Join a game under way", form.join),
    button("companion-back", "Back to my game", form.back),
    form.back && h("p", { class: "aside" }, "A new game moves that one to your past games."),
  ];
  return formView("companion", form.submit, fields, pastGamesView(form.past ?? []));
}

/** @type {(label: string, props: object, on: boolean, set: (on: boolean) => void) => VNode} */
export function switchView(label, props, on, set) {
  const onchange = (/** @type {Changed} */ { target }) => set(target.checked);
  const input = h("input", { type: "checkbox", ...props, checked: on, onchange });
  return h("label", { class: "switch" }, input, h("span", {}, label));
}

/** @type {(name: string, submit: (() => void) | undefined, fields: Child[], below?: Child) => VNode} */
export function formView(name, submit, fields, below) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit?.();
  };
  const panel = h("form", { id: `${name}-form`, class: "panel", onsubmit }, fields);
  return h("section", { id: name, class: "sheet page" }, panel, below);
}

/**
 * The players, the house rules, and with `asksSeat` the visitor's own seat.
 * @type {(name: string, table: Seated, set: (table: Seated) => void, asksSeat: boolean) => Child[]}
 */
export function tableFields(name, { options, seat }, set, asksSeat) {
  const players = playersIn(options);
  /** @param {number} count */
  const setPlayers = (count) =>
    set({ options: { ...options, players: count }, seat: seat > count ? 1 : seat });
  const setSeat = (/** @type {number} */ own) => set({ options, seat: own });
  const rules = houseRules().map((rule) =>
    ruleView(rule, options, (changed) => set({ options: changed, seat })),
  );
  const chosen = rulesInWords(options).join(", ") || "none";
  return [
    choiceView(`${name}-players`, "Players", MOST_PLAYERS, players, setPlayers),
    asksSeat &&
      players > 1 &&
      choiceView(`${name}-seat`, "Your seat (seat 1 goes first)", players, seat, setSeat),
    h(
      "details",
      { id: `${name}-rules` },
      h("summary", {}, `House rules: ${chosen}`),
      h("div", { class: "stack" }, rules),
    ),
  ];
}

/** @type {(id: string, legend: string, most: number, chosen: number, set: (number: number) => void) => VNode} */
export function choiceView(id, legend, most, chosen, set) {
  const labels = seatsUpTo(most).map((number) => {
    const radio = { type: "radio", name: id, value: `${number}`, onchange: () => set(number) };
    return h("label", {}, h("input", { ...radio, checked: chosen === number }), `${number}`);
  });
  return h("fieldset", { id, class: "choice" }, h("legend", {}, legend), labels);
}

/** @type {(rule: HouseRule, options: TableOptions, set: (options: TableOptions) => void) => VNode} */
function ruleView({ name, label, explained, values }, options, set) {
  const offered = values.filter((value) => value !== false && value !== "standard");
  const onchange = (/** @type {Changed} */ { target }) => {
    const { [name]: _, ...others } = options;
    const value = offered.find((it) => String(it) === target.value);
    set(value === undefined ? others : { ...options, [name]: value });
  };
  const choices = offered.map((value) =>
    h("option", { value }, value === true ? "allowed" : String(value)),
  );
  const value = offered.includes(options[name]) ? String(options[name]) : "";
  const hook = (/** @type {HTMLSelectElement} */ select) => Object.assign(select, { value });
  const usual = h("option", { value: "" }, "standard");
  return h(
    "div",
    { key: name },
    h(
      "label",
      { class: "field row" },
      label,
      h("select", { name, onchange, hook }, usual, choices),
    ),
    h("p", { class: "aside" }, explained),
  );
}

/** @param {PastGame[]} games */
function pastGamesView(games) {
  const rows = games.map(({ title, facts, moves, open, remove }) =>
    h(
      "li",
      {},
      h("p", {}, h("b", {}, title), h("small", {}, [...facts, counted(moves, "move")].join(", "))),
      h("button", { class: "open-past", "data-once": true, onclick: open }, "Open"),
      h("button", { "data-once": true, onclick: remove }, "Delete"),
    ),
  );
  const heading = h("h2", {}, "Past games");
  return rows.length > 0 && h("div", { id: "past-games" }, heading, h("ul", {}, rows));
}

/** @type {(id: string, label: string, choose: (file: File) => void) => VNode} */
export function fileView(id, label, choose) {
  const onchange = (/** @type {Changed} */ { target }) => {
    if (target.files?.[0]) choose(target.files[0]);
    target.value = ""; // So that the same file can be chosen again once it is mended.
  };
  return h("label", { class: "field" }, `${label} `, h("input", { id, type: "file", onchange }));
}

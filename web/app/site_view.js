// The whole of the site's page, from the state.

import { analysisView } from "./analysis_view.js";
import { inWords, puzzleName } from "./calendar.js";
import { siteToday } from "./days.js";
import { editorView } from "./editor_view.js";
import { companionFormView, seedFormView } from "./forms_view.js";
import { homeView } from "./home_view.js";
import { openerView } from "./opener_view.js";
import { optionsButton, optionsView } from "./options_view.js";
import { padView } from "./pad_view.js";
import { gradeView, noticesView, proseView } from "./page_view.js";
import { replayView } from "./replay_view.js";
import { slipsButton, slipsView } from "./slips_view.js";
import { tableView } from "./table_view.js";
import { transferView } from "./transfer_view.js";
import { h } from "./vdom.js";

/** @import { Fact, State } from "./state.js" */
/** @import { Child } from "./vdom.js" */

const LINKS = {
  home: "Calendar",
  deal: "Deal",
  endgame: "Endgame",
  seed: "Seed",
  companion: "Companion",
  analysis: "Analysis",
  rules: "Rules",
};

/** @type {Record<State["page"], (state: State) => Child>} */
const PAGES = {
  "": () => h("p", { id: "unstarted", class: "sheet" }, "Loading…"),
  home: (state) => state.home && homeView(state.home, state),
  progress: transferView,
  seed: seedFormView,
  companion: companionFormView,
  rules: () => {
    const link = h("a", { href: "#/strategy" }, "How to win: rules of thumb");
    return h("section", { id: "rules", class: "sheet page" }, h("p", {}, link), proseView("rules"));
  },
  strategy: () => h("section", { id: "strategy", class: "sheet page" }, proseView("strategy")),
  game: tableView,
  editor: ({ editor }) => editor && editorView(editor),
  opener: ({ opener }) => opener && openerView(opener),
  analysis: ({ analysis }) => analysis && analysisView(analysis),
};

/** @param {State} state */
export function siteView(state) {
  const { nav, loading, facts, options, slips, replay } = state;
  const links = Object.entries(LINKS).map(([name, label]) => {
    const isHome = name === "home";
    const props = { id: `nav-${name}`, href: isHome ? "#/" : `#/${name}` };
    const icon = isHome && h("img", { src: "icon.svg", alt: "", width: 26, height: 26 });
    return h("a", { ...props, "aria-current": name === nav ? "page" : undefined }, icon, label);
  });
  const progress = { id: "loading", "aria-label": "Loading the solver", max: 1, value: loading };
  return [
    h(
      "header",
      { id: "top" },
      h("nav", { "aria-label": "Pages" }, links),
      loading !== null && h("progress", progress),
    ),
    h(
      "main",
      { "data-busy": state.busy },
      noticesView(state.notices),
      h(
        "div",
        { class: "heading" },
        h(
          "div",
          {},
          h("h1", { id: "title", tabindex: -1 }, headingOf(state)),
          h("p", { id: "facts", class: "facts" }, facts.map(factView)),
        ),
        slips && slipsButton(slips),
        options && optionsButton(),
      ),
      replay ? replayView(replay) : PAGES[state.page](state),
      optionsView(state),
      slipsView(state),
      padView(state.pad),
    ),
  ];
}

/** @param {State} state */
function headingOf({ daily, title, site }) {
  if (!daily) return title || site.title;
  const when = inWords(daily.day, { day: "numeric", month: "short" });
  return `${puzzleName(daily.kind, daily.day, siteToday())}, ${when}`;
}

/** @param {Fact} fact */
function factView(fact) {
  if (typeof fact === "string") return fact && h("span", {}, fact);
  return "warning" in fact ? h("strong", {}, fact.warning) : gradeView(fact.difficulty);
}

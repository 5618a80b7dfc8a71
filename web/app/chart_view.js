// A review's chances, as a bar for each move. The caption gives the same in words.

import { showStep } from "./replay.js";
import { classes, h } from "./vdom.js";

/** @type {Record<string, string>} */
const AIMS = { gold: "gold", silver: "silver", win: "a win" };

/** @type {(steps: import("./jobs.d.ts").ReplayStep[], at: number) => import("./vdom.js").Child} */
export function chartView(steps, at) {
  const aims = [...new Set(steps.flatMap(({ chance }) => chance?.aim ?? []))];
  if (!aims.length) return null;
  const bars = steps.slice(0, -1).map(({ chance, mistake }, index) =>
    h("span", {
      class: classes(chance && `for-${chance.aim}`, mistake && "marked", index === at && "here"),
      style: `--chance:${chance?.value ?? 0}`,
      onclick: () => showStep(index),
    }),
  );
  const key = aims.map((aim) => h("span", { class: `for-${aim}` }, AIMS[aim]));
  const hasMistakes = steps.some(({ mistake }) => mistake);
  return h(
    "figure",
    { id: "chart" },
    h("div", { role: "img", "aria-label": "The chance after each move, from 0 to 100%" }, bars),
    h("figcaption", {}, "Chance of", key, hasMistakes && h("span", { class: "marked" }, "mistake")),
  );
}

// Lists what the oldest browsers of package.json lack, of the styles and scripts given as JSON.
// `anywhere` has the scripts that must run in older ones too. tsc holds the rest to ES2023.

import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import autoprefixer from "autoprefixer";
import doiuse from "doiuse";
import { Linter } from "eslint";
import compat from "eslint-plugin-compat";
import postcss from "postcss";
import stylelint from "stylelint";

const OLDEST = JSON.parse(readFileSync("package.json", "utf-8")).browserslist;
const ASKED_FOR_FIRST = ["navigator.connection"];
// A browser that lacks one of these only looks a little plainer.
const HARMLESS = {
  caniuse: [
    "css-resize",
    "css-scrollbar",
    "css-touch-action",
    "css3-cursors",
    "extended-system-fonts",
  ],
  mdn: [
    ...["resize", "scrollbar-width", "accent-color", "cursor"].map((it) => `properties.${it}`),
    ...["-webkit-progress-bar", "-webkit-progress-value", "-moz-progress-bar"].map(
      (it) => `selectors.${it}`,
    ),
  ],
};

async function styleFaults(code) {
  const faults = [];
  const onFeatureUsage = ({ featureData, message }) => featureData.missing && faults.push(message);
  await postcss(doiuse({ ignore: HARMLESS.caniuse, onFeatureUsage })).process(code, { from: "" });
  const allow = { features: HARMLESS.mdn, partialImplementation: true };
  const rules = { "plugin/browser-compat": [true, { allow }] };
  const config = { plugins: ["stylelint-browser-compat"], rules };
  const { results } = await stylelint.lint({ code, codeFilename: "page.css", config });
  const { root } = await postcss(autoprefixer(OLDEST, { remove: false })).process(code, {
    from: "",
  });
  root.walkDecls(({ prop, value }) => {
    if (!code.includes(`${prop}:`)) faults.push(`${prop}: ${value} is needed`);
  });
  return [...faults, ...results[0].warnings.map(({ text }) => text)];
}

function scriptFaults(code, languageOptions) {
  const config = { plugins: { compat }, rules: { "compat/compat": "error" }, languageOptions };
  const settings = { polyfills: ASKED_FOR_FIRST };
  return new Linter().verify(code, { ...config, settings }).map(({ message }) => message);
}

const { styles, scripts, anywhere } = await json(process.stdin);
const found = [
  ...(await Promise.all(styles.map(styleFaults))),
  ...scripts.map((code) => scriptFaults(code, { ecmaVersion: 2023 })),
  ...anywhere.map((code) => scriptFaults(code, { ecmaVersion: 5, sourceType: "script" })),
];
console.log(JSON.stringify(found));

// Reads card names and diagrams as JSON, and writes the markup that the pages draw for each.

import { readFileSync } from "node:fs";
import { cardNames, diagramView } from "../../web/app/board_view.js";

function markupOf(node) {
  if (typeof node === "string") return node;
  const attributes = Object.entries(node.props)
    .filter(([name, value]) => name !== "key" && value !== undefined)
    .map(([name, value]) => ` ${name}="${value}"`);
  return `<${node.tag}${attributes.join("")}>${node.children.map(markupOf).join("")}</${node.tag}>`;
}

const { names, diagrams } = JSON.parse(readFileSync(0, "utf8"));
Object.assign(cardNames, names);
console.log(JSON.stringify(diagrams.map(diagramView).map(markupOf)));

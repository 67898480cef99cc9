// Everything about one unit, function, pass, header or template.

import { textAt, unpackTable } from "./data.js";
import { card, el, link } from "./dom.js";
import { flameAddressOf } from "./flame.js";
import { explanationOf, explanationText } from "./glossary.js";
import { runCard } from "./run.js";
import { rowOfSubject } from "./subjects.js";
import { showTable, tiles } from "./summaries.js";

const ROWS_IN_A_DETAIL = 8;

/** @param {Detail} detail */
function figuresOf(detail) {
  const found = rowOfSubject(detail);
  if (!found) return [];
  const cells = found.row.cells.filter(({ column }) => !["name", "summary"].includes(column.key));
  return [tiles({ ...found.table, rows: [{ ...found.row, cells }], notes: [] })];
}

/** @param {Detail} detail */
export function detailView(detail) {
  const { kind, name, tables, run } = detail;
  const [figures, ...others] = [
    ...figuresOf(detail),
    ...tables.map(unpackTable).map((table) => showTable(table, ROWS_IN_A_DETAIL)),
  ];
  const explanation = explanationOf(kind, textAt(name));
  const flame = kind === "unit" && flameAddressOf(name);
  return [
    el(
      "div",
      "subject",
      el("p", "kind", kind),
      el("h2", "", textAt(name)),
      flame && link(flame, "", "Show in the flame graph"),
    ),
    figures,
    explanation && card(null, explanationText(explanation)),
    run && runCard(run, "Memory over time"),
    others,
  ];
}

// A comparison's first screen: the verdict, the project's main figures, and how each unit moved.

import { cellText, trendOf } from "./cells.js";
import { pageTables, textAt, unpackTable, valueIn } from "./data.js";
import { choice, el, fill } from "./dom.js";
import { explained, explanationOf } from "./glossary.js";
import { tableCard } from "./table.js";

const MOVES_AT_FIRST = 12;

/**
 * The project's main figures, old and new.
 * @param {Comparison} comparison
 */
export function changeTiles({ moves }) {
  const main = moves.map((table) => unpackTable(table).title);
  const rows = pageTables.find(({ key }) => key === "project")?.rows ?? [];
  const tiles = rows.map((row) => {
    const figure = textAt(valueIn(row, "figure"));
    const [old, now, change] = ["old", "new", "corrected_change"].map((key) =>
      row.cells.find(({ column }) => column.key === key),
    );
    if (!main.includes(figure) || !old || !now || !change) return null;
    const isCorrected = Math.abs((change.value ?? 0) - (valueIn(row, "change") ?? 0)) >= 0.0005;
    return el(
      "div",
      "",
      el("dt", "", explained(el("span", "", figure), explanationOf("figure", figure))),
      el("dd", trendOf(change), cellText(change), isCorrected && el("span", "note", " corrected")),
      el("dd", "", `${cellText(old)} → ${cellText(now)}`),
    );
  });
  return rows.length > 0 && el("section", "figures", el("dl", "tiles", tiles));
}

/** @param {Comparison} comparison */
export function movesCard({ moves }) {
  const tables = moves.map(unpackTable);
  if (!tables.length) return null;
  const holder = el("div", "");
  /** @param {Table} table */
  const show = (table) => {
    const hadFocus = figures.contains(document.activeElement);
    fill(
      holder,
      tableCard(
        { ...table, title: "What grew and what shrank" },
        MOVES_AT_FIRST,
        el("div", "toolbar", figures),
      ),
    );
    if (hadFocus) figures.querySelectorAll("button")[tables.indexOf(table)].focus();
  };
  const figures = choice(
    "Figure",
    tables.map((table) => [table, table.title]),
    tables[0],
    show,
  );
  show(tables[0]);
  return holder;
}

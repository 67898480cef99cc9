// The view that the page opens on: the answers, and then the head of each long table.

import { changeTiles, movesCard } from "./comparison.js";
import { page, pageTables, textAt, valueIn } from "./data.js";
import { el, footnotes, prose } from "./dom.js";
import { runCard } from "./run.js";
import { detailIndexOf } from "./subjects.js";
import { showTable, tablePreview } from "./summaries.js";

const ROWS_ON_OVERVIEW = 10;

/** The tables that have a view of their own. */
export const longTables = pageTables.filter(
  ({ key, rows }) =>
    page.command === "report" &&
    key &&
    !["totals", "findings", "phases"].includes(key) &&
    rows.length,
);

/** @param {Table} table */
export const tableAddress = (table) => `#${table.key}`;

/** A page on memory shows its largest unit over time, below the table that it heads. */
function largestRun() {
  const table = pageTables.find(
    ({ columns }) =>
      columns.some(({ key }) => key === "peak_heap_bytes") && columns[0].key === "unit",
  );
  const unit = table?.rows.length ? valueIn(table.rows[0], "unit") : null;
  const run = unit !== null && page.details[detailIndexOf("unit", unit) ?? -1]?.run;
  return run ? { table, card: runCard(run, `The memory of ${textAt(unit)} over time`) } : undefined;
}

export function overview() {
  const { comparison } = page;
  const largest = largestRun();
  const lead = page.lead.map((sentence) => el("p", "", prose(textAt(sentence))));
  const previews = longTables.map((table) => tablePreview(table, tableAddress(table)));
  return [
    el("div", comparison ? `lead verdict ${comparison.outcome}` : "lead", lead),
    comparison && changeTiles(comparison),
    pageTables.map((table) => [
      comparison && table.key === "project" && movesCard(comparison),
      table === longTables[0] && el("div", "previews", previews),
      !longTables.includes(table) && showTable(table, ROWS_ON_OVERVIEW),
      table === largest?.table && largest.card,
    ]),
    el("div", "", footnotes(page.notes.map(textAt))),
  ];
}

// Tables at a glance: tiles, findings, the phase bar and the first rows of a long table.

import { bar, cellContent, cellText, trendOf } from "./cells.js";
import { isTextual, page, textAt, valueIn } from "./data.js";
import { card, el, footnotes, link, prose, styled } from "./dom.js";
import { explained, explanationOf } from "./glossary.js";
import { showPercent } from "./quantity.js";
import { tableCard } from "./table.js";

const PREVIEW_ROWS = 6;
const ITEMS_AT_FIRST = 8;
/** Of many figures, these get a tile, and the others wait behind a click. */
const HEADLINES = [
  "units",
  "cpu_ns",
  "peak_rss_bytes",
  "ggc_bytes",
  "turnover_bytes",
  "collections",
];

/**
 * A table of one row: its numbers as tiles, and its text below them.
 * @param {Table} table
 */
export function tiles(table) {
  const [row] = table.rows;
  const cells = row?.cells.filter((cell) => cell.value !== null) ?? [];
  const numbers = cells.filter((cell) => !isTextual(cell));
  const isHeadline = (/** @type {Cell} */ { column }) =>
    numbers.length <= HEADLINES.length || HEADLINES.includes(column.key);
  const others = numbers.filter((cell) => !isHeadline(cell));
  /** @param {Cell} cell */
  const pair = (cell) => {
    const explanation = isTextual(cell) ? undefined : explanationOf("figure", cell.column.key);
    const element = el(
      "div",
      "",
      el("dt", "", explained(el("span", "", cell.column.heading), explanation)),
      el("dd", trendOf(cell), cellContent(table, row, cell)),
      cell.column.share && table.whole > 0
        ? el("dd", "note", `${showPercent((cell.value ?? 0) / table.whole)} of the total`)
        : explanation && el("dd", "note", explanation.summary),
    );
    element.dataset.figure = cell.column.key;
    return element;
  };
  return el(
    "section",
    "figures",
    el("dl", "tiles", numbers.filter(isHeadline).map(pair)),
    others.length > 0 &&
      el("details", "", el("summary", "", "More figures"), el("dl", "tiles", others.map(pair))),
    cells.some(isTextual) && el("dl", "facts", cells.filter(isTextual).map(pair)),
    footnotes(table.notes),
  );
}

/**
 * A sentence whose times and sizes stand out.
 * @param {string} text
 */
const stressed = (text) =>
  text
    .split(/([+-]?\b\d[\d.]* (?:[µm]?s|min|h|[KMGT]iB)\b)/)
    .map((part, at) => (at % 2 ? el("b", "", part) : prose(part)));

/** @param {Table} table */
function numberedList({ title, rows, notes }) {
  /** @type {(cell: Cell, at: number) => HTMLElement} */
  const paragraph = (cell, at) => {
    const text = cellText(cell).replaceAll(" -> ", " → ");
    const opening = cell.column.key === "advice" && el("b", "", "Try: ");
    return el("p", "", opening, at ? prose(text) : stressed(text));
  };
  const items = rows.map(({ cells }) =>
    el("li", "", cells.filter(({ value }) => value !== null).map(paragraph)),
  );
  const later = el("ol", "findings", items.splice(ITEMS_AT_FIRST));
  later.style.counterReset = `finding ${ITEMS_AT_FIRST}`;
  return card(
    title,
    items.length > 0 && el("ol", "findings", items),
    later.hasChildNodes() &&
      el("details", "", el("summary", "", `${later.children.length} more`), later),
    footnotes(notes),
  );
}

/** @param {Table} table */
function phaseBar(table) {
  const parts = table.rows.map((row) => {
    const name = textAt(valueIn(row, "name"));
    const share = (valueIn(row, "cpu_ns") ?? 0) / table.whole;
    const label = [el("b", "", showPercent(share)), el("span", "", name)];
    const part = explained(el("div", "", label), explanationOf("phase", name));
    part.tabIndex = -1;
    return styled(part, { flex: `${1000 * share} 0 0`, background: page.colours[name] ?? "" });
  });
  const element = el("div", "phase-bar", parts);
  element.setAttribute("aria-hidden", "true");
  return element;
}

/**
 * A whole table, in the way that suits it.
 * @param {Table} table
 * @param {number} [limit] How many rows to show at first.
 */
export function showTable(table, limit) {
  if (table.shape === "object") return tiles(table);
  if (table.shape === "list") return numberedList(table);
  return table.key === "phases"
    ? tableCard(table, undefined, phaseBar(table))
    : tableCard(table, limit);
}

/**
 * The first rows of a table, with only their name and their main figure.
 * @param {Table} table
 * @param {string} address Of the whole table.
 */
export function tablePreview(table, address) {
  const rows = table.rows.filter((row) => !row.isRest).slice(0, PREVIEW_ROWS);
  const { columns } = table;
  const main = columns.find((c) => c.share || c.signed) ?? columns.find((c) => !isTextual(c));
  /** @param {Row} row */
  const figureOf = (row) => row.cells.find((cell) => cell.column === main);
  const largest = Math.max(...rows.map((row) => Math.abs(figureOf(row)?.value ?? 0)));

  const items = rows.map((row) => {
    const figure = figureOf(row);
    const [name, ...others] = row.cells.filter(isTextual);
    const aside = others.find(({ column }) => ["pass", "summary"].includes(column.key));
    return el(
      "li",
      "",
      el(
        "div",
        "",
        name && cellContent(table, row, name),
        aside && el("span", "note", cellText(aside)),
      ),
      figure && el("span", `figure ${trendOf(figure)}`, cellText(figure)),
      figure && bar(Math.abs(figure.value ?? 0) / largest),
    );
  });
  const heading = [el("h2", "", table.title), el("span", "note", main?.heading)];
  const all = link(address, "", "See all");
  all.setAttribute("aria-label", `See all of ${table.title}`);
  return card(null, el("div", "toolbar", heading, all), el("ol", "preview", items));
}

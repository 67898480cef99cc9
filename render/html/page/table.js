// A table that sorts and searches. Rows for the rest stay at its foot.

import { bar, cellContent, cellText, trendOf } from "./cells.js";
import { filledCellsOf, isTextual, page, textAt } from "./data.js";
import { button, card, el, fill, footnotes, searchBox } from "./dom.js";
import { explained, explanationOf } from "./glossary.js";
import { showCount, showPercent, showQuantity } from "./quantity.js";
import { rowPictureFor } from "./row-pictures.js";

const ROWS_AT_FIRST = 100;
const ROWS_NOT_WORTH_HIDING = 3;
const ROWS_WORTH_SEARCHING = 16;

/** @param {Column} column */
const columnClass = (column) =>
  `${isTextual(column) ? `is-${column.type}` : "is-number"} ${column.optional ? "optional" : ""}`;

/**
 * @param {Table} table
 * @param {Row} row
 * @param {Cell[]} cells
 * @param {RowPicture} [rowPicture]
 */
function tableRow(table, row, cells, rowPicture) {
  const colour = table.key === "phases" ? page.colours[cellText(cells[0])] : undefined;
  const data = cells.map((cell) => {
    const className = `${columnClass(cell.column)} ${trendOf(cell)}`;
    const share = (cell.value ?? NaN) / table.whole;
    return [
      el("td", className, cellContent(table, row, cell)),
      cell.column.share &&
        el("td", "is-share", el("span", "", showPercent(share)), bar(share, colour)),
    ];
  });
  const picture = rowPicture && el("td", "is-picture", rowPicture.draw(row));
  return el("tr", row.isRest ? "rest" : "", data[0], picture, data.slice(1));
}

/**
 * Empty cells come last either way.
 * @param {number} at
 * @param {number} sign
 * @returns {(a: Row, b: Row) => number}
 */
function byColumn(at, sign) {
  const collator = new Intl.Collator("en", { numeric: true });
  return ({ cells: { [at]: a } }, { cells: { [at]: b } }) => {
    if (a.value === null || b.value === null)
      return Number(a.value === null) - Number(b.value === null);
    if (isTextual(a)) return sign * collator.compare(textAt(a.value), textAt(b.value));
    return a.type.localeCompare(b.type) || sign * (a.value - b.value);
  };
}

/**
 * @param {Table} table
 * @param {Column[]} columns
 * @param {(order: (a: Row, b: Row) => number) => void} sort
 */
function tableHead(table, columns, sort) {
  const headings = columns.map((column) => {
    const sortHere = () => {
      const before = heading.getAttribute("aria-sort");
      const ascending = before ? before === "descending" : isTextual(column);
      head.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      sort(byColumn(table.columns.indexOf(column), ascending ? 1 : -1));
    };
    const label = button("", sortHere, column.heading);
    const explanation = isTextual(column) ? undefined : explanationOf("figure", column.key);
    const heading = el("th", columnClass(column), explained(label, explanation));
    return [heading, column.share && el("th", "is-share", "Share")];
  });
  const head = el("thead", "", el("tr", "", headings));
  return head;
}

/**
 * @param {Row} row
 * @param {string[]} words
 */
function rowMatches(row, words) {
  const text = row.cells.filter(isTextual).map(cellText).join("\n").toLowerCase();
  return words.every((word) => text.includes(word));
}

/**
 * @param {Table} table
 * @param {number} limit How many rows to show at first.
 * @param {Content} [picture] Shown above the rows.
 */
export function tableCard(table, limit = ROWS_AT_FIRST, picture) {
  if (!table.rows.length) return card(table.title, footnotes(table.notes));
  const cellsOf = filledCellsOf(table);
  const rowPicture = rowPictureFor(table);
  const rows = table.rows.filter((row) => !row.isRest);
  const [body, more, status] = [el("tbody", ""), el("div", "more"), el("span", "note")];
  status.setAttribute("role", "status");
  let query = "";
  if (rows.length <= limit + ROWS_NOT_WORTH_HIDING) limit = rows.length;

  /** @param {Row} row */
  const draw = (row) => tableRow(table, row, cellsOf(row), rowPicture);
  const update = () => {
    const found = query ? rows.filter((row) => rowMatches(row, query.split(/\s+/))) : rows;
    fill(body, found.slice(0, limit).map(draw));
    const of = query ? `${showQuantity(found.length, "count")} of ` : "";
    status.textContent = of + showCount(rows.length, "row");
    const hidden = found.length - limit;
    fill(more, hidden > 0 && button("", showMore, `Show more (${showCount(hidden, "row")} left)`));
  };
  const showMore = () => {
    const first = limit;
    limit *= 4;
    update();
    body.rows[first].tabIndex = -1;
    body.rows[first].focus();
  };
  update();

  const columns = cellsOf(table.rows[0]).map((cell) => cell.column);
  const head = tableHead(table, columns, (order) => {
    rows.sort(order);
    update();
  });
  if (rowPicture) head.rows[0].cells[0].after(el("th", "is-picture", rowPicture.heading));
  const foot = el("tfoot", "", table.rows.filter((row) => row.isRest).map(draw));
  const search = searchBox("Search", (typed) => {
    query = typed;
    update();
  });
  const searchable = rows.length >= ROWS_WORTH_SEARCHING && columns.some(isTextual);
  const element = card(
    null,
    el("div", "toolbar", el("h2", "", table.title), searchable && [status, search]),
    picture,
    rowPicture?.legend,
    el("div", "scroller", el("table", "", head, body, foot)),
    more,
    footnotes(table.notes),
  );
  element.dataset.table = table.key;
  return element;
}

// What one cell looks like.

import { isTextual, page, shortTextAt, textAt } from "./data.js";
import { cssPercent, el, link, styled } from "./dom.js";
import { explained, explanationOf } from "./glossary.js";
import { showQuantity } from "./quantity.js";
import { detailAddress, kindNamedIn } from "./subjects.js";

/** @param {Cell} cell */
export function cellText(cell) {
  if (isTextual(cell)) return textAt(cell.value);
  const plus = cell.column.signed && (cell.value ?? 0) > 0 ? "+" : "";
  return plus + showQuantity(cell.value, cell.type);
}

/** @param {string} [colour] */
export const swatch = (colour = "var(--line)") => styled(el("i", "swatch"), { background: colour });

/**
 * @param {number} ratio
 * @param {string} [colour]
 */
export const bar = (ratio, colour = "var(--bar)") =>
  el("span", "bar", styled(el("i", ""), { width: cssPercent(ratio), background: colour }));

/**
 * When room is short, the directory gives way before the file's name.
 * @param {string} path
 */
function pathParts(path) {
  const cut = path.lastIndexOf("/") + 1;
  return [el("span", "folder", path.slice(0, cut)), el("span", "file", path.slice(cut))];
}

/**
 * A cell's text, as a link to its detail and with its explanation where those exist.
 * @param {Table} table
 * @param {Row} row
 * @param {Cell} cell
 */
export function cellContent(table, row, cell) {
  const text = cellText(cell);
  if (cell.value === null || !isTextual(cell) || row.isRest) return text;

  const kind = kindNamedIn(table, cell.column) ?? "";
  const content = cell.type === "path" ? pathParts(text) : shortTextAt(cell.value);
  const address = detailAddress(kind, cell.value, row);
  const element = address ? link(address, cell.type, content) : el("span", cell.type, content);
  const explanation = explanationOf(kind, text);
  if (!explanation && cell.type !== "prose") element.title = text;
  if (kind === "phase") element.prepend(swatch(page.colours[text]));
  if (kind === "status") element.dataset.status = text;
  return explained(element, explanation);
}

/**
 * "grew" or "shrank" for a change that is large enough to colour.
 * @param {Cell} cell
 */
export function trendOf({ column, type, value }) {
  if (!column.signed || !value || (type === "ratio" && Math.abs(value) < 0.0005)) return "";
  return value > 0 ? "grew" : "shrank";
}

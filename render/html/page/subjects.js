// Which cells name a unit, function, pass, header or template, and where its detail is.

import { page, pageTables } from "./data.js";

/** What the `name` column of a table names. */
const KIND_OF_TABLE = new Map([
  ["phases", "phase"],
  ["passes", "pass"],
  ["functions", "function"],
  ["headers", "header"],
  ["templates", "template"],
]);

const KIND_OF_COLUMN = new Map([
  ["object", "unit"],
  ["unit", "unit"],
  ["top_unit", "unit"],
  ["function", "function"],
  ["pass", "pass"],
  ["last_pass", "pass"],
  ["phase", "phase"],
  ["status", "status"],
  ["kind", "problem"],
  ["header", "header"],
  ["metric", "figure"],
  ["figure", "figure"],
]);

/**
 * @param {Layout} table
 * @param {Column} column
 */
export function kindNamedIn(table, { key }) {
  return key === "name" ? KIND_OF_TABLE.get(table.key) : KIND_OF_COLUMN.get(key);
}

/**
 * The row that holds a subject's own figures, and its table.
 * @param {Detail} detail
 */
export function rowOfSubject({ kind, row }) {
  const table = pageTables.find(({ key }) => KIND_OF_TABLE.get(key) === kind);
  return table && row !== undefined ? { table, row: table.rows[row] } : undefined;
}

/**
 * Undefined for a name that two functions have.
 * @type {Map<string, number | undefined>}
 */
const detailIndices = new Map();
page.details.forEach((detail, index) => {
  const key = `${detail.kind} ${detail.name}`;
  detailIndices.set(key, detail.kind === "function" && detailIndices.has(key) ? undefined : index);
  if (detail.kind === "function")
    detailIndices.set(`function id ${rowOfSubject(detail)?.row.functionId}`, index);
});

/**
 * The index of a subject's detail, if the page has it.
 * @param {string} kind
 * @param {TextIndex} name
 * @param {Row} [row] The one that names it.
 */
export const detailIndexOf = (kind, name, row) =>
  detailIndices.get(
    kind === "function" && row?.functionId !== undefined
      ? `function id ${row.functionId}`
      : `${kind} ${name}`,
  );

/** @type {(...subject: Parameters<typeof detailIndexOf>) => string | undefined} */
export function detailAddress(...subject) {
  const index = detailIndexOf(...subject);
  return index === undefined ? undefined : `#detail/${index}`;
}

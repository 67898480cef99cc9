// The page's data, and its tables in a shape that is easy to read.

/** @type {Page} */
export const page = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {TextIndex | null | undefined} index */
export const textAt = (index) => page.strings[index ?? -1] ?? "";

/** @param {TextIndex} index */
export const shortTextAt = (index) => textAt(page.abbreviations[index] ?? index);

/** @param {{type: ColumnType}} holder A cell or a column. */
export const isTextual = ({ type }) => ["text", "name", "path", "prose"].includes(type);

/**
 * @param {PackedTable} packed
 * @returns {Table}
 */
export function unpackTable([layout, title, whole, rows, rests, notes]) {
  /** @type {(column: Column, cell?: PackedCell) => Cell} */
  const unpackCell = (column, cell = null) =>
    Array.isArray(cell)
      ? { column, type: cell[1], value: cell[0] }
      : { column, type: column.type, value: cell };
  return {
    ...page.layouts[layout],
    title: textAt(title),
    whole,
    notes: notes.map(textAt),
    rows: rows.map((cells, index) => ({
      cells: page.layouts[layout].columns.map((column, at) => unpackCell(column, cells[at])),
      functionId: cells[page.layouts[layout].columns.length],
      isRest: index >= rows.length - rests,
    })),
  };
}

export const pageTables = page.tables.map(unpackTable);

/**
 * @param {Row} row
 * @param {string} key
 */
export const valueIn = (row, key) =>
  row.cells.find((cell) => cell.column.key === key)?.value ?? null;

/**
 * The cells of the columns that have a value in some row. A header's chains wait for its detail.
 * @param {Table} table
 * @returns {(row: Row) => Cell[]}
 */
export function filledCellsOf(table) {
  const filled = table.columns.map(
    ({ key }, at) => key !== "via" && table.rows.some((row) => row.cells[at].value !== null),
  );
  return (row) => row.cells.filter((_, at) => filled[at]);
}

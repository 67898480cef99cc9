// Pictures in the rows of some tables: what fills a peak, and how far a figure moved.

import { swatch } from "./cells.js";
import { valueIn } from "./data.js";
import { cssPercent, el, styled } from "./dom.js";
import { explained, explanationOf } from "./glossary.js";

const PEAK_COLOURS = new Map([
  ["peak_heap_bytes", "#f5a95c"],
  ["peak_overhead_bytes", "#f2cf6b"],
  ["peak_malloc_bytes", "#74b4ec"],
  ["peak_code_bytes", "#a3b3c9"],
  ["peak_other_bytes", "#cfa5e0"],
]);

/**
 * @param {Row[]} rows
 * @param {string} key
 */
const largestIn = (rows, key) =>
  rows.reduce((largest, row) => Math.max(largest, Math.abs(valueIn(row, key) ?? 0)), 0);

/**
 * @param {Table} table
 * @returns {RowPicture}
 */
function peakPicture({ columns, rows }) {
  const parts = columns.filter(({ key }) => PEAK_COLOURS.has(key));
  const largest = largestIn(rows, "peak_rss_bytes");
  const keys = parts.map(({ key, heading }) => {
    const explanation = explanationOf("figure", key);
    const summary = explanation && el("span", "note", ` ${explanation.summary}`);
    return explained(el("span", "", swatch(PEAK_COLOURS.get(key)), heading, summary), explanation);
  });
  return {
    heading: "Its parts",
    legend: el("div", "legend", keys),
    draw: (row) =>
      el(
        "span",
        "stack",
        parts.map(({ key }) =>
          styled(el("i", ""), {
            width: cssPercent((valueIn(row, key) ?? 0) / largest),
            background: PEAK_COLOURS.get(key) ?? "",
          }),
        ),
      ),
  };
}

/**
 * A bar to the right of the middle for what grew, and to the left for what shrank.
 * @param {Table} table
 * @param {Column} change
 * @returns {RowPicture}
 */
function changePicture({ rows }, { key }) {
  const largest = largestIn(rows, key);
  return {
    heading: "Shrank or grew",
    draw(row) {
      const ratio = (valueIn(row, key) ?? 0) / largest;
      const bar = styled(el("i", ratio > 0 ? "grew" : "shrank"), {
        "margin-left": cssPercent(ratio < 0 ? 0.5 + ratio / 2 : 0.5),
        width: cssPercent(Math.abs(ratio) / 2),
      });
      return el("span", "stack change", bar);
    },
  };
}

/** @param {Table} table */
export function rowPictureFor(table) {
  if (table.columns.some(({ key }) => PEAK_COLOURS.has(key))) return peakPicture(table);
  const change = table.columns.find(({ key }) => key === "delta");
  return change && changePicture(table, change);
}

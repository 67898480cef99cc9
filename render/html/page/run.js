// One unit's memory over time, with its stages, collections and IPA marks.

import { swatch } from "./cells.js";
import { memoryChart } from "./chart.js";
import { page } from "./data.js";
import { card, el } from "./dom.js";
import { explained, explanationOf } from "./glossary.js";
import { showQuantity } from "./quantity.js";

/** @param {Run} run */
export const stagesOf = ({ stages, end }) =>
  stages.map(([name, start], at) => ({
    name,
    from: 1000 * start,
    to: 1000 * (stages[at + 1]?.[1] ?? end),
    colour: page.colours[name] ?? "gray",
  }));

/** @param {string[]} names */
export const stageLegend = (names) =>
  Object.keys(page.colours)
    .filter((name) => names.includes(name))
    .map((name) =>
      explained(el("span", "", swatch(page.colours[name]), name), explanationOf("phase", name)),
    );

/**
 * @param {(number | null)[][]} pairs Microseconds and KiB.
 * @returns {import("./chart.js").Point[]}
 */
const curveOf = (pairs) =>
  pairs
    .flatMap(([at, kib]) => (at === null || kib === null ? [] : [{ at, kib }]))
    .sort((a, b) => a.at - b.at)
    .map(({ at, kib }) => [1000 * at, 1024 * kib]);

/**
 * @param {Run} run
 * @param {Content} title
 */
export function runCard(run, title) {
  const stages = stagesOf(run);
  const rss = curveOf(run.samples.map(([at, rss]) => [at, rss]));
  const beforeCollections = run.collections.map(([at, , before]) => [at, before]);
  const heap = curveOf([
    ...beforeCollections,
    ...run.collections.map(([, end, , after]) => [end, after]),
    ...run.samples.map(([at, , heap]) => [at, heap]),
  ]);

  /** @param {number} ns */
  const describe = (ns) => {
    /** @param {import("./chart.js").Point[]} points */
    const nearest = (points) =>
      [...points].sort((a, b) => Math.abs(a[0] - ns) - Math.abs(b[0] - ns))[0]?.[1] ?? null;
    const stage = stages.find(({ to }) => ns <= to)?.name ?? "";
    return [
      el("p", "summary", `${showQuantity(ns, "ns")} · ${stage}`),
      el(
        "p",
        "",
        `RSS ${showQuantity(nearest(rss), "bytes")}, GGC heap ${showQuantity(nearest(heap), "bytes")}`,
      ),
    ];
  };
  /** @type {(className: string, name: string, figure: string) => HTMLElement} */
  const key = (className, name, figure) =>
    explained(
      el("span", "", el("i", `swatch ${className}`), name),
      explanationOf("figure", figure),
    );

  return card(
    title,
    memoryChart({
      label: "The compiler's RSS and GGC heap over time",
      height: 260,
      end: 1000 * run.end,
      series: [
        { className: "rss", points: rss },
        { className: "heap", points: heap },
      ],
      bands: stages,
      marks: run.marks.map(([name, at]) => ({ name, at: 1000 * at })),
      dots: curveOf(beforeCollections),
      describe,
    }),
    el(
      "div",
      "legend",
      key("rss", "RAM in use (RSS)", "rss_bytes"),
      key("heap", "GCC's collected heap (GGC)", "heap_bytes"),
      run.collections.length > 0 && key("dot", "a collection", "collections"),
    ),
    el("div", "legend", stageLegend(stages.map(({ name }) => name))),
  );
}

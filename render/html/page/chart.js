// A chart of bytes over time.

import { el, fill, onWidth, styled, svg } from "./dom.js";
import { scaleFor } from "./quantity.js";
import { hideTooltip, showTooltip } from "./tooltip.js";

export const CHART_MARGIN = { left: 64, right: 12, top: 24, bottom: 26 };

/**
 * @typedef {[ns: number, bytes: number]} Point
 * @typedef {object} Chart
 * @property {string} label For those who cannot see it.
 * @property {number} height
 * @property {number} end In nanoseconds.
 * @property {{className: string, points: Point[]}[]} series
 * @property {(ns: number) => Content} describe The tooltip for a moment.
 * @property {{from: number, to: number, colour: string}[]} [bands] Drawn along the time axis.
 * @property {{at: number, name: string}[]} [marks]
 * @property {Point[]} [dots]
 */

/**
 * Round values from 0 up to `end`, about `count` of them, with their labels.
 * @param {number} end
 * @param {"ns" | "bytes"} type
 * @param {number} count
 */
function axisTicks(end, type, count) {
  const { suffix, size } = scaleFor(end, type);
  const rough = end / size / Math.max(1, count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.floor(end / size / step) + 1 }, (_, at) => ({
    value: at * step * size,
    label: at ? Number((at * step).toPrecision(6)) + suffix : "0",
  }));
}

/**
 * @param {Chart} chart
 * @param {number} width
 */
function drawChart({ label, height, end, series, describe, bands, marks, dots }, width) {
  const { left, right, top, bottom } = CHART_MARGIN;
  const base = height - bottom;
  const highest = Math.max(1, ...series.flatMap(({ points }) => points.map(([, bytes]) => bytes)));
  /** @param {number} ns */
  const x = (ns) => left + ((width - left - right) * ns) / end;
  /** @param {number} bytes */
  const y = (bytes) => base - ((base - top) * bytes) / (1.04 * highest);

  const grid = axisTicks(1.04 * highest, "bytes", height / 45).map(({ value, label }) => [
    svg("line", { class: "grid", x1: left, x2: width - right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, label),
  ]);
  const times = axisTicks(end, "ns", width / 110).map(({ value, label }) => {
    const anchor = x(value) > width - 30 ? "end" : "middle";
    return svg("text", { x: x(value), y: height - 3, "text-anchor": anchor }, label);
  });
  const curves = series.map(({ className, points }) => {
    if (!points.length) return null;
    const line = `M${points.map(([ns, bytes]) => `${x(ns)},${y(bytes)}`).join("L")}`;
    return [
      svg("path", { class: `area ${className}`, d: `${line}V${base}H${x(points[0][0])}Z` }),
      svg("path", { class: `curve ${className}`, d: line }),
    ];
  });
  const strip = bands?.map(({ from, to, colour }) =>
    svg("rect", {
      x: x(from),
      width: Math.max(0, x(to) - x(from)),
      y: base + 1,
      height: 8,
      fill: colour,
    }),
  );
  // Marks can be very close together, so their labels take turns at facing left and right.
  const flags = marks?.map(({ at, name }, index) => {
    const facesLeft = index % 2 === 0 ? x(at) > left : x(at) > width - 60;
    const place = { x: x(at) + (facesLeft ? -4 : 4), y: facesLeft && index % 2 ? 22 : 10 };
    return [
      svg("line", { class: "mark", x1: x(at), x2: x(at), y1: 0, y2: base }),
      svg("text", { ...place, "text-anchor": facesLeft ? "end" : "start" }, name),
    ];
  });
  const spots = dots?.map(([ns, bytes]) =>
    svg("circle", { class: "dot", cx: x(ns), cy: y(bytes), r: 4 }),
  );
  const cursor = svg("line", { class: "cursor", y1: top, y2: base, visibility: "hidden" });

  const attributes = { width, height, role: "img", "aria-label": label };
  const image = svg("svg", attributes, grid, times, curves, strip, flags, spots, cursor);
  image.onmousemove = ({ clientX, clientY }) => {
    const ratio = (clientX - image.getBoundingClientRect().left - left) / (width - left - right);
    const ns = Math.round(end * Math.min(1, Math.max(0, ratio)));
    cursor.setAttribute("transform", `translate(${x(ns)})`);
    cursor.setAttribute("visibility", "visible");
    showTooltip(describe(ns), { left: clientX + 12, top: clientY, bottom: clientY + 8 });
  };
  image.onmouseleave = () => {
    cursor.setAttribute("visibility", "hidden");
    hideTooltip();
  };
  return image;
}

/** @param {Chart} chart */
export function memoryChart(chart) {
  const element = styled(el("div", "chart"), { height: `${chart.height}px` });
  onWidth(element, (width) => fill(element, drawChart({ ...chart, end: chart.end || 1 }, width)));
  return element;
}

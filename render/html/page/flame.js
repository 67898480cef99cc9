// The flame graph, with its root at the top. The address holds the tree and the frame that fills
// the width, so that Back undoes a zoom.

import { swatch } from "./cells.js";
import { page, shortTextAt, textAt } from "./data.js";
import {
  button,
  card,
  choice,
  cssPercent,
  el,
  fill,
  link,
  moveWithArrows,
  onWidth,
  searchBox,
  styled,
} from "./dom.js";
import {
  framesOf,
  isAbovePhases,
  layOutFrames,
  pathTo,
  phasesBelow,
  searchFrames,
  stripesOf,
} from "./frames.js";
import { explanationOf, explanationText } from "./glossary.js";
import { showCount, showPercent, showQuantity } from "./quantity.js";
import { stageLegend } from "./run.js";
import { detailAddress } from "./subjects.js";
import { hideTooltip, withTooltip } from "./tooltip.js";

const FRAME_HEIGHT = 28;
const NARROWEST_FRAME = 6;
const NARROWEST_LABEL = 34;
const TREE_LABELS = {
  units: "By unit",
  phases: "By phase",
  functions: "By function",
  includes: "Includes",
};
const NOT_ITEMISED =
  "Work too small to have a frame of its own. The record of a large unit lists only the " +
  "costliest pairs of a function and a pass, so part of a function's cost can be here. " +
  "The graph by function has each function's whole cost.";

/** @type {Weight} */
let flameWeight = "cpu_ns";

/**
 * The address that shows a unit's frame, if it has one.
 * @param {TextIndex} unit
 */
export function flameAddressOf(unit) {
  const tree = page.trees.find(({ name }) => name === "units");
  const index = tree ? framesOf(tree).findIndex((frame) => frame.unit === unit) : -1;
  return index < 0 ? undefined : `#flame/units/${index}`;
}

/** @param {Frame} frame */
function describeFrame(frame) {
  const [root] = pathTo(frame);
  /** @type {(weight: Weight, type: ColumnType) => string} */
  const figure = (weight, type) =>
    `${showQuantity(frame[weight], type)} (${showPercent(frame[weight] / root[weight])})`;
  return [
    el("p", "kind", frame.parent ? frame.kind : "total"),
    el("p", "summary", textAt(frame.unit ?? frame.name)),
    el("p", "", `CPU ${figure("cpu_ns", "ns")} · allocated ${figure("ggc_bytes", "bytes")}`),
    frame.kind === "rest" && el("p", "note", NOT_ITEMISED),
  ];
}

/** @param {Frame} frame */
function zoomedPanel(frame) {
  const kind = frame.kind.replace("system ", "");
  const address = detailAddress(kind, frame.unit ?? frame.name);
  const explanation = explanationOf(kind, textAt(frame.name));
  return [
    el(
      "div",
      "",
      describeFrame(frame),
      address && el("p", "", link(address, "", `More on this ${kind}`)),
    ),
    explanation && el("div", "", explanationText(explanation)),
  ];
}

/**
 * @param {Frame} frame
 * @param {boolean} labelled
 * @param {() => void} zoom
 */
function frameButton(frame, labelled, zoom) {
  const name = shortTextAt(frame.name);
  const label = /file|header/.test(frame.kind) ? name.slice(name.lastIndexOf("/") + 1) : name;
  const figure = showQuantity(frame[flameWeight], flameWeight === "cpu_ns" ? "ns" : "bytes");
  const content = labelled && el("span", "", label, " ", el("small", "", figure));
  const element = button(frame.kind === "rest" ? "block faint" : "block", zoom, content);
  element.setAttribute("aria-label", `${label}, ${figure}`);
  const summary = explanationOf(frame.kind, textAt(frame.name))?.summary;
  styled(element, { "--colour": frame.colour });
  return withTooltip(element, () => [describeFrame(frame), summary && el("p", "note", summary)]);
}

/**
 * Siblings that are too narrow to tell apart. Units and directories have their phases below.
 * @param {Frame[]} frames
 * @param {boolean} labelled
 * @param {() => void} zoom
 */
function groupButton(frames, labelled, zoom) {
  const noun = ["unit", "file"].includes(frames[0].kind) ? frames[0].kind : "part";
  const label = showCount(frames.length, `small ${noun}`);
  const element = button("block group", zoom, labelled && el("span", "", label));
  element.setAttribute("aria-label", label);
  styled(element, { "--stripes": stripesOf(frames, flameWeight) });
  if (isAbovePhases(frames[0])) {
    const phases = frames.flatMap(phasesBelow);
    styled(element, { "--below": stripesOf(phases, flameWeight) }).classList.add("with-phases");
  }
  return withTooltip(element, () => `${label}. Click to zoom in.`);
}

/**
 * @param {Box} box
 * @param {number} pixels The graph's width.
 * @param {(zoom: Zoom) => void} zoomTo
 */
function boxButton(box, pixels, zoomTo) {
  const labelled = box.width * pixels >= NARROWEST_LABEL;
  const element = box.range
    ? groupButton(box.frames, labelled, () => zoomTo(box))
    : frameButton(box.frame, labelled, () => zoomTo(box));
  element.tabIndex = -1;
  return styled(element, {
    left: cssPercent(box.left),
    width: cssPercent(box.width),
    top: `${box.frames[0].depth * FRAME_HEIGHT}px`,
    height: `${FRAME_HEIGHT}px`,
  });
}

/** @param {PackedTree} tree */
function legendOf(tree) {
  const frames = framesOf(tree);
  if (tree.name === "units" || tree.name === "phases")
    return stageLegend(
      frames.filter(({ kind }) => kind === "phase").map(({ name }) => textAt(name)),
    );
  return [
    ["file", "files"],
    ["function", "the functions that they define"],
    ["pass", "each function's costliest passes"],
    ["header", "your headers"],
    ["system header", "system headers"],
  ].map(([kind, label]) => {
    const colour = frames.find((frame) => frame.kind === kind)?.colour;
    return colour && el("span", "", swatch(colour), label);
  });
}

/** @param {string[]} address The tree's name, the frame's index, and a range of its children. */
export function flameView([treeName, frameIndex, from, to]) {
  let tree = page.trees.find(({ name }) => name === treeName) ?? page.trees[0];
  /** @type {Zoom} */
  let zoom = { frame: framesOf(tree)[Number(frameIndex)] ?? framesOf(tree)[0] };
  if (to) zoom.range = [Number(from), Number(to)];
  let query = "";
  const [graph, caption, panel] = [el("div", "flame"), el("p", "caption"), el("div", "zoomed")];
  const [legend, status] = [el("div", "legend"), el("span", "note")];
  status.setAttribute("role", "status");

  /** @param {Zoom} target */
  const zoomTo = ({ frame, range }) => {
    zoom = { frame, range };
    const parts = ["#flame", tree.name, framesOf(tree).indexOf(frame), ...(range ?? [])];
    history.pushState(null, "", parts.join("/"));
    draw();
  };

  const draw = () => {
    const frames = framesOf(tree);
    const pixels = graph.clientWidth;
    const hadFocus = graph.contains(document.activeElement);
    const boxes = layOutFrames(zoom, flameWeight, NARROWEST_FRAME / pixels);
    const { found, total } = searchFrames(frames, query, flameWeight);
    const elements = boxes.map((box) => {
      const element = boxButton(box, pixels, zoomTo);
      element.classList.toggle(
        "found",
        box.frames.some((frame) => found.has(frame)),
      );
      return element;
    });
    hideTooltip();
    fill(graph, elements);
    graph.classList.toggle("searching", query !== "");
    const rows = boxes.map(({ frames: [frame] }) => frame.depth + (isAbovePhases(frame) ? 2 : 1));
    graph.style.height = `${Math.max(...rows) * FRAME_HEIGHT}px`;
    elements[zoom.frame.depth].tabIndex = 0;
    if (hadFocus) elements[zoom.frame.depth].focus({ preventScroll: true });
    status.textContent = query && `${showPercent(total / frames[0][flameWeight])} matches`;
    caption.textContent = `Wider is costlier. From the top: ${tree.legend}. Click to zoom.`;
    fill(legend, legendOf(tree));
    fill(panel, zoomedPanel(zoom.frame));
  };
  onWidth(graph, draw);
  moveWithArrows(graph);
  graph.addEventListener("keydown", ({ key }) => {
    const frame = zoom.range ? zoom.frame : zoom.frame.parent;
    if (key === "Escape" && frame) zoomTo({ frame });
  });

  /** @type {[PackedTree, string][]} */
  const trees = page.trees.map((each) => [each, TREE_LABELS[each.name]]);
  /** @type {[Weight, string][]} */
  const weights = [
    ["cpu_ns", "CPU time"],
    ["ggc_bytes", "Memory allocated"],
  ];
  const controls = [
    choice("Tree", trees, tree, (chosen) => zoomTo({ frame: framesOf((tree = chosen))[0] })),
    choice("Width", weights, flameWeight, (chosen) => {
      flameWeight = chosen;
      zoomTo({ frame: zoom.frame });
    }),
    el("span", "spacer"),
    status,
    searchBox("Highlight", (typed) => {
      query = typed;
      draw();
    }),
  ];
  return card(null, el("div", "toolbar", controls), caption, graph, legend, panel);
}

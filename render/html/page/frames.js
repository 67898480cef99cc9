// The trees behind the flame graph.

import { page, textAt } from "./data.js";
import { cssPercent } from "./dom.js";

/** @type {Map<PackedTree, Frame[]>} */
const unpackedTrees = new Map();

/**
 * All frames of a tree, parents first.
 * @param {PackedTree} tree
 */
export function framesOf(tree) {
  const frames = unpackedTrees.get(tree) ?? [];
  if (frames.length) return frames;
  unpackedTrees.set(tree, frames);

  /** @type {Frame[]} */
  const path = [];
  for (let at = 0, units = 0; at < tree.frames.length; at += 6) {
    const [depth, name, kind, colour, cpu, ggc] = tree.frames.slice(at, at + 6);
    path[depth] = {
      name,
      kind: textAt(kind),
      colour: textAt(colour),
      depth,
      unit: textAt(kind) === "unit" ? tree.units[units++] : null,
      cpu_ns: cpu,
      ggc_bytes: ggc,
      parent: path[depth - 1] ?? null,
      children: [],
    };
    path[depth - 1]?.children.push(path[depth]);
    frames.push(path[depth]);
  }
  return frames;
}

/**
 * From the root down to the frame.
 * @param {Frame | null} frame
 * @returns {Frame[]}
 */
export const pathTo = (frame) => (frame ? [...pathTo(frame.parent), frame] : []);

/** @param {Frame} frame */
export const isAbovePhases = ({ kind }) => kind === "directory" || kind === "unit";

/** @type {(frame: Frame) => Frame[]} */
export const phasesBelow = (frame) =>
  isAbovePhases(frame) ? frame.children.flatMap(phasesBelow) : [frame];

/**
 * The frames whose names hold the query, and their weight, in which no part counts twice.
 * @param {Frame[]} frames
 * @param {string} query
 * @param {Weight} weight
 */
export function searchFrames(frames, query, weight) {
  const matches = page.strings.map((text) => text.toLowerCase().includes(query));
  const found = new Set(frames.filter((frame) => query && matches[frame.name]));
  let total = 0;
  for (const frame of found)
    if (!pathTo(frame.parent).some((above) => found.has(above))) total += frame[weight];
  return { found, total };
}

/** @type {(frames: Frame[], weight: Weight) => number} */
const weightOf = (frames, weight) => frames.reduce((sum, frame) => sum + frame[weight], 0);

/**
 * Widest first, and the rest last.
 * @param {Frame} frame
 * @param {Weight} weight
 */
const childrenOf = (frame, weight) =>
  frame.children
    .filter((child) => child[weight] > 0)
    .sort((a, b) => Number(a.kind === "rest") - Number(b.kind === "rest") || b[weight] - a[weight]);

/**
 * Where to draw the zoomed frame, those above it and those below it.
 * @param {Zoom} zoom
 * @param {Weight} weight
 * @param {number} narrowest As a part of the whole width.
 */
export function layOutFrames(zoom, weight, narrowest) {
  // So that a zoom on a group of narrow frames makes room for some of them.
  const mostInAGroup = Math.ceil(0.8 / narrowest);
  const zoomedChildren = childrenOf(zoom.frame, weight).slice(...(zoom.range ?? []));
  const whole = zoom.range ? weightOf(zoomedChildren, weight) : zoom.frame[weight];
  /** @type {Box[]} */
  const boxes = pathTo(zoom.frame).map((frame) => ({ frame, frames: [frame], left: 0, width: 1 }));

  for (let at = boxes.length - 1; at < boxes.length; at++) {
    const { frame, range } = boxes[at];
    if (range) continue;
    const children = frame === zoom.frame ? zoomedChildren : childrenOf(frame, weight);
    const skipped = frame === zoom.frame ? (zoom.range?.[0] ?? 0) : 0;
    /** @param {Frame} child */
    const isNarrow = (child) => child[weight] / whole < narrowest;
    for (let from = 0, left = boxes[at].left; from < children.length;) {
      const run = children.slice(from, from + mostInAGroup);
      const firstWide = run.findIndex((child) => !isNarrow(child));
      const frames = firstWide < 0 ? run : run.slice(0, Math.max(1, firstWide));
      const width = weightOf(frames, weight) / whole;
      const start = skipped + from;
      if (firstWide === 0) boxes.push({ frame: frames[0], frames, left, width });
      else if (width >= narrowest / 8)
        boxes.push({ frame, range: [start, start + frames.length], frames, left, width });
      left += width;
      from += frames.length;
    }
  }
  return boxes;
}

/**
 * A CSS gradient in which each colour of the frames has its part of the width.
 * @param {Frame[]} frames
 * @param {Weight} weight
 */
export function stripesOf(frames, weight) {
  const whole = weightOf(frames, weight);
  let done = 0;
  const stops = [...new Set(frames.map(({ colour }) => colour))].map((colour) => {
    done += weightOf(
      frames.filter((frame) => frame.colour === colour),
      weight,
    );
    return `${colour} 0 ${cssPercent(done / whole)}`;
  });
  return whole ? `linear-gradient(to right, ${stops.join()})` : "none";
}

// What render/html*.c puts into the page. A TextIndex is an index into `strings`.

type TextIndex = number;

type ColumnType =
  "text" | "name" | "path" | "prose" | "count" | "ns" | "bytes" | "boolean" | "ratio" | "real";

interface Column {
  key: string;
  heading: string;
  type: ColumnType;
  share: boolean;
  signed: boolean;
  optional: boolean;
}

/** What all tables of one sort have in common. */
interface Layout {
  key: string;
  shape: "rows" | "object" | "list";
  columns: Column[];
}

/** A pair stands for a number whose type is not its column's. */
type PackedCell = number | [number, ColumnType] | null;

type PackedTable = [
  layout: number,
  title: TextIndex | null,
  whole: number,
  rows: PackedCell[][],
  restsAtTheEnd: number,
  notes: TextIndex[],
];

type SubjectKind = "unit" | "function" | "pass" | "header" | "template";

/** One compile over time, in microseconds and KiB. */
interface Run {
  stages: [name: string, start: number][];
  samples: [at: number, rss: number | null, heap: number | null][];
  collections: [at: number, end: number, before: number | null, after: number | null][];
  marks: [name: string, at: number][];
  end: number;
}

interface Detail {
  kind: SubjectKind;
  name: TextIndex;
  /** But for a unit, its row in the page's table of that kind. */
  row?: number;
  tables: PackedTable[];
  run?: Run | null;
}

/** Frames come parents first, as six numbers: depth, name, kind, colour, cpu_ns and ggc_bytes. */
interface PackedTree {
  name: "units" | "phases" | "functions" | "includes";
  legend: string;
  frames: number[];
  /** The unit of each frame of that kind, in their order. */
  units: TextIndex[];
}

interface Build {
  slots: number;
  end_ns: number;
  units: [
    name: TextIndex,
    slot: number,
    start_ns: number,
    wall_ns: number,
    peak_rss_bytes: number | null,
    status: TextIndex,
  ][];
  rss_step_ns: number;
  rss_bytes: number[];
  peak_bytes: number;
  peak_jobs: number;
  notes: TextIndex[];
}

interface Comparison {
  outcome: "pass" | "regression" | "incomplete";
  /** A table of the units for each main figure. */
  moves: PackedTable[];
}

interface Explanation {
  kind: string;
  /** The names on this page that it explains. */
  names: string[];
  summary: string;
  detail: string | null;
  large_when: string | null;
  advice: string | null;
}

interface Page {
  command: string;
  title: string;
  directory: string | null;
  lead: TextIndex[];
  notes: TextIndex[];
  strings: string[];
  /** From a long C++ name to a shorter one. */
  abbreviations: Record<TextIndex, TextIndex | undefined>;
  layouts: Layout[];
  tables: PackedTable[];
  details: Detail[];
  trees: PackedTree[];
  build: Build | null;
  comparison: Comparison | null;
  glossary: Explanation[];
  /** Of each phase and branch of the phase tree. */
  colours: Record<string, string | undefined>;
}

// The same, unpacked.

interface Cell {
  column: Column;
  type: ColumnType;
  value: number | null;
}

interface Row {
  cells: Cell[];
  isRest: boolean;
  /** Tells functions of one name apart. It is packed after the last cell. */
  functionId: PackedCell | undefined;
}

interface Table extends Layout {
  title: string;
  whole: number;
  rows: Row[];
  notes: string[];
}

/** A small picture in each row of a table. */
interface RowPicture {
  heading: string;
  legend?: Content;
  draw(row: Row): Content;
}

type Weight = "cpu_ns" | "ggc_bytes";

interface Frame extends Record<Weight, number> {
  name: TextIndex;
  kind: string;
  colour: string;
  depth: number;
  unit: TextIndex | null;
  parent: Frame | null;
  children: Frame[];
}

/** What fills the width: a frame, or with `range` some of its children. */
interface Zoom {
  frame: Frame;
  range?: [from: number, to: number];
}

/** One frame as drawn, or siblings that are each too narrow. A click zooms to it. */
interface Box extends Zoom {
  frames: Frame[];
  /** As parts of the whole width. */
  left: number;
  width: number;
}

type Content = Node | string | null | undefined | false | Content[];

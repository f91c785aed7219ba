/** The result types of `puzzlepad.stress.visualization`. Each `label` is its `text`, truncated. */

export interface Pictures {
  guess: PictureKind | null;
  figures: { [K in PictureKind]?: Figure<K> };
}

export type PictureKind = keyof Geometry;

export interface Figure<K extends PictureKind> {
  /** A string in the page's language, or a string per language if the result is stored. */
  caption: string | Record<string, string>;
  cases: (Geometry[K] & CaseDetails)[];
}

export interface CaseDetails {
  /** The case's number, from 1, if the input has several. */
  number: number | null;
  /** The case's scalars, such as "N = 3, K = 2". */
  title: string;
  queries: { text: string; marks: number[] }[];
}

/** The offsets of the bars, cells (row by row) or vertices that the selected query refers to. */
export interface Marks {
  marks: number[];
}

export interface Geometry {
  /** `start` is the index of each array's first element. */
  bars: { arrays: Bar[][]; names: string[]; start: number };
  grid: { rows: { text: string; label: string; tone: string; shade: number }[][] };
  points: {
    /** `x` and `y` are in [0, 1], and `y` increases upwards. */
    points: { x: number; y: number; text: string; label: string }[];
    columns: Tick[];
    rows: Tick[];
    isStretched: boolean;
  };
  tree: GraphGeometry;
  graph: GraphGeometry;
}

export interface Bar {
  text: string;
  label: string;
  /** The value, normalized to [-1, 1]. */
  height: number;
}

interface Tick {
  at: number;
  label: string;
}

type Pixel = [x: number, y: number];

export interface GraphGeometry {
  size: Pixel;
  radius: number;
  vertices: { at: Pixel; label: string; value: string; valueAt: Pixel }[];
  /** `arrow` is a triangle, or is empty if the edge has no direction. */
  edges: { text: string; curve: Pixel[]; arrow: Pixel[]; label: string; labelAt: Pixel }[];
}

/** The figure data from explain.py. Hero indices are 0-based, and y increases upwards. */
import { t } from "../../platform/i18n";

export type Cell = readonly [x: number, y: number];

export interface Fault {
  tick: number;
  heroes: number[];
  cell: Cell | null;
  /** The ticks whose letters are highlighted in the orders of `heroes`. */
  letters: number[];
  label: string;
}

export interface Figure {
  keys: Record<string, Cell>;
  /** The contest's maximum absolute start coordinate. */
  square: number;
  starts: Cell[];
  rings: number[];
  orders: string[];
  /** The number of replayed letters in each hero's orders. */
  moves: number[];
  lastTick: number;
  arrivals: { tick: number; hero: number }[];
  /** `bound[k]` is the earliest possible tick of arrival number k + 1. */
  bound: number[];
  boundReason: string;
  fault: Fault | null;
}

export const localize: typeof t = (key, args) => t(`save-the-world.view.${key}`, args);

export const formatCell = ([x, y]: Cell): string => `(${x}, ${y})`;

export const makeRange = (first: number, last: number, step = 1): number[] =>
  Array.from(
    { length: Math.max(0, Math.floor((last - first) / step) + 1) },
    (_, i) => first + i * step,
  );

/** Returns the smallest of 1, 2, 5, 10, 20… that is at least `minimum`. */
export function roundUpStep(minimum: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, minimum)));
  return power * ([1, 2, 5].find((factor) => factor * power >= minimum) ?? 10);
}

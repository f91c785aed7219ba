/** The board data from play.py, and the move syntax. Hero indices are 0-based. */
import type { Cell, Fault, Figure } from "../figure";

/** An empty map has only `starts`. */
export interface Board extends Pick<Figure, "keys" | "starts" | "orders"> {
  /** The tick at which each hero's route ends at home, if it does. */
  arrivals: (number | null)[];
  par: number;
  /** The number of visible cells beyond the heroes. */
  margin: number;
  faults: Fault[];
  last: { hero: number; move: string } | null;
}

/** A hero's cell at each tick, from 0. */
export type Route = readonly Cell[];

export const HOME: Cell = [0, 0];
const HUE_COUNT = 4;

export const isSameCell = (a: Cell, b: Cell): boolean => a[0] === b[0] && a[1] === b[1];

export const getLastCell = (route: Route): Cell => route.at(-1) ?? HOME;

export const getHueClass = (hero: number): string => `hue-${(hero % HUE_COUNT) + 1}`;

export function traceRoute({ keys, starts }: Board, hero: number, orders: string): Route {
  const route = [starts[hero] ?? HOME];
  for (const letter of orders) {
    const [[x, y], [dx, dy]] = [getLastCell(route), keys[letter] ?? HOME];
    route.push([x + dx, y + dy]);
  }
  return route;
}

export const formatStepMove = (hero: number, key: string): string => `${hero + 1}${key}`;

export const formatRedrawMove = (hero: number, prefixLength: number, letters = ""): string =>
  `${hero + 1}:${prefixLength}${letters}`;

/** Parses `move`, which for a hint always has the form `HERO:0ORDERS`. */
export function parseHintMove(board: Board, move: string): { hero: number; route: Route } {
  const [number, orders = ""] = move.split(":0");
  const hero = Number(number) - 1;
  return { hero, route: traceRoute(board, hero, orders) };
}

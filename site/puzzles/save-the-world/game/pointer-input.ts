/** Converts pointer presses and drags on the map to moves. */
import type { Stroke } from "../../../components/figure/canvas";
import { getCellAtPoint } from "../camera-bounds";
import { type Cell, makeRange } from "../figure";
import { type Board, formatRedrawMove, getLastCell, HOME, isSameCell, type Route } from "./board";

/**
 * A drag enters a cell only within this distance of its centre, so a diagonal drag skips the
 * adjacent cells.
 */
const CELL_HIT_RADIUS = 0.45;

export interface PointerContext {
  board: Board;
  routes: readonly Route[];
  selected: number;
  selectHero(hero: number): void;
  playMove(move: string): void;
  isCellVisible(cell: Cell): boolean;
}

const getDistance = (a: Cell, b: Cell) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

/** Returns undefined if the press is on no hero, route or adjacent cell, so that the drag pans. */
export function startStroke(context: PointerContext, x: number, svgY: number): Stroke | undefined {
  const { routes, selected } = context;
  const cell = getCellAtPoint(x, svgY);
  if (!context.isCellVisible(cell)) return undefined;
  const selectedRoute = routes[selected] ?? [];
  const findLastTick = (route: Route) => route.findLastIndex((other) => isSameCell(other, cell));
  const grabRoute = (hero: number, tick: number, truncatesOnTap = false) => {
    context.selectHero(hero);
    return new RouteStroke(context, hero, routes[hero]?.slice(0, tick + 1) ?? [], truncatesOnTap);
  };

  if (isSameCell(cell, getLastCell(selectedRoute)))
    return grabRoute(selected, selectedRoute.length - 1);
  const heroAtStart = context.board.starts.findIndex((start) => isSameCell(start, cell));
  if (heroAtStart >= 0) return grabRoute(heroAtStart, 0);
  if (findLastTick(selectedRoute) >= 0)
    return grabRoute(selected, findLastTick(selectedRoute), true);
  const heroAtRouteEnd = routes.findIndex((route) => isSameCell(getLastCell(route), cell));
  if (heroAtRouteEnd >= 0 && !isSameCell(cell, HOME))
    return grabRoute(heroAtRouteEnd, findLastTick(routes[heroAtRouteEnd] ?? []));
  if (
    getDistance(cell, getLastCell(selectedRoute)) === 1 &&
    !isSameCell(getLastCell(selectedRoute), HOME)
  ) {
    const stroke = grabRoute(selected, selectedRoute.length - 1);
    stroke.moveToCell(cell);
    return stroke;
  }
  const heroOnRoute = isSameCell(cell, HOME)
    ? -1
    : routes.findIndex((route) => findLastTick(route) >= 0);
  return heroOnRoute < 0
    ? undefined
    : grabRoute(heroOnRoute, findLastTick(routes[heroOnRoute] ?? []));
}

/**
 * One drag. Stores a local copy of `route`, since a drag does not wait for the backend's replies.
 */
class RouteStroke implements Stroke {
  constructor(
    private readonly context: PointerContext,
    private readonly hero: number,
    private route: Route,
    private truncatesOnTap: boolean,
  ) {}

  move(x: number, svgY: number): void {
    const cell = getCellAtPoint(x, svgY);
    if (Math.hypot(cell[0] - x, cell[1] + svgY) < CELL_HIT_RADIUS) this.moveToCell(cell);
  }

  release(x: number, svgY: number): void {
    this.moveToCell(getCellAtPoint(x, svgY));
    if (this.truncatesOnTap)
      this.context.playMove(formatRedrawMove(this.hero, this.route.length - 1));
  }

  moveToCell(cell: Cell): void {
    const { route, context, hero } = this;
    const [lastCell, tick] = [getLastCell(route), route.length - 1];
    const steps = getDistance(lastCell, cell);
    if (!steps || !context.isCellVisible(cell)) return;
    // Dragging back truncates the route, even across a corner. A longer cycle is sent as a move,
    // and the backend reports the revisit.
    const previousTick = route.findLastIndex((other) => isSameCell(other, cell));
    if (previousTick >= 0 && tick - previousTick <= steps + 1) {
      this.route = route.slice(0, previousTick + 1);
      context.playMove(formatRedrawMove(hero, previousTick));
    } else if (isSameCell(lastCell, HOME)) return;
    else {
      this.route = [...route, ...rasterizeLine(lastCell, cell)];
      context.playMove(
        formatRedrawMove(hero, tick, encodeOrders(context.board, this.route.slice(tick))),
      );
    }
    this.truncatesOnTap = false;
  }
}

/** Returns the cells after `from` up to `to`, which a fast drag skips. Stops early at home. */
function rasterizeLine(from: Cell, to: Cell): Cell[] {
  const steps = getDistance(from, to);
  const interpolateAxis = (axis: 0 | 1, step: number) =>
    from[axis] + Math.round(((to[axis] - from[axis]) * step) / steps);
  const cells = makeRange(1, steps).map(
    (step): Cell => [interpolateAxis(0, step), interpolateAxis(1, step)],
  );
  return cells.slice(0, cells.findIndex((cell) => isSameCell(cell, HOME)) + 1 || steps);
}

function encodeOrders({ keys }: Board, route: Route): string {
  const findKey = ([x, y]: Cell, index: number) => {
    const [fromX, fromY] = route[index] ?? HOME;
    return Object.entries(keys).find(([, step]) => isSameCell(step, [x - fromX, y - fromY]))?.[0];
  };
  return route.slice(1).map(findKey).join("");
}

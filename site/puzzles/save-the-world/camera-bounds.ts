/** Computes the camera's bounds. A box is in drawing units: one per cell, with y downwards. */
import { type Camera, containsBox, type Rectangle } from "../../components/figure/canvas";
import type { Cell, Figure } from "./figure";
import { interpolateAt, type Track } from "./track";

export const FOLLOW_MODES = ["everyone", "routes", "home", "hero"] as const;
export type FollowMode = (typeof FOLLOW_MODES)[number];

/** On a map up to this many cells wide, all routes are legible at once and the camera is fixed. */
const MAX_SMALL_MAP_SIZE = 24;
const MIN_EXTENT = 3;
const CLOSE_UP_RADIUS = 6;
/** Bounds cover this many ticks before and after, so the camera does not jitter at each arrival. */
const SMOOTHING_TICKS = 5;

/** The heroes' maximum distance from home in each of the four directions, by tick. */
export class CameraBounds {
  private readonly extents: Int16Array[];
  readonly routes: Rectangle;
  readonly isSmall: boolean;

  constructor(tracks: readonly Track[], lastTick: number) {
    const createExtentArray = () => new Int16Array(lastTick + 1).fill(MIN_EXTENT);
    const [west, east, north, south] = [
      createExtentArray(),
      createExtentArray(),
      createExtentArray(),
      createExtentArray(),
    ];
    for (const track of tracks) {
      const end = track.hasArrived(lastTick) ? track.moveCount : lastTick;
      for (let tick = 0; tick <= end; tick++) {
        const x = track.xs[Math.min(tick, track.moveCount)] ?? 0;
        const y = track.ys[Math.min(tick, track.moveCount)] ?? 0;
        west[tick] = Math.max(west[tick] ?? 0, -x);
        east[tick] = Math.max(east[tick] ?? 0, x);
        north[tick] = Math.max(north[tick] ?? 0, y);
        south[tick] = Math.max(south[tick] ?? 0, -y);
      }
    }
    const extents = [west, east, north, south];
    this.extents = extents.map((extent) =>
      extent.map((_, t) =>
        Math.max(...extent.subarray(Math.max(0, t - SMOOTHING_TICKS), t + SMOOTHING_TICKS)),
      ),
    );
    this.routes = makePaddedBox(extents.map((extent) => Math.max(...extent)));
    this.isSmall = Math.max(this.routes.width, this.routes.height) <= MAX_SMALL_MAP_SIZE;
  }

  getBoundsAt(time: number): Rectangle {
    return this.isSmall
      ? this.routes
      : makePaddedBox(this.extents.map((extent) => interpolateAt(extent, time)));
  }
}

export function getCloseUpBounds([x, y]: Cell): Rectangle {
  return makePaddedBox([
    CLOSE_UP_RADIUS - x,
    CLOSE_UP_RADIUS + x,
    CLOSE_UP_RADIUS + y,
    CLOSE_UP_RADIUS - y,
  ]);
}

/** Returns the editor's bounds, which include free cells for more heroes. */
export function getEditorBounds({ rings, square }: Figure): Rectangle {
  const farthest = Math.max(...rings);
  const extent = farthest <= CLOSE_UP_RADIUS ? CLOSE_UP_RADIUS : Math.max(farthest, square);
  return makePaddedBox([extent, extent, extent, extent]);
}

/** Returns the bounding box of home and the centres of `cells`, extended by `margin`. */
export function getBoundingBox(cells: readonly Cell[], margin = 0): Rectangle {
  const [xs, svgYs] = [cells.map(([x]) => x), cells.map(([, y]) => -y)];
  const [x, y] = [Math.min(0, ...xs) - margin, Math.min(0, ...svgYs) - margin];
  return {
    x,
    y,
    width: Math.max(0, ...xs) + margin - x,
    height: Math.max(0, ...svgYs) + margin - y,
  };
}

/** Tests the cell's centre, since a click on a barely visible cell would move the camera. */
export function isCellVisible({ visible }: Camera, [x, y]: Cell): boolean {
  return containsBox(visible, { x, y: -y, width: 0, height: 0 });
}

export function toPixels({ scale, visible }: Camera, [x, y]: Cell): Cell {
  return [(x - visible.x) * scale, (-y - visible.y) * scale];
}

function makePaddedBox([west = 0, east = 0, north = 0, south = 0]: number[]): Rectangle {
  const margin = 0.6 + 0.03 * Math.max(west + east, north + south);
  return {
    x: -west - margin,
    y: -north - margin,
    width: west + east + 2 * margin,
    height: north + south + 2 * margin,
  };
}

/** Returns the cell that contains a point in drawing units. `svgY` increases downwards. */
export function getCellAtPoint(x: number, svgY: number): Cell {
  return [Math.round(x), Math.round(-svgY)];
}

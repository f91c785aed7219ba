/** Converts a hero's orders to its coordinates at each tick. */
import type { Cell, Figure } from "./figure";

/** The maximum number of heroes whose routes are drawn individually. */
export const MAX_DETAILED_HEROES = 24;

export class Track {
  readonly xs: Int16Array;
  readonly ys: Int16Array;
  private readonly cachedCorners: number[] = [];

  constructor(
    readonly hero: number,
    readonly orders: string,
    readonly moveCount: number,
    start: Cell,
    keys: Figure["keys"],
  ) {
    this.xs = new Int16Array(moveCount + 1);
    this.ys = new Int16Array(moveCount + 1);
    let [x, y] = start;
    for (let tick = 0; tick <= moveCount; tick++) {
      this.xs[tick] = x;
      this.ys[tick] = y;
      const step = keys[orders.charAt(tick)];
      x += step?.[0] ?? 0;
      y += step?.[1] ?? 0;
    }
  }

  /** Returns the position at `time`, interpolated if `time` is between two ticks. */
  getPosition(time: number): Cell {
    return [interpolateAt(this.xs, time), interpolateAt(this.ys, time)];
  }

  /** Returns whether the move that starts at `tick` ends on a smaller ring. */
  isInbound(tick: number): boolean {
    const from = Math.min(tick, this.moveCount - 1);
    return from >= 0 && this.getRing(from + 1) < this.getRing(from);
  }

  /** Returns whether the hero's route ended at home before `time`. */
  hasArrived(time: number): boolean {
    return time > this.moveCount && this.getRing(this.moveCount) === 0;
  }

  /** The first and last ticks, and those at which the route changes direction or colour. */
  get corners(): number[] {
    if (!this.cachedCorners.length) {
      for (let tick = 0; tick < this.moveCount; tick++) {
        const changesDirection = this.orders[tick] !== this.orders[tick - 1];
        if (changesDirection || this.isInbound(tick) !== this.isInbound(tick - 1))
          this.cachedCorners.push(tick);
      }
      this.cachedCorners.push(this.moveCount);
    }
    return this.cachedCorners;
  }

  private getRing(tick: number): number {
    return Math.max(Math.abs(this.xs[tick] ?? 0), Math.abs(this.ys[tick] ?? 0));
  }
}

export function createTracks({ starts, orders, moves, keys }: Figure): Track[] {
  return starts.map(
    (start, hero) => new Track(hero, orders[hero] ?? "", moves[hero] ?? 0, start, keys),
  );
}

/** Interpolates `values` linearly at a fractional `index`. Past the end, returns the last value. */
export function interpolateAt(values: ArrayLike<number>, index: number): number {
  const lowerIndex = Math.min(Math.floor(index), values.length - 1);
  const value = values[lowerIndex] ?? 0;
  return value + ((values[lowerIndex + 1] ?? value) - value) * (index - lowerIndex);
}

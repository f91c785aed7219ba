/**
 * SVG geometry of a graph's arrows. Transitions with the same source and target share one arrow.
 */
import { getItem, LETTERS, MOVES, type Transition } from "./figure";
import type { Point } from "./layout";

export const RADIUS = 19;

export interface Arrow {
  from: number;
  moves: number[];
  letters: string;
  line: string;
  head: string;
  label: Point;
}

const ARROWHEAD_LENGTH = 9;
const BENDS = [0.13, -0.13, 0.26, -0.26, 0.4];

export function buildArrows(
  transitions: number[][],
  positions: Point[],
  isDrawn: (from: number, move: number) => boolean = () => true,
): Arrow[] {
  return transitions.flatMap((row, from) => {
    const drawnMoves = MOVES.filter((move) => isDrawn(from, move));
    return [...new Set(drawnMoves.map((move) => getItem(row, move)))].map((to) => {
      const moves = drawnMoves.filter((move) => row[move] === to);
      const shape =
        to === from
          ? buildSelfLoop(getItem(positions, from), findSelfLoopAngle(from, transitions, positions))
          : buildCurve(
              getItem(positions, from),
              getItem(positions, to),
              positions,
              getItem(transitions, to).includes(from),
            );
      return { from, moves, letters: moves.map((move) => LETTERS[move]).join(""), ...shape };
    });
  });
}

/**
 * Builds a quadratic curve that avoids other states where possible. If `isBidirectional`, it bends
 * to one side only, so that the two arrows do not overlap.
 */
function buildCurve(from: Point, to: Point, positions: Point[], isBidirectional: boolean) {
  const controls = BENDS.filter((bend) => bend > 0 || !isBidirectional).map((bend) => ({
    x: (from.x + to.x) / 2 + (to.y - from.y) * bend,
    y: (from.y + to.y) / 2 - (to.x - from.x) * bend,
  }));
  const isClear = (control: Point) =>
    [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8].every((fraction) => {
      const point = evaluateBezier(from, control, to, fraction);
      return positions.every((p) => p === from || p === to || getDistance(p, point) > RADIUS + 8);
    });
  const control = (positions.length <= 30 && controls.find(isClear)) || getItem(controls, 0);
  const [start, tip] = [moveTowards(from, control, RADIUS), moveTowards(to, control, RADIUS + 2)];
  return {
    line: `M${formatPoint(start)}Q${formatPoint(control)} ${formatPoint(moveTowards(tip, control, ARROWHEAD_LENGTH - 1))}`,
    head: buildArrowhead(tip, control),
    label: evaluateBezier(start, control, tip, 0.42),
  };
}

function buildSelfLoop(centre: Point, direction: number) {
  const getPolarPoint = (angleOffset: number, length: number) => ({
    x: centre.x + length * Math.cos(direction + angleOffset),
    y: centre.y + length * Math.sin(direction + angleOffset),
  });
  const [tip, endControl] = [getPolarPoint(0.45, RADIUS + 2), getPolarPoint(0.5, RADIUS + 36)];
  const end = moveTowards(tip, endControl, ARROWHEAD_LENGTH - 1);
  return {
    line: `M${formatPoint(getPolarPoint(-0.45, RADIUS))}C${formatPoint(getPolarPoint(-0.5, RADIUS + 36))} ${formatPoint(endControl)} ${formatPoint(end)}`,
    head: buildArrowhead(tip, endControl),
    label: getPolarPoint(0, RADIUS + 25),
  };
}

/** Returns the angle that bisects the widest gap among the state's arrows and its top marker. */
function findSelfLoopAngle(state: number, transitions: number[][], positions: Point[]): number {
  const { x, y } = getItem(positions, state);
  const neighbours = positions.filter(
    (_, other) =>
      other !== state &&
      (getItem(transitions, state).includes(other) || getItem(transitions, other).includes(state)),
  );
  const occupiedAngles = [-Math.PI / 2, ...neighbours.map((p) => Math.atan2(p.y - y, p.x - x))];
  occupiedAngles.sort((a, b) => a - b);
  const gaps = occupiedAngles.map(
    (angle, i) => (occupiedAngles[i + 1] ?? getItem(occupiedAngles, 0) + 2 * Math.PI) - angle,
  );
  const maxGap = Math.max(...gaps);
  return getItem(occupiedAngles, gaps.indexOf(maxGap)) + maxGap / 2;
}

function buildArrowhead(tip: Point, from: Point): string {
  const base = moveTowards(tip, from, ARROWHEAD_LENGTH);
  const [dx, dy] = [(tip.y - base.y) * 0.45, (base.x - tip.x) * 0.45];
  const formatCorner = (side: number) =>
    formatPoint({ x: base.x + side * dx, y: base.y + side * dy });
  return `M${formatPoint(tip)}L${formatCorner(1)} ${formatCorner(-1)}Z`;
}

function evaluateBezier(start: Point, control: Point, end: Point, fraction: number): Point {
  const [a, b, c] = [(1 - fraction) ** 2, 2 * fraction * (1 - fraction), fraction ** 2];
  return { x: a * start.x + b * control.x + c * end.x, y: a * start.y + b * control.y + c * end.y };
}

function moveTowards(from: Point, to: Point, length: number): Point {
  const fraction = length / getDistance(from, to);
  return { x: from.x + (to.x - from.x) * fraction, y: from.y + (to.y - from.y) * fraction };
}

function getDistance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function formatPoint({ x, y }: Point): string {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}

/** Returns the arrows that represent at least one of `transitions`. */
export function filterArrows(arrows: Arrow[], transitions: readonly Transition[]): Arrow[] {
  return arrows.filter(({ from, moves }) =>
    transitions.some(([state, move]) => state === from && moves.includes(move)),
  );
}

/** Deterministic force-directed layout of a state graph. */
import { forceCollide, forceLink, forceSimulation, forceX, forceY } from "d3-force";
import { useEffect, useMemo, useState } from "preact/hooks";
import { getItem } from "./figure";

export interface Point {
  x: number;
  y: number;
}

/** An adjacency list: the target states of each state. */
type Graph = readonly (readonly number[])[];

/** Up to this size a layout takes a few milliseconds, so it runs during the first render. */
const MAX_SYNC_LAYOUT_STATES = 16;
const SLICE_MS = 6;
const EDGE_LENGTH = 100;

/** Returns the state positions, or undefined while a large graph is laid out in time slices. */
export function useLayout(graph: Graph, aspect: number): Point[] | undefined {
  // Changing the start state yields an equal graph with a new identity, so compare by value.
  const signature = useMemo(() => JSON.stringify(graph), [graph]);
  const task = useMemo(() => {
    const steps = computeLayout(graph, aspect);
    return {
      work: steps,
      positions: graph.length <= MAX_SYNC_LAYOUT_STATES ? runTimeSlice(steps, Infinity) : undefined,
    };
  }, [signature, aspect]);
  const [, setFinished] = useState<Point[]>();

  useEffect(() => {
    if (task.positions) return;
    // Unlike a timer, a MessageChannel is not throttled when nested or in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      task.positions = runTimeSlice(task.work, SLICE_MS);
      if (task.positions) setFinished(task.positions);
      else port2.postMessage(null);
    };
    port2.postMessage(null);
    return () => port1.close();
  }, [task]);
  return task.positions;
}

function runTimeSlice(steps: Generator<void, Point[]>, durationMs: number): Point[] | undefined {
  const deadline = performance.now() + durationMs;
  do {
    const { done, value } = steps.next();
    if (done) return value;
  } while (performance.now() < deadline);
  return undefined;
}

function* computeLayout(graph: Graph, aspect: number): Generator<void, Point[]> {
  const neighbours = graph.map((targets) => new Set(targets));
  for (const [state, targets] of graph.entries()) {
    for (const target of targets) getItem(neighbours, target).add(state);
  }
  const pathLengths: number[][] = [];
  for (const state of graph.keys()) {
    pathLengths.push(computePathLengths(state, neighbours));
    yield;
  }

  // A spring between every two states, with their path length as its rest length, untangles rings
  // and chains, which repulsion alone does not.
  const points = computeInitialPositions(pathLengths);
  const springs = pathLengths.flatMap((row, source) =>
    row.slice(0, source).map((length, target) => ({ source, target, length })),
  );
  const springForce = forceLink(springs)
    .distance(({ length }) => EDGE_LENGTH * length)
    .strength(({ length }) => 0.6 / length ** 2);
  const simulation = forceSimulation(points).stop().force("pull", springForce);
  for (let tick = 0; tick < 120; tick++) yield void simulation.tick();

  // Scale to the smallest frame in which the labels are legible, then resolve overlaps.
  const spacing = Math.max(66, 135 - 2 * graph.length);
  const height = spacing * Math.sqrt(graph.length / aspect);
  const targetPositions = scaleToFit(alignPrincipalAxis(points), height * aspect, height);
  const positions = targetPositions.map((point) => ({ ...point }));
  const packing = forceSimulation(positions)
    .stop()
    .force("x", forceX((_, index) => getItem(targetPositions, index).x).strength(0.1))
    .force("y", forceY((_, index) => getItem(targetPositions, index).y).strength(0.1))
    .force("apart", forceCollide(spacing * 0.44));
  for (let tick = 0; tick < 60; tick++) yield void packing.tick();
  return positions.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
}

/** Returns undirected BFS distances from `source`. An unreachable state gets the maximum plus 1. */
function computePathLengths(source: number, neighbours: Set<number>[]): number[] {
  const pathLengths = new Map([[source, 0]]);
  for (const [state, length] of pathLengths) {
    for (const next of getItem(neighbours, state))
      if (!pathLengths.has(next)) pathLengths.set(next, length + 1);
  }
  const unreachableLength = Math.max(...pathLengths.values()) + 1;
  return neighbours.map((_, state) => pathLengths.get(state) ?? unreachableLength);
}

/** Projects the states onto two axes, each between two pivots chosen by farthest-point sampling. */
function computeInitialPositions(pathLengths: number[][]): Point[] {
  const pivots = [getItem(pathLengths, 0)];
  while (pivots.length < 4) {
    const nearest = pathLengths.map((_, state) =>
      Math.min(...pivots.map((pivot) => getItem(pivot, state))),
    );
    pivots.push(getItem(pathLengths, nearest.indexOf(Math.max(...nearest))));
  }
  const projectOntoAxis = (pivot: number, state: number) =>
    (EDGE_LENGTH / 2) *
    (getItem(getItem(pivots, pivot), state) - getItem(getItem(pivots, pivot + 1), state));
  return pathLengths.map((_, state) => ({
    x: projectOntoAxis(0, state) + 10 * Math.cos(state),
    y: projectOntoAxis(2, state) + 10 * Math.sin(state),
  }));
}

/** Centres `points` and rotates them so that their principal axis is horizontal. */
function alignPrincipalAxis(points: Point[]): Point[] {
  const computeMean = (value: (point: Point) => number) =>
    points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [x0, y0] = [computeMean(({ x }) => x), computeMean(({ y }) => y)];
  const covarianceTerm = computeMean(({ x, y }) => 2 * (x - x0) * (y - y0));
  const angle =
    Math.atan2(
      covarianceTerm,
      computeMean(({ x, y }) => (x - x0) ** 2 - (y - y0) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const rotated = points.map(({ x, y }) => ({
    x: (x - x0) * cos + (y - y0) * sin,
    y: (y - y0) * cos - (x - x0) * sin,
  }));
  return getItem(rotated, 0).x > 0 ? rotated.map(({ x, y }) => ({ x: -x, y })) : rotated;
}

function scaleToFit(points: Point[], width: number, height: number): Point[] {
  const extent = computeBounds(points, EDGE_LENGTH / 4);
  return points.map(({ x, y }) => ({
    x: (x * width) / extent.width,
    y: (y * height) / extent.height,
  }));
}

export function computeBounds(points: Point[], margin: number) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

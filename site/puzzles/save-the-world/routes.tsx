/** Draws the heroes' routes, in drawing units. */
import { useMemo } from "preact/hooks";
import type { Cell } from "./figure";
import { MAX_DETAILED_HEROES, type Track } from "./track";

/** More segments than this are illegible, and slow to deduplicate and to repaint. */
const MAX_SEGMENTS = 3000;
const MAX_CORNERS = 40_000;
/** Offsets from the cell centre, by hero, so that overlapping routes remain distinguishable. */
const ROUTE_OFFSETS = [
  [0, 0.07],
  [0.14, -0.07],
  [-0.07, -0.14],
  [0.07, 0.14],
  [-0.14, 0],
] as const;

interface Segment {
  from: Cell;
  to: Cell;
  isInbound: boolean;
}

/** Draws all routes in light colours. The result is memoized and independent of the tick. */
export function AllRoutes({ tracks }: { tracks: readonly Track[] }) {
  return useMemo(() => {
    const countCorners = () => tracks.reduce((sum, { corners }) => sum + corners.length, 0);
    if (tracks.length <= MAX_DETAILED_HEROES && countCorners() <= MAX_SEGMENTS) {
      const segments = tracks.flatMap((track) =>
        listSegments(track, 0, track.moveCount, ROUTE_OFFSETS[track.hero % ROUTE_OFFSETS.length]),
      );
      return <RouteLines variant="few" segments={segments} tracksWithStartMarker={tracks} />;
    }
    return <RouteLines variant="many" segments={listDistinctSegments(tracks)} />;
  }, [tracks]);
}

/** Draws each route solid up to `time`, and dotted after it. */
export function HighlightedRoutes({ tracks, time }: { tracks: readonly Track[]; time: number }) {
  const ahead = tracks.flatMap((track) => listSegments(track, time, track.moveCount));
  const walked = tracks.flatMap((track) => listSegments(track, 0, time));
  return (
    <>
      <RouteLines variant="ahead" segments={ahead} />
      <RouteLines variant="walked" segments={walked} tracksWithStartMarker={tracks} />
    </>
  );
}

function listSegments(
  track: Track,
  begin: number,
  end: number,
  [dx, dy]: Cell = [0, 0],
): Segment[] {
  const getPoint = (time: number): Cell => {
    const [x, y] = track.getPosition(Math.max(begin, Math.min(time, end)));
    return [x + dx, y + dy];
  };
  return track.corners.flatMap((tick, index, corners) => {
    const next = corners[index + 1];
    if (next === undefined || tick >= end || next <= begin) return [];
    return { from: getPoint(tick), to: getPoint(next), isInbound: track.isInbound(tick) };
  });
}

/**
 * Omits each segment that an earlier one covers, as most are covered when there are many heroes.
 */
function listDistinctSegments(tracks: readonly Track[]): Segment[] {
  const intervalsByLine = new Map<string, [number, number][]>();
  const distinctSegments: Segment[] = [];
  let cornerCount = 0;
  for (const track of tracks.toSorted((a, b) => b.moveCount - a.moveCount)) {
    cornerCount += track.corners.length;
    if (distinctSegments.length > MAX_SEGMENTS || cornerCount > MAX_CORNERS) return [];
    for (const segment of listSegments(track, 0, track.moveCount)) {
      const [[x, y], [toX, toY]] = [segment.from, segment.to];
      const [dx, dy] = [Math.sign(toX - x), Math.sign(toY - y)];
      const lineKey = `${dx} ${dy} ${x * dy - y * dx} ${segment.isInbound}`;
      const [low, high] = [x * dx + y * dy, toX * dx + toY * dy];
      const intervals = intervalsByLine.get(lineKey) ?? [];
      if (intervals.some(([first, last]) => first <= low && high <= last)) continue;
      intervalsByLine.set(lineKey, [...intervals, [low, high]]);
      distinctSegments.push(segment);
    }
  }
  return distinctSegments;
}

function RouteLines(props: {
  variant: string;
  segments: Segment[];
  tracksWithStartMarker?: readonly Track[];
}) {
  // Segments are drawn from `to` to `from`, so the dash pattern stays fixed as a hero advances.
  const buildPath = (isInbound: boolean) =>
    props.segments
      .filter((segment) => segment.isInbound === isInbound)
      .map(({ from, to }) => `M${to[0]} ${-to[1]}L${from[0]} ${-from[1]}`)
      .join("");
  const starts = props.tracksWithStartMarker?.map(({ xs, ys }) => `M${xs[0]} ${-(ys[0] ?? 0)}h0`);
  return (
    <g class={`routes ${props.variant}`}>
      <path class="inbound" d={buildPath(true)} />
      <path class="detour" d={buildPath(false)} />
      {starts && <path class="starts" d={starts.join("")} />}
    </g>
  );
}

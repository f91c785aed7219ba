/** The game's map: the routes so far, with the tick at which each cell is reached. */
import { useRef } from "preact/hooks";
import { type Camera, Canvas } from "../../../components/figure/canvas";
import { useAnimatedTime } from "../animated-time";
import { getBoundingBox, isCellVisible, toPixels } from "../camera-bounds";
import { type Cell, type Fault, formatCell, localize } from "../figure";
import { Grid, Home } from "../grid";
import { MAX_DETAILED_HEROES } from "../track";
import { getHueClass, getLastCell, HOME, isSameCell, type Route } from "./board";
import { type PointerContext, startStroke } from "./pointer-input";

/** Reserves pixels for the buttons at the bottom. */
const PADDING = { top: -8, left: 0, bottom: 20 };
const MAX_SCALE = 72;
/** Pixels per cell, below which a number does not fit. */
const MIN_NUMBERED_SCALE = 13;
const TICK_MS = 450;
const MAX_REPLAY_MS = 6000;
const LABEL_HALF_WIDTH = 90;

interface Props extends Omit<PointerContext, "isCellVisible"> {
  hint: { hero: number; route: Route } | null;
  isWon: boolean;
}

interface DrawnRoute {
  hero: number;
  route: Route;
  variant: string;
}

export function BoardMap(props: Props) {
  const { board, routes, selected, hint, isWon } = props;
  const cameraRef = useRef<Camera>(null);
  const selectedRoute = routes[selected] ?? [];
  const lastCell = getLastCell(selectedRoute);
  // A winning plan is replayed once, to show all heroes moving simultaneously.
  const finishTick = isWon ? Math.max(...routes.map(({ length }) => length)) : 0;
  const prefersReducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const time = useAnimatedTime(
    finishTick,
    prefersReducedMotion ? 0 : Math.min(MAX_REPLAY_MS, finishTick * TICK_MS),
  );

  // With many heroes, only the selected route and those of the first fault are drawn.
  const isRouteShown = (hero: number) =>
    routes.length <= MAX_DETAILED_HEROES || board.faults[0]?.heroes.includes(hero);
  const drawnRoutes: DrawnRoute[] = [
    ...routes.flatMap((route, hero) =>
      hero !== selected && isRouteShown(hero) ? { hero, route, variant: "other" } : [],
    ),
    { hero: selected, route: selectedRoute, variant: "active" },
  ].filter(({ hero }) => hero !== hint?.hero);
  if (hint) drawnRoutes.push({ ...hint, variant: "hinted" });

  function renderOverlay(camera: Camera) {
    cameraRef.current = camera;
    const isReplaying = time > 0 && time < finishTick;
    const renderToken = (route: Route, hero: number) => {
      const cell = interpolatePosition(route, isReplaying ? time : 0);
      const isShown = isCellVisible(camera, cell) && !(isReplaying && time >= route.length - 1);
      const variant = `${getHueClass(hero)} ${hero === selected && !isWon ? "active" : ""}`;
      const isDrawn = drawnRoutes.some((line) => line.hero === hero);
      const statusClass = isDrawn ? "" : board.arrivals[hero] === null ? "waiting" : "done";
      return (
        isShown && (
          <PersonToken
            key={hero}
            {...{ camera, cell, hero }}
            variant={`${variant} ${statusClass}`}
          />
        )
      );
    };
    return (
      <>
        {!isWon && !isSameCell(lastCell, HOME) && !hint && (
          <g class={`next-cells ${getHueClass(selected)}`}>
            {Object.entries(board.keys).map(([key, [dx, dy]]) => {
              const [cx, cy] = toPixels(camera, [lastCell[0] + dx, lastCell[1] + dy]);
              return <circle key={key} {...{ cx, cy }} r={camera.scale * 0.07} />;
            })}
          </g>
        )}
        {drawnRoutes.map((line) => (
          <RouteLine key={line.hero} camera={camera} {...line} />
        ))}
        <Home position={toPixels(camera, HOME)} size={Math.max(12, camera.scale * 0.85)} />
        {!isReplaying && routes.map(renderToken)}
        {camera.scale >= MIN_NUMBERED_SCALE && (
          <TickBadges {...{ camera, drawnRoutes }} starts={board.starts} />
        )}
        {isReplaying && routes.map(renderToken)}
        {board.faults.map((fault, index) => (
          <FaultMarker key={index} {...{ camera, fault, drawnRoutes }} hasLabel={index === 0} />
        ))}
      </>
    );
  }

  const isVisible = (cell: Cell) => isCellVisible(cameraRef.current as Camera, cell);
  return (
    <Canvas
      label={describeBoard(routes, selected)}
      bounds={getBoundingBox([...board.starts, lastCell], board.margin + 0.5)}
      pinnedBounds={getBoundingBox([lastCell])}
      insets={PADDING}
      maxScale={MAX_SCALE}
      overlay={renderOverlay}
      onPress={(x, svgY) => startStroke({ ...props, isCellVisible: isVisible }, x, svgY)}
    >
      {(camera) => <Grid camera={camera} />}
    </Canvas>
  );
}

function interpolatePosition(route: Route, time: number): Cell {
  const tick = Math.floor(time);
  const [[x, y], [toX, toY]] = [
    route[tick] ?? getLastCell(route),
    route[tick + 1] ?? getLastCell(route),
  ];
  return [x + (toX - x) * (time - tick), y + (toY - y) * (time - tick)];
}

function RouteLine({ camera, hero, route, variant }: DrawnRoute & { camera: Camera }) {
  // Offset from the cell centre, so that overlapping routes remain distinguishable.
  const offset = variant === "other" ? (((hero % 4) - 1.5) * camera.scale) / 14 : 0;
  const points = route.map((cell) =>
    toPixels(camera, cell).map((coordinate) => coordinate + offset),
  );
  return <polyline class={`line ${variant} ${getHueClass(hero)}`} points={points.join(" ")} />;
}

interface TokenProps {
  camera: Camera;
  cell: Cell;
  hero: number;
  variant: string;
}

/** A person icon, which distinguishes a hero's number from a tick badge. */
function PersonToken({ camera, cell, hero, variant }: TokenProps) {
  const size = Math.max(8, camera.scale) / 40;
  return (
    <g
      class={`person ${variant}`}
      transform={`translate(${toPixels(camera, cell)}) scale(${size})`}
    >
      <rect x={-19} y={-19} width={38} height={38} rx={6} />
      <path d="M-13 16V6a10 10 0 0 1 10-10h6A10 10 0 0 1 13 6v10zM0-17a6 6 0 0 0 0 12 6 6 0 0 0 0-12" />
      {camera.scale >= MIN_NUMBERED_SCALE && (
        <text y={6.5} font-size={hero < 99 ? 16 : 12}>
          {hero + 1}
        </text>
      )}
    </g>
  );
}

/**
 * Labels each route cell with its tick. In a shared cell or a start cell, badges use the corners.
 */
function TickBadges({
  camera,
  drawnRoutes,
  starts,
}: {
  camera: Camera;
  drawnRoutes: DrawnRoute[];
  starts: Cell[];
}) {
  const byCell = new Map<string, (DrawnRoute & { tick: number; cell: Cell })[]>();
  for (const line of drawnRoutes.toReversed()) {
    for (const [tick, cell] of line.route.entries()) {
      if (!tick || isSameCell(cell, HOME) || !isCellVisible(camera, cell)) continue;
      byCell.set(`${cell}`, [...(byCell.get(`${cell}`) ?? []), { ...line, tick, cell }]);
    }
  }
  const occupied = new Set(starts.map(String));
  const badges = [...byCell].flatMap(([key, visits]) => {
    const isShared = visits.length > 1 || occupied.has(key);
    return visits.slice(0, CORNERS.length).map(({ hero, variant, route, tick, cell }, index) => {
      const [dx, dy] = isShared ? (CORNERS[index] ?? HOME) : HOME;
      const cornerOffset = occupied.has(key) ? 0.31 : 0.2;
      const position = toPixels(camera, [cell[0] + dx * cornerOffset, cell[1] + dy * cornerOffset]);
      const radius = Math.max(7, Math.min(12, camera.scale * (isShared ? 0.19 : 0.24)));
      return (
        <g
          key={`${hero} ${tick}`}
          class={`tick ${variant} ${getHueClass(hero)} ${tick === route.length - 1 ? "head" : ""}`}
          transform={`translate(${position}) scale(${radius / 10})`}
        >
          <circle r={10} />
          <text font-size={tick < 10 ? 14 : tick < 100 ? 12 : 9}>{tick}</text>
        </g>
      );
    });
  });
  return <>{badges}</>;
}

const CORNERS: Cell[] = [
  [1, 1],
  [-1, -1],
  [-1, 1],
  [1, -1],
];

interface FaultMarkerProps {
  camera: Camera;
  fault: Fault;
  drawnRoutes: DrawnRoute[];
  hasLabel: boolean;
}

/** Marks the cell of `fault`, with its label on the side that covers fewer route cells. */
function FaultMarker({ camera, fault, drawnRoutes, hasLabel }: FaultMarkerProps) {
  const cell = fault.cell ?? HOME;
  const [x, y] = toPixels(camera, cell);
  const countCoveredCells = (side: number) =>
    drawnRoutes
      .flatMap(({ route }) => route)
      .filter(([cellX, cellY]) => cellY === cell[1] + side && Math.abs(cellX - cell[0]) <= 1)
      .length;
  const halfSize = Math.max(8, camera.scale / 2);
  const isBelow =
    y - halfSize < 24 ||
    (countCoveredCells(-1) < countCoveredCells(1) && y + halfSize + 24 < camera.height);
  const labelX = Math.max(LABEL_HALF_WIDTH, Math.min(x, camera.width - LABEL_HALF_WIDTH));
  return (
    <g class="fault">
      <rect x={x - halfSize} y={y - halfSize} width={2 * halfSize} height={2 * halfSize} rx={3} />
      {hasLabel && (
        <text class="label" x={labelX} y={y + (isBelow ? 1 : -1) * (halfSize + 10)}>
          {localize("fault", { rule: fault.label, tick: fault.tick })}
        </text>
      )}
    </g>
  );
}

function describeBoard(routes: readonly Route[], selected: number): string {
  const descriptions = routes.flatMap((route, hero) => {
    if (routes.length > MAX_DETAILED_HEROES && hero !== selected) return [];
    const [start, cell] = [formatCell(route[0] ?? HOME), formatCell(getLastCell(route))];
    return localize("game.hero", { hero: hero + 1, start, cell, tick: route.length - 1 });
  });
  return [localize("game.map"), ...descriptions].join(" ");
}

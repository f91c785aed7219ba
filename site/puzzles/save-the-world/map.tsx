/** The main figure: the grid at one moment. */
import { useMemo, useRef } from "preact/hooks";
import { type Camera, Canvas, type Rectangle } from "../../components/figure/canvas";
import { useAnimatedTime } from "./animated-time";
import { getCellAtPoint, isCellVisible, toPixels } from "./camera-bounds";
import { type Cell, type Figure, formatCell, localize } from "./figure";
import { Grid, Home, MIN_CELL_PIXELS, Rulers, SquareLabel } from "./grid";
import { FaultMark, HeroLayer, HighlightedHeroes } from "./heroes";
import { HomeInset } from "./home-inset";
import { Legend } from "./legend";
import { AllRoutes, HighlightedRoutes } from "./routes";
import { MAX_DETAILED_HEROES, type Track } from "./track";
import "./map.css";

const MAX_DESCRIBED_HEROES = 12;
/** Pixels reserved for the rulers at the top and left, and for the buttons at the bottom. */
const PADDING = { top: 16, left: 24, bottom: 28 };
const TOUCH_RADIUS_PIXELS = 14;

interface Props {
  figure: Figure;
  tracks: readonly Track[];
  /** The heroes to highlight. All others are dimmed. */
  highlighted: readonly Track[];
  step: number;
  motionMs: number;
  getBounds(time: number): Rectangle;
  subject: unknown;
  holdsFor: Rectangle | undefined;
  /** Whether to draw the routes and the legend's direction keys. */
  showsDetails: boolean;
  /** Called on a click, with the clicked cell and the index of the clicked hero, if any. */
  onPick(cell: Cell, hero: number | undefined): void;
}

export function HeroMap(props: Props) {
  const {
    figure,
    tracks,
    highlighted,
    step,
    motionMs,
    getBounds,
    subject,
    holdsFor,
    showsDetails,
    onPick,
  } = props;
  const { fault } = figure;
  const time = useAnimatedTime(step, motionMs);
  const others = useMemo(
    () => tracks.filter((track) => !highlighted.includes(track)),
    [tracks, highlighted],
  );
  const cameraRef = useRef<Camera>(null);
  const dimmed = highlighted.length ? "dimmed" : undefined;
  // With many heroes, even dimmed numbers and routes would hide the highlighted ones.
  const isSimplified = highlighted.length > 0 && tracks.length > MAX_DETAILED_HEROES;

  function handlePoint(x: number, svgY: number): void {
    const camera = cameraRef.current as Camera;
    let minDistance = Math.max(0.6, TOUCH_RADIUS_PIXELS / camera.scale);
    let hitHero: number | undefined;
    for (const track of tracks) {
      const [heroX, heroY] = track.getPosition(time);
      const distance = Math.hypot(heroX - x, heroY + svgY);
      if (distance < minDistance && !track.hasArrived(time))
        [minDistance, hitHero] = [distance, track.hero];
    }
    // Below MIN_CELL_PIXELS a cell is too small to click, so a click on a hero picks its start.
    const start =
      hitHero !== undefined && camera.scale < MIN_CELL_PIXELS ? figure.starts[hitHero] : undefined;
    const cell = start ?? getCellAtPoint(x, svgY);
    if (start || isCellVisible(camera, cell)) onPick(cell, hitHero);
  }

  function renderDrawing(camera: Camera) {
    cameraRef.current = camera;
    return (
      <>
        <Grid camera={camera} square={figure.square} />
        <g class={dimmed}>{showsDetails && !isSimplified && <AllRoutes tracks={tracks} />}</g>
        <HighlightedRoutes tracks={highlighted} time={time} />
      </>
    );
  }

  function renderOverlay(camera: Camera) {
    const canArrive = time >= (figure.bound[0] ?? 0);
    const needsInset =
      camera.scale < MIN_CELL_PIXELS && tracks.length > MAX_DETAILED_HEROES && canArrive;
    return (
      <>
        <SquareLabel camera={camera} square={figure.square} />
        <Home position={toPixels(camera, [0, 0])} size={Math.max(12, Math.min(44, camera.scale))} />
        <g class={dimmed}>
          <HeroLayer {...{ camera, time }} tracks={others} dotsOnly={isSimplified} />
        </g>
        {fault && <FaultMark {...{ camera, tracks, fault }} />}
        <HighlightedHeroes {...{ camera, time, fault }} tracks={highlighted} />
        <Rulers camera={camera} />
        {needsInset && <HomeInset width={camera.width} {...{ tracks, time }} />}
      </>
    );
  }

  const pressedKey = highlighted.length === 1 ? highlighted[0]?.orders[step - 1] : undefined;
  return (
    <Canvas
      label={describeMap(tracks, step)}
      bounds={getBounds(time)}
      insets={PADDING}
      legend={<Legend keys={figure.keys} pressedKey={pressedKey} showsKeys={showsDetails} />}
      {...{
        resetKey: subject,
        pinnedBounds: holdsFor,
        overlay: renderOverlay,
        onPoint: handlePoint,
      }}
    >
      {renderDrawing}
    </Canvas>
  );
}

function describeMap(tracks: readonly Track[], tick: number): string {
  const remaining = tracks.filter((track) => !track.hasArrived(tick + 0.5));
  const descriptions = remaining
    .slice(0, MAX_DESCRIBED_HEROES)
    .map((track) =>
      localize("map.hero", { hero: track.hero + 1, cell: formatCell(track.getPosition(tick)) }),
    );
  return [localize("map", { tick, out: remaining.length, n: tracks.length }), ...descriptions].join(
    " ",
  );
}

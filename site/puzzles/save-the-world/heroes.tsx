/** Draws the heroes in pixels: as numbered tokens if those fit, otherwise as two paths of dots. */
import type { Camera } from "../../components/figure/canvas";
import { toPixels } from "./camera-bounds";
import { type Cell, type Fault, localize } from "./figure";
import { MAX_DETAILED_HEROES, type Track } from "./track";

const MAX_TOKENS = 90;
const MIN_TOKEN_RADIUS = 8.5;
/** The distance between the tokens of heroes on the same cell, in token radii. */
const TOKEN_SPACING = 2.3;
const LABEL_HALF_WIDTH = 95;

interface Props {
  camera: Camera;
  tracks: readonly Track[];
  time: number;
}

const getTokenRadius = ({ scale }: Camera) =>
  Math.min(16, Math.max(MIN_TOKEN_RADIUS, scale * 0.38));

export function HeroLayer({ camera, tracks, time, dotsOnly }: Props & { dotsOnly?: boolean }) {
  const visibleHeroes: [Track, Cell][] = [];
  for (const track of tracks) {
    if (track.hasArrived(time)) continue;
    const position = toPixels(camera, track.getPosition(time));
    if (
      position[0] > 0 &&
      position[0] < camera.width &&
      position[1] > 0 &&
      position[1] < camera.height
    ) {
      visibleHeroes.push([track, position]);
    }
  }
  const canFitTokens = camera.scale >= 2 * MIN_TOKEN_RADIUS || tracks.length <= MAX_DETAILED_HEROES;
  if (!dotsOnly && canFitTokens && visibleHeroes.length <= MAX_TOKENS) {
    const radius = getTokenRadius(camera);
    const renderToken = ([track, position]: [Track, Cell]) => (
      <HeroToken key={track.hero} {...{ track, position, time, radius }} />
    );
    return <>{visibleHeroes.map(renderToken)}</>;
  }
  const dots = { detour: "", inbound: "" };
  for (const [track, [x, y]] of visibleHeroes) {
    dots[track.isInbound(Math.floor(time)) ? "inbound" : "detour"] +=
      `M${Math.round(x * 4) / 4} ${Math.round(y * 4) / 4}h0`;
  }
  const size = Math.max(3, camera.scale * 0.62);
  return (
    <>
      <path class="dots detour" stroke-width={size * 0.9} d={dots.detour} />
      <path class="dots inbound" stroke-width={size} d={dots.inbound} />
    </>
  );
}

/** Draws the selected and faulty heroes on top. Heroes on the same cell are drawn side by side. */
export function HighlightedHeroes({
  camera,
  tracks,
  time,
  fault,
}: Props & { fault: Fault | null }) {
  const radius = getTokenRadius(camera);
  const colocatedHeroes = fault?.cell && time === fault.tick ? fault.heroes : [];
  const renderToken = (track: Track) => {
    const [x, y] = toPixels(camera, track.getPosition(time));
    const index = colocatedHeroes.indexOf(track.hero);
    const shift =
      index < 0 ? 0 : (index - (colocatedHeroes.length - 1) / 2) * radius * TOKEN_SPACING;
    const variant = fault?.heroes.includes(track.hero) ? "faulty" : "selected";
    return (
      <HeroToken key={track.hero} position={[x + shift, y]} {...{ track, time, radius, variant }} />
    );
  };
  return <>{tracks.filter((track) => !track.hasArrived(time)).map(renderToken)}</>;
}

/** Marks the cell of `fault`, with its label on the side that covers less of the routes. */
export function FaultMark({ camera, tracks, fault }: Omit<Props, "time"> & { fault: Fault }) {
  const { cell, heroes, tick } = fault;
  if (!cell) return null;
  const [x, y] = toPixels(camera, cell);
  const cameFromAbove = heroes.some(
    (hero) => (tracks[hero]?.getPosition(tick - 1)[1] ?? 0) > cell[1],
  );
  const radius = getTokenRadius(camera);
  const halfHeight = Math.max(camera.scale / 2, radius * 1.7);
  const halfWidth = Math.max(
    halfHeight,
    radius * (1.7 + (TOKEN_SPACING * (fault.heroes.length - 1)) / 2),
  );
  // The label is clamped to the viewport, unless its cell is outside the viewport too.
  const isBelow = (cameFromAbove && y + halfHeight + 24 < camera.height) || y - halfHeight < 40;
  const clampedX = Math.max(LABEL_HALF_WIDTH + 30, Math.min(x, camera.width - LABEL_HALF_WIDTH));
  const labelX = x > 0 && x < camera.width ? clampedX : x;
  return (
    <g class="fault">
      <rect
        x={x - halfWidth}
        y={y - halfHeight}
        width={2 * halfWidth}
        height={2 * halfHeight}
        rx={3}
      />
      <text class="label" x={labelX} y={y + (isBelow ? 1 : -1) * (halfHeight + 12)}>
        {localize("fault", { rule: fault.label, tick: fault.tick })}
      </text>
    </g>
  );
}

interface TokenProps {
  track: Track;
  position: Cell;
  time: number;
  radius: number;
  variant?: string;
}

/** A square during a detour and a circle when inbound, with an arrowhead towards the next cell. */
function HeroToken({ track, position, time, radius, variant = "" }: TokenProps) {
  const tick = Math.floor(time);
  const [[x, y], [nextX, nextY]] = [track.getPosition(tick), track.getPosition(tick + 1)];
  const angle = (Math.atan2(y - nextY, nextX - x) * 180) / Math.PI;
  const isInbound = track.isInbound(tick);
  const number = `${track.hero + 1}`;
  return (
    <g
      class={`token ${isInbound ? "inbound" : "detour"} ${variant}`}
      transform={`translate(${position[0]} ${position[1]}) scale(${radius / 10})`}
    >
      {variant && <circle class="halo" r={14} />}
      {tick < track.moveCount && <path d="M7-6 16.5 0 7 6z" transform={`rotate(${angle})`} />}
      <rect x={-10} y={-10} width={20} height={20} rx={isInbound ? 10 : 4} />
      <text font-size={number.length > 2 ? 9.5 : 12}>{number}</text>
    </g>
  );
}

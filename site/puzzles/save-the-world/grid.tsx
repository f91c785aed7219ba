/** The map's background: cells, rings, the starting square, home and the rulers. */
import type { Camera } from "../../components/figure/canvas";
import { toPixels } from "./camera-bounds";
import { type Cell, localize, makeRange, roundUpStep } from "./figure";

/** Pixels per cell, below which single cells are too small to draw or to click. */
export const MIN_CELL_PIXELS = 6;
const RULER_GAP = 34;

export const buildSquarePath = ([x, y]: Cell, halfSize: number): string =>
  `M${x - halfSize} ${y - halfSize}h${2 * halfSize}v${2 * halfSize}h${-2 * halfSize}z`;

function listMultiples(from: number, length: number, step: number): number[] {
  return makeRange(Math.ceil(from / step) * step, from + length, step);
}

/** Drawn in drawing units. Shades alternate rings, or alternate bands of rings when zoomed out. */
export function Grid({ camera, square }: { camera: Camera; square?: number }) {
  const { x, y, width, height } = camera.visible;
  const showsCells = camera.scale >= MIN_CELL_PIXELS;
  const band = showsCells ? 1 : roundUpStep(RULER_GAP / camera.scale);
  const nearest = Math.max(0, x, -x - width, y, -y - height);
  const farthest = Math.max(-x, x + width, -y, y + height);
  const period = 2 * band;
  const shaded = makeRange(Math.floor(nearest / period) * period - period, farthest, period).filter(
    (r) => r >= 0,
  );
  const rings = shaded.map(
    (r) => buildSquarePath([0, 0], r + 0.5) + buildSquarePath([0, 0], r + band + 0.5),
  );
  const lines = showsCells && [
    ...listMultiples(x - 0.5, width, 1).map((offset) => `M${offset + 0.5} ${y}v${height}`),
    ...listMultiples(y - 0.5, height, 1).map((offset) => `M${x} ${offset + 0.5}h${width}`),
  ];
  return (
    <>
      <path class="rings" fill-rule="evenodd" d={rings.join("")} />
      {lines && <path class="cells" d={lines.join("")} />}
      {square && <path class="square" d={buildSquarePath([0, 0], square + 0.5)} />}
    </>
  );
}

export function Home({ position: [x, y], size }: { position: Cell; size: number }) {
  return (
    <g class="home" transform={`translate(${x} ${y}) scale(${size / 20})`}>
      <rect x={-9} y={-9} width={18} height={18} rx={3} />
      <path d="M0-6.5 7 0H4.5v6h-3V2h-3v4h-3V0H-7z" />
    </g>
  );
}

export function SquareLabel({ camera, square }: { camera: Camera; square: number }) {
  const [x, y] = toPixels(camera, [-square - 0.5, square + 0.5]);
  return camera.scale < MIN_CELL_PIXELS ? null : (
    <text class="label square-label" x={x} y={y - 8}>
      {localize("square")}
    </text>
  );
}

export function Rulers({ camera }: { camera: Camera }) {
  const { visible, width, height, scale } = camera;
  const step = roundUpStep(RULER_GAP / scale);
  const xValues = listMultiples(visible.x + 44 / scale, (width - 84) / scale, step);
  const yValues = listMultiples(visible.y + 40 / scale, (height - 48) / scale, step);
  return (
    <g class="rulers">
      <path d={`M0 0H${width}v17H30V${height}H0z`} />
      {xValues.map((x, index) => (
        <text key={index} x={toPixels(camera, [x, 0])[0]} y={9}>
          {x}
        </text>
      ))}
      {yValues.map((y, index) => (
        <text key={-1 - index} x={15} y={toPixels(camera, [0, -y])[1]}>
          {-y}
        </text>
      ))}
      <text class="axis" x={width - 16} y={9}>
        x→
      </text>
      <text class="axis" x={15} y={22}>
        y↑
      </text>
    </g>
  );
}

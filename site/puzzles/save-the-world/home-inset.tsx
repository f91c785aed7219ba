/** The inset in the map's corner, drawn in pixels. */
import type { Camera } from "../../components/figure/canvas";
import { localize, makeRange } from "./figure";
import { Home } from "./grid";
import { HeroLayer } from "./heroes";
import type { Track } from "./track";

const INSET_CELLS = 11;

/** Magnifies the cells around home, for when the map is zoomed out too far to show arrivals. */
export function HomeInset(props: { width: number; tracks: readonly Track[]; time: number }) {
  const scale = props.width < 480 ? 8 : 12;
  const [size, half] = [INSET_CELLS * scale, INSET_CELLS / 2];
  const visible = { x: -half, y: -half, width: INSET_CELLS, height: INSET_CELLS };
  const camera: Camera = { scale, visible, width: size, height: size };
  const lines = makeRange(scale, size - scale, scale).map(
    (offset) => `M${offset} 0v${size}M0 ${offset}h${size}`,
  );
  return (
    <g class="inset" transform={`translate(${props.width - size - 8} 24)`}>
      <rect width={size} height={size} />
      <path class="cells" d={lines.join("")} />
      <Home position={[size / 2, size / 2]} size={scale * 1.3} />
      <HeroLayer camera={camera} tracks={props.tracks} time={props.time} dotsOnly />
      <text class="label" x={size / 2} y={size + 10}>
        {localize("inset")}
      </text>
    </g>
  );
}

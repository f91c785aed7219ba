/** SVG and HTML elements shared by the graphs and the legend. */
import { type Arrow, RADIUS } from "./arrows";
import { getMoveName, LETTERS, localize } from "./figure";
import type { Point } from "./layout";

export type StateAppearance = "lit" | "dropped" | "dim";

export const ORIGIN = { x: 0, y: 0 };

/** Returns whether arrows get labels and full contrast: in a small graph, or when zoomed in. */
export function isDetailed(size: number, scale: number): boolean {
  return size <= 14 || scale > 1.3;
}

const formatTranslation = ({ x, y }: Point) => `translate(${x} ${y})`;

export function StateNode(props: {
  state: number;
  move: number;
  appearance: StateAppearance;
  position: Point;
}) {
  const { state, move, appearance, position } = props;
  return (
    <g
      class={`state ${appearance} move-${move}`}
      data-state={state + 1}
      transform={formatTranslation(position)}
    >
      <circle r={RADIUS} />
      <text y={1}>{state + 1}</text>
      <text y={13.5} class="letter">
        {LETTERS[move]}
      </text>
    </g>
  );
}

export function Arrows(props: { arrows: Arrow[]; kind: string; hasLabels: boolean }) {
  const { arrows, kind, hasLabels } = props;
  return (
    <g class={`arrows ${kind}`}>
      <path class="lines" d={arrows.map(({ line }) => line).join("")} />
      <path d={arrows.map(({ head }) => head).join("")} />
      {hasLabels &&
        arrows.map(({ from, letters, label }) => (
          <text key={`${from}${letters}`} x={label.x} y={label.y + 4}>
            {letters}
          </text>
        ))}
    </g>
  );
}

/** Draws a cross at the upper right of each of `positions`. */
export function Crosses({ positions }: { positions: Point[] }) {
  const d = positions.map(({ x, y }) => `M${x + 13},${y - 24}l11,11m0,-11l-11,11`).join("");
  return (
    <g class="crosses">
      <path class="halo" d={d} />
      <path d={d} />
    </g>
  );
}

export function PairFrame({ position }: { position: Point }) {
  const half = RADIUS + 5;
  const [x, y] = [position.x - half, position.y - half];
  return <rect class="pair-frame" x={x} y={y} width={2 * half} height={2 * half} rx={7} />;
}

export function TrueStateMarker(props: { position: Point; size?: number; motionMs?: number }) {
  const { position, size = 1, motionMs = 0 } = props;
  const style = {
    transform: `translate(${position.x}px, ${position.y + 1 - RADIUS}px) scale(${size})`,
    transition: motionMs > 100 ? `transform ${motionMs}ms ease-in-out` : "none",
  };
  return <path class="pointer" style={style} d="M0,0l-11,-19h22z" />;
}

/** The title overlay. It also shows a placeholder until `isReady`, while the layout runs. */
export function GraphTitle(props: {
  note: string;
  isReady: boolean;
  width: number;
  height: number;
}) {
  const { note, isReady, width, height } = props;
  return (
    <>
      <text class="graph-title" x={10} y={20}>
        <tspan>{localize("opponent")}</tspan>
        <tspan x={10} dy={16}>
          {note}
        </tspan>
      </text>
      {!isReady && (
        <text class="waiting" x={width / 2} y={height / 2}>
          {localize("laying_out")}
        </text>
      )}
    </>
  );
}

export function MoveLetter({ move }: { move: number }) {
  return (
    <span class={`move move-${move}`}>
      <b>{LETTERS[move]}</b>
    </span>
  );
}

export function MoveLabel({ move }: { move: number }) {
  return (
    <span class={`move move-${move}`}>
      <b aria-hidden="true">{LETTERS[move]}</b> {getMoveName(move)}
    </span>
  );
}

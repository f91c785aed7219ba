/** The cycle that a game ends in, as a ring of its rounds. */
import { useMemo } from "preact/hooks";
import { formatNumber } from "../../platform/i18n";
import { type Cycle, type CycleGame, getRound, localize } from "./figure";

const RING_RADIUS = 62;
/** The arcs show their round numbers only in a cycle of at most this length. */
const MAX_LABELLED_ROUNDS = 12;

export function CyclePanel({ game, step }: { game: CycleGame; step: number }) {
  const { cycle } = game;
  const arcs = useMemo(() => cycle && <Arcs cycle={cycle} />, [cycle]);
  if (!cycle) return null;
  const { first, length, wins } = cycle;
  const [, , , round] = getRound(game, step);
  const isPassing = game.scores[game.start]?.[2];
  const marker =
    step && round >= first ? getRingPoint((((round - first) % length) + 0.5) / length) : null;
  const score = `${formatNumber(wins)} / ${formatNumber(length)}`;
  return (
    <div class="cycle">
      <p class={isPassing ? "" : "lost"}>
        <b>{localize(isPassing ? "cycle.settled" : "cycle.stuck", { first })}</b>
      </p>
      <svg
        role="img"
        aria-label={localize("cycle.described", { length, wins })}
        viewBox="-100 -90 200 180"
      >
        {arcs}
        {marker && <circle class="now" cx={marker.x} cy={marker.y} r={7} />}
        <text class="score" style={{ fontSize: `${Math.min(22, 170 / score.length)}px` }}>
          {score}
        </text>
        <text y={18}>{localize("cycle.won")}</text>
      </svg>
      <p class="hint">
        {localize(cycle.nonWinCounts.length < length ? "cycle.key_long" : "cycle.key")}
      </p>
    </div>
  );
}

function Arcs({ cycle: { first, length, nonWinCounts } }: { cycle: Cycle }) {
  const count = nonWinCounts.length;
  const gap = Math.min(0.15, count / 200);
  return (
    <g>
      {nonWinCounts.map((nonWinCount, index) => {
        const from = getRingPoint((index + gap) / count);
        const to = getRingPoint((index + 1 - gap) / count);
        const label = getRingPoint((index + 0.5) / count, RING_RADIUS + 19);
        return (
          <g key={index}>
            <path
              class={nonWinCount ? "lost" : "won"}
              d={`M${from.x},${from.y}A${RING_RADIUS},${RING_RADIUS} 0 ${count === 1 ? 1 : 0} 1 ${to.x},${to.y}`}
            />
            {length <= MAX_LABELLED_ROUNDS && (
              <text x={label.x} y={label.y + 4}>
                {formatNumber(first + index)}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}

/** Returns the point at `fraction` of a full turn, clockwise from the top. */
function getRingPoint(fraction: number, radius = RING_RADIUS) {
  const angle = 2 * Math.PI * fraction;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/** The opponent's graph in the game. After each round, candidates animate along their arrows. */
import { useMemo, useRef } from "preact/hooks";
import { Canvas } from "../../components/figure/canvas";
import { type Arrow, buildArrows, filterArrows, RADIUS } from "./arrows";
import { type Board, formatEliminationMove } from "./board";
import { formatStateList, getItem, localize, type Transition } from "./figure";
import { computeBounds, type Point, useLayout } from "./layout";
import {
  Arrows,
  Crosses,
  GraphTitle,
  isDetailed,
  ORIGIN,
  type StateAppearance,
  StateNode,
} from "./marks";

/** Computed once, so that a change of device orientation does not change the layout. */
const ASPECT = matchMedia("(max-width: 30rem)").matches ? 1.3 : 1.8;
/** Animating more candidates than this is unreadable and drops frames. */
const MAX_ANIMATED_CANDIDATES = 24;

interface Props {
  board: Board;
  hinted: string | null;
  /** The move whose arrows are highlighted before it is played. */
  preview: number | undefined;
  onEliminate(state: number): void;
}

export function GameGraph(props: Props) {
  const { opponent, candidates } = props.board;
  const size = opponent.moves.length;
  const positions = useLayout(opponent.transitions, ASPECT);
  const bounds = useMemo(() => computeBounds(positions ?? [ORIGIN], RADIUS + 30), [positions]);

  function handlePoint(x: number, y: number): void {
    const distances =
      positions?.map((position) => Math.hypot(position.x - x, position.y - y)) ?? [];
    const minDistance = Math.min(...distances);
    if (minDistance < 1.6 * RADIUS) props.onEliminate(distances.indexOf(minDistance));
  }

  return (
    <Canvas
      label={localize("play.described", { size, candidates: formatStateList(candidates) })}
      {...{ bounds, onPoint: handlePoint }}
      insets={{ top: 24, left: 0, bottom: 20 }}
      maxScale={1.8}
      resetKey={positions}
      overlay={(camera) => (
        <GraphTitle note={localize("play.key")} isReady={!!positions} {...camera} />
      )}
    >
      {({ scale }) =>
        positions && (
          <GameGraphLayers {...props} positions={positions} showDetails={isDetailed(size, scale)} />
        )
      }
    </Canvas>
  );
}

function GameGraphLayers(props: Props & { positions: Point[]; showDetails: boolean }) {
  const { board, hinted, preview, positions, showDetails } = props;
  const { opponent, candidates, lastRound, isEliminating } = board;
  const arrows = useMemo(() => buildArrows(opponent.transitions, positions), [positions]);
  const getOutgoingArrows = (states: number[], move: number) =>
    filterArrows(
      arrows,
      states.map((state): Transition => [state, move]),
    );
  const renderState = (state: number, appearance: StateAppearance) => (
    <StateNode
      key={state}
      {...{ state, appearance }}
      move={getItem(opponent.moves, state)}
      position={getItem(positions, state)}
    />
  );
  const renderCrosses = (states: number[]) => (
    <Crosses positions={states.map((q) => getItem(positions, q))} />
  );

  const eliminated = lastRound?.eliminated ?? [];
  const survivors =
    lastRound?.candidatesBefore.filter((state) => !eliminated.includes(state)) ?? [];
  const taken =
    lastRound && !isEliminating ? getOutgoingArrows(survivors, lastRound.playerMove) : [];
  const completedRounds = (board.rounds.at(-1)?.[0] ?? 0) - Number(isEliminating);
  const hasAdvanced = useHasIncreased(completedRounds);
  // After the candidates advance, crosses would mark stale states, so none are drawn.
  const marked = isEliminating ? eliminated : [];
  const getAppearance = (state: number) =>
    candidates.includes(state) ? "lit" : marked.includes(state) ? "dropped" : "dim";
  const canAnimate = eliminated.length + survivors.length <= MAX_ANIMATED_CANDIDATES;
  const hintedPosition = positions.find((_, state) => hinted === formatEliminationMove(state));
  return (
    <g class={isEliminating ? "crossing" : ""}>
      <Arrows arrows={arrows} kind={showDetails ? "plain" : "faint"} hasLabels={showDetails} />
      {preview === undefined ? (
        <Arrows arrows={taken} kind={showDetails ? "taken" : "plain"} hasLabels={showDetails} />
      ) : (
        <Arrows
          arrows={getOutgoingArrows(candidates, preview)}
          kind="accented"
          hasLabels={showDetails}
        />
      )}
      <g class="now">{positions.map((_, state) => renderState(state, getAppearance(state)))}</g>
      {renderCrosses(marked)}
      {hintedPosition && (
        <circle class="pair-frame" cx={hintedPosition.x} cy={hintedPosition.y} r={RADIUS + 5} />
      )}
      {hasAdvanced && !isEliminating && canAnimate && (
        <g class="round-animation" key={completedRounds}>
          <g class="awaiting">{candidates.map((state) => renderState(state, "dim"))}</g>
          <g class="ruled-out">
            {eliminated.map((state) => renderState(state, "dropped"))}
            {renderCrosses(eliminated)}
          </g>
          <g class="leaving">{survivors.map((state) => renderState(state, "lit"))}</g>
          {lastRound &&
            taken.map((arrow) => (
              <MovingMarker key={arrow.from} {...arrow} move={lastRound.opponentMove} />
            ))}
        </g>
      )}
    </g>
  );
}

function MovingMarker({ line, move }: Arrow & { move: number }) {
  return <circle class={`token move-${move}`} r={10} style={{ offsetPath: `path("${line}")` }} />;
}

/** Returns whether `count` last changed upwards, so that Undo and reload trigger no animation. */
function useHasIncreased(count: number): boolean {
  const previous = useRef({ count, hasIncreased: false });
  if (count !== previous.current.count)
    previous.current = { count, hasIncreased: count > previous.current.count };
  return previous.current.hasIncreased;
}

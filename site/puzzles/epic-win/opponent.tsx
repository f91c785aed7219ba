/** The opponent's graph, with the current round's candidates highlighted. */
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Canvas } from "../../components/figure/canvas";
import { buildArrows, filterArrows, RADIUS } from "./arrows";
import {
  type CycleGame,
  type Figure,
  formatStateList,
  formatStateSet,
  type Game,
  getItem,
  getRound,
  localize,
  parseStateSet,
} from "./figure";
import { computeBounds, type Point, useLayout } from "./layout";
import {
  Arrows,
  Crosses,
  GraphTitle,
  isDetailed,
  ORIGIN,
  PairFrame,
  type StateAppearance,
  StateNode,
  TrueStateMarker,
} from "./marks";

/** Computed once, so that a change of device orientation does not change the layout. */
const ASPECT = matchMedia("(max-width: 30rem)").matches ? 0.9 : 1.8;

interface Props {
  figure: Figure;
  step: number;
  motionMs: number;
  isPairShown: boolean;
}

export function OpponentGraph({ figure, step, motionMs, isPairShown }: Props) {
  const positions = useLayout(figure.opponent.transitions, ASPECT);
  const bounds = useMemo(() => {
    // Add padding above for the title and below for the toolbar.
    const box = computeBounds(positions ?? [ORIGIN], RADIUS + 30);
    return { ...box, y: box.y - box.height * 0.06, height: box.height * 1.12 };
  }, [positions]);
  const size = figure.opponent.moves.length;
  return (
    <div class="opponent">
      <Canvas
        label={describeGraph(figure, step)}
        bounds={bounds}
        maxScale={1.6}
        resetKey={positions}
        legend={figure.game && <Legend kind={figure.game.kind} isPairShown={isPairShown} />}
        overlay={(camera) => (
          <GraphTitle note={localize("opponent_key")} isReady={!!positions} {...camera} />
        )}
      >
        {({ scale }) =>
          positions && (
            <OpponentGraphLayers
              {...{ figure, step, motionMs, isPairShown, positions }}
              showDetails={isDetailed(size, scale)}
            />
          )
        }
      </Canvas>
    </div>
  );
}

function OpponentGraphLayers(props: Props & { positions: Point[]; showDetails: boolean }) {
  const { figure, step, motionMs, isPairShown, positions, showDetails } = props;
  const { opponent, game } = figure;
  const arrows = useMemo(() => buildArrows(opponent.transitions, positions), [positions]);
  // Preact skips an identical vnode, so memoizing limits each step's diff to what changed.
  const allArrows = useMemo(
    () => <Arrows arrows={arrows} kind={showDetails ? "plain" : "faint"} hasLabels={showDetails} />,
    [arrows, showDetails],
  );
  const states = useMemo(
    () =>
      opponent.moves.map((move, state): Record<StateAppearance, VNode> => {
        const renderState = (appearance: StateAppearance) => (
          <StateNode {...{ state, move, appearance }} position={getItem(positions, state)} />
        );
        return {
          lit: renderState("lit"),
          dropped: renderState("dropped"),
          dim: renderState("dim"),
        };
      }),
    [opponent, positions],
  );
  if (!game) {
    return (
      <>
        {allArrows}
        {states.map(({ lit }) => lit)}
      </>
    );
  }

  const [theirState, ourState] = getRound(game, step);
  const move = getItem(game.player.moves, ourState);
  const pointer = (
    <TrueStateMarker
      position={getItem(positions, theirState)}
      size={positions.length > 40 && !showDetails ? 1.7 : 1}
      motionMs={motionMs}
    />
  );
  if (game.kind === "cycle") {
    const lit = listCycleStates(game);
    const cycleArrows = filterArrows(arrows, game.cycle?.theirTransitions ?? []);
    const taken = filterArrows(arrows, step ? [[theirState, move]] : []);
    return (
      <g class={showDetails ? "" : "distant"}>
        {allArrows}
        <Arrows arrows={cycleArrows} kind="accented" hasLabels={showDetails} />
        <Arrows arrows={taken} kind="taken" hasLabels={showDetails} />
        <g>{states.map((variants, state) => variants[lit.includes(state) ? "lit" : "dim"])}</g>
        {pointer}
      </g>
    );
  }

  const [, , , candidates, droppedSet, , closest] = getRound(game, step);
  const pair = isPairShown ? closest : null;
  const dropped = step ? parseStateSet(droppedSet) : [];
  const appearances: StateAppearance[] = states.map(() => "dim");
  for (const state of parseStateSet(candidates)) appearances[state] = "lit";
  for (const state of dropped) appearances[state] = "dropped";
  const taken = arrows.filter(
    ({ from, moves }) => step && appearances[from] === "lit" && moves.includes(move),
  );
  const trackedStates = [theirState, pair?.[0], pair?.[1]];
  const bold = showDetails ? taken : taken.filter(({ from }) => trackedStates.includes(from));
  return (
    <g class={showDetails ? "" : "distant"}>
      {allArrows}
      {!showDetails && <Arrows arrows={taken} kind="plain" hasLabels={false} />}
      {pair && <PairFrame position={getItem(positions, pair[0])} />}
      {pair && <PairFrame position={getItem(positions, pair[1])} />}
      <Arrows arrows={bold} kind="taken" hasLabels={showDetails} />
      <g>{states.map((variants, state) => variants[getItem(appearances, state)])}</g>
      <Crosses positions={dropped.map((state) => getItem(positions, state))} />
      {pointer}
    </g>
  );
}

/** Returns the cycle's opponent states, ascending because `theirTransitions` is sorted. */
function listCycleStates({ cycle }: CycleGame): number[] {
  return [...new Set(cycle?.theirTransitions.map(([state]) => state))];
}

function describeGraph({ opponent, game }: Figure, step: number): string {
  const size = opponent.moves.length;
  if (!game) return localize("described.alone", { size });
  const state = getRound(game, step)[0] + 1;
  if (game.kind === "cycle") {
    const description = localize("described.state", { size, state });
    const cycle = formatStateList(listCycleStates(game));
    return game.cycle ? `${description} ${localize("described.cycle", { cycle })}` : description;
  }
  const [, , , candidates, dropped] = getRound(game, step);
  const description = localize("described.round", {
    size,
    state,
    candidates: formatStateSet(candidates),
  });
  return step && dropped !== "0"
    ? `${description} ${localize("described.dropped", { dropped: formatStateSet(dropped) })}`
    : description;
}

function Legend({ kind, isPairShown }: Pick<Game, "kind"> & Pick<Props, "isPairShown">) {
  const renderEntry = (name: string, viewBox: string, mark: ComponentChildren) => (
    <li>
      <svg viewBox={viewBox} aria-hidden="true">
        {mark}
      </svg>
      {localize(`legend.${name}`)}
    </li>
  );
  const renderStateEntry = (name: string) =>
    renderEntry(name, "-9 -9 18 18", <circle r={8} fill="var(--hue-1)" />);
  const renderArrowEntry = (name: string, fill: string) =>
    renderEntry(name, "0 0 18 18", <path d="M0 8h10V4l8 5-8 5v-4H0z" fill={fill} />);
  const trueState = renderEntry(
    "true_state",
    "-13 -41 26 26",
    <TrueStateMarker position={ORIGIN} />,
  );
  return useMemo(
    () =>
      kind === "cycle" ? (
        <ul class="legend">
          {renderStateEntry("in_cycle")}
          {renderArrowEntry("cycle_arrow", "var(--accent)")}
          {trueState}
          {renderArrowEntry("this_round", "var(--text)")}
        </ul>
      ) : (
        <ul class="legend">
          {renderStateEntry("candidate")}
          {renderEntry("dropped", "9 -28 19 19", <Crosses positions={[ORIGIN]} />)}
          {trueState}
          {renderArrowEntry("taken", "var(--text)")}
          {isPairShown && renderEntry("pair", "-27 -27 54 54", <PairFrame position={ORIGIN} />)}
        </ul>
      ),
    [kind, isPairShown],
  );
}

/** The player's machine: the current state's neighbourhood, and the full graph if it is small. */
import { useMemo, useState } from "preact/hooks";
import { buildArrows, filterArrows, RADIUS } from "./arrows";
import {
  formatStateSet,
  type Game,
  getCycle,
  getItem,
  getMoveName,
  getRound,
  LETTERS,
  localize,
  type Machine,
  MOVES,
} from "./figure";
import { computeBounds, useLayout } from "./layout";
import { Arrows, Crosses, MoveLabel, StateNode } from "./marks";

const MAX_GRAPH_STATES = 16;

interface Props {
  opponent: Machine;
  game: Game;
  step: number;
}

export function MachinePanel(props: Props) {
  const { game, step } = props;
  const observedMove = getObservedMove(props);
  const size = game.player.moves.length;
  const [, current] = getRound(game, step);
  // The user's selection applies only until `game` or `step` changes.
  const [selection, setSelection] = useState<{ game: Game; step: number; path: number[] }>();
  const playedPath = isConsecutiveRound(game, step)
    ? [getRound(game, step - 1)[1], current]
    : [current];
  const path = selection?.game === game && selection.step === step ? selection.path : playedPath;
  const [previousState, state] = [path.at(-2), getItem(path, path.length - 1)];
  const selectPath = (to: number[]) => setSelection({ game, step, path: to });

  function jumpToState(field: HTMLInputElement): void {
    if (field.value && field.checkValidity()) selectPath([field.valueAsNumber - 1]);
  }

  return (
    <section class="machine">
      <div class="row">
        <h3>{localize(game.isUserMachine ? "your_machine" : "our_machine")}</h3>
        {state !== current && (
          <button type="button" class="quiet" onClick={() => selectPath(playedPath)}>
            {localize("to_current")}
          </button>
        )}
        <label class="row hint">
          {localize("look_at", { size })}
          <input
            type="number"
            min={1}
            max={size}
            placeholder={`${state + 1}`}
            onInput={(event) => jumpToState(event.currentTarget)}
          />
        </label>
      </div>
      {size <= MAX_GRAPH_STATES && <MachineGraph {...props} />}
      <div class="neighbourhood">
        <div class="before">
          {previousState !== undefined && (
            <>
              <StateButton
                game={game}
                state={previousState}
                onClick={() => selectPath(path.slice(0, -1))}
              />
              <span class="link" aria-hidden="true" />
            </>
          )}
        </div>
        <div class={state === current ? "state-card current" : "state-card"}>
          <StateSummary game={game} state={state} />
        </div>
        <ul class="after">
          {MOVES.map((move) => {
            const next = getItem(getItem(game.player.transitions, state), move);
            const isWrong = isFirstDifference(game, state, move);
            const isTaken = state === current && move === observedMove;
            const isImpossible = !isWrong && !isTaken && !isPossibleMove(game, state, move);
            return (
              <li
                key={move}
                class={isWrong ? "wrong" : isTaken ? "taken" : isImpossible ? "idle" : ""}
              >
                <span class="link">
                  {localize(isImpossible ? "never_sees" : "sees", { move: getMoveName(move) })}
                  {isWrong && (
                    <b>
                      {localize("should_lead", { state: (game.difference?.expected ?? 0) + 1 })}
                    </b>
                  )}
                </span>
                <StateButton game={game} state={next} onClick={() => selectPath([...path, next])} />
              </li>
            );
          })}
        </ul>
      </div>
    </section>
  );
}

function StateButton({ game, state, onClick }: { game: Game; state: number; onClick(): void }) {
  return (
    <button type="button" class="state-card" onClick={onClick}>
      <StateSummary game={game} state={state} />
    </button>
  );
}

function StateSummary({ game, state }: { game: Game; state: number }) {
  return (
    <>
      <span class="name">
        <b>{localize("state", { state: `${state + 1}` })}</b>
        <MoveLabel move={getItem(game.player.moves, state)} />
      </span>
      {game.difference && isFirstDifference(game, state, null) && (
        <b class="lost">
          {localize("should_play", { move: getMoveName(game.difference.expected) })}
        </b>
      )}
      <span class="set">{describeState(game, state)}</span>
    </>
  );
}

function describeState(game: Game, state: number): string {
  if (game.kind === "cycle") {
    return game.cycle?.ourTransitions.some(([from]) => from === state) ? localize("in_cycle") : "";
  }
  const [candidates] = game.candidateSets[state] ?? [];
  return candidates
    ? formatStateSet(candidates)
    : localize(game.difference ? "no_set" : "unreachable");
}

function MachineGraph(props: Props) {
  const { opponent, game, step } = props;
  const { moves, transitions } = game.player;
  const observedMove = getObservedMove(props);
  const cycleTransitions = getCycle(game)?.ourTransitions ?? [];
  // Most transitions to state 1 are unused defaults, whose arrows would obscure the others.
  const isDrawn = (state: number, move: number) =>
    getItem(transitions, state)[move] !== 0 ||
    (state in game.candidateSets && isPossibleMove(game, state, move)) ||
    isFirstDifference(game, state, move) ||
    cycleTransitions.some(([from, cycleMove]) => from === state && cycleMove === move) ||
    game.rounds.some(
      ([theirState, ourState]) => ourState === state && opponent.moves[theirState] === move,
    );
  const graph = useMemo(
    () => transitions.map((row, state) => row.filter((_, move) => isDrawn(state, move))),
    [game],
  );
  const positions = useLayout(graph, 4) ?? [];
  const arrows = useMemo(() => buildArrows(transitions, positions, isDrawn), [game, positions]);
  const { x, y, width, height } = computeBounds(positions, RADIUS + 36);
  const [, current] = getRound(game, step);
  const findArrows = (state?: number, move?: number | null) =>
    arrows.filter((arrow) => arrow.from === state && arrow.moves.some((other) => other === move));
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: scrollable on a phone, so focusable */}
      <figure class="scroll" tabIndex={0}>
        <svg
          role="img"
          aria-label={localize("described.machine", { size: moves.length, state: current + 1 })}
          viewBox={`${x} ${y} ${width} ${height}`}
          style={{ minWidth: `${width * 0.8}px`, maxWidth: `${width * 1.1}px` }}
        >
          <Arrows arrows={arrows} kind="plain" hasLabels />
          <Arrows arrows={filterArrows(arrows, cycleTransitions)} kind="accented" hasLabels />
          <Arrows arrows={findArrows(current, observedMove)} kind="taken" hasLabels />
          <Arrows
            arrows={findArrows(game.difference?.state, game.difference?.observedMove)}
            kind="wrong"
            hasLabels
          />
          {positions.map((position, state) => (
            <g key={state}>
              <StateNode
                {...{ state, position }}
                move={getItem(moves, state)}
                appearance={state === current ? "lit" : "dim"}
              />
              {game.candidateSets[state] && (
                <text class="set-label" x={position.x} y={position.y - RADIUS - 6}>
                  {truncateSetLabel(formatStateSet(game.candidateSets[state][0]))}
                </text>
              )}
            </g>
          ))}
          <Crosses
            positions={positions.filter((_, state) => isFirstDifference(game, state, null))}
          />
        </svg>
      </figure>
      <p class="hint">
        {localize("machine_key")}{" "}
        {localize(game.isUserMachine ? "machine_key_yours" : "machine_key_ours")}
      </p>
    </>
  );
}

/** Returns the opponent's move at `step`, or undefined at step 0. */
function getObservedMove({ opponent, game, step }: Props): number | undefined {
  return step ? opponent.moves[getRound(game, step)[0]] : undefined;
}

/** Returns whether `step - 1` and `step` show consecutive rounds. */
function isConsecutiveRound(game: Game, step: number): boolean {
  if (step < 2) return false;
  return game.kind === "search" || getRound(game, step - 1)[3] + 1 === getRound(game, step)[3];
}

function isPossibleMove(game: Game, state: number, move: number): boolean {
  return (game.candidateSets[state]?.[1] ?? LETTERS).includes(LETTERS.charAt(move));
}

function isFirstDifference(
  { difference }: Game,
  state: number,
  observedMove: number | null,
): boolean {
  return difference?.state === state && difference.observedMove === observedMove;
}

function truncateSetLabel(set: string): string {
  return set.length > 20 ? `${set.slice(0, set.lastIndexOf(" ", 16))} …}` : set;
}

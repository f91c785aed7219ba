/** The Play tab's board: the opponent's graph, the move buttons and the round log. */
import { useRef, useState } from "preact/hooks";
import type { GameProps } from "../../components/view";
import { useGameKeys } from "../../pages/puzzle/play/keys";
import { useMovePrefetch } from "../../pages/puzzle/play/move-prefetcher";
import { type Board, formatEliminationMove } from "./board";
import { getItem, getMoveName, LETTERS, localize, MOVES, OUTCOMES } from "./figure";
import { GameGraph } from "./game-graph";
import { MoveLabel, MoveLetter } from "./marks";

export function Game(props: GameProps<Board>) {
  const { figure: board, legal, hintedMove: hinted, play, options, setOptions } = props;
  const [hoveredMove, setHoveredMove] = useState<number>();
  const moveButtons = useRef<HTMLFieldSetElement>(null);
  const isManualElimination = options.myself === true;
  const canPlayRound = legal.includes("R");
  const hintedMove = MOVES.find((move) => LETTERS[move] === hinted);
  const moveCommands = [...(isManualElimination ? LETTERS.toLowerCase() : LETTERS)];
  useMovePrefetch(props, moveCommands);

  function playRound(move: number): void {
    setHoveredMove(undefined);
    play(getItem(moveCommands, move));
  }

  useGameKeys((key) => {
    const move = MOVES.find((move) => LETTERS[move] === key);
    if (move === undefined) return false;
    // The round may unmount the focused candidate button, so move the focus first.
    if (document.activeElement?.closest(".candidate-list")) {
      moveButtons.current?.querySelectorAll("button")[move]?.focus();
    }
    playRound(move);
    return true;
  });

  return (
    <div class="stage epic-game">
      <GameGraph
        {...{ board, hinted }}
        preview={canPlayRound ? (hoveredMove ?? hintedMove) : undefined}
        onEliminate={(state) => play(formatEliminationMove(state))}
      />
      <div class="game-controls">
        <fieldset class="move-buttons" aria-label={localize("play.move_buttons")} ref={moveButtons}>
          {MOVES.map((move) => (
            <button
              key={move}
              type="button"
              class={move === hintedMove ? "hinted" : ""}
              aria-disabled={!canPlayRound}
              aria-keyshortcuts={LETTERS[move]}
              onClick={() => playRound(move)}
              onPointerEnter={() => setHoveredMove(move)}
              onPointerLeave={() => setHoveredMove(undefined)}
              onFocus={() => setHoveredMove(move)}
              onBlur={() => setHoveredMove(undefined)}
            >
              <MoveLabel move={move} />
            </button>
          ))}
        </fieldset>
        <CandidateList {...{ board, hintedMove: hinted, play }} />
        <RoundLog rounds={board.rounds} />
        <div class="row">
          <label>
            <input
              type="checkbox"
              checked={isManualElimination}
              onChange={({ currentTarget: { checked } }) => {
                setOptions({ myself: checked });
                if (!checked && board.isEliminating) play("x");
              }}
            />
            {localize("play.manual_elimination")}
          </label>
          <Streak {...board} />
        </div>
      </div>
    </div>
  );
}

/** Lists each candidate's result in the last round, as buttons that eliminate the candidate. */
function CandidateList(props: { board: Board } & Pick<GameProps<Board>, "hintedMove" | "play">) {
  const { board, hintedMove, play } = props;
  const { opponent, candidates, lastRound, isEliminating } = board;
  const title = lastRound
    ? localize(isEliminating ? "play.trail.crossing" : "play.trail.moved", {
        theirs: getMoveName(lastRound.opponentMove),
        yours: getMoveName(lastRound.playerMove),
      })
    : localize("play.trail.start");
  const renderCandidate = (state: number) => {
    const move = getItem(opponent.moves, state);
    const isEliminated = lastRound?.eliminated.includes(state);
    const nextState =
      lastRound && !isEliminating
        ? getItem(getItem(opponent.transitions, state), lastRound.playerMove) + 1
        : 0;
    const keySuffix = isEliminated ? ".crossed" : nextState ? ".moved" : "";
    return (
      <button
        key={state}
        type="button"
        class={`${isEliminated ? "crossed" : ""} ${hintedMove === formatEliminationMove(state) ? "hinted" : ""}`}
        title={localize(`play.chip${keySuffix}`, {
          state: state + 1,
          move: getMoveName(move),
          to: nextState,
        })}
        aria-disabled={!isEliminating || isEliminated}
        onClick={() => isEliminating && play(formatEliminationMove(state))}
      >
        <MoveLetter move={move} />
        {state + 1}
        <span class="candidate-result">
          {isEliminated ? "✕" : nextState ? `→${nextState}` : ""}
        </span>
      </button>
    );
  };
  return (
    <div class={isEliminating ? "candidate-list crossing" : "candidate-list"}>
      <p>{title}</p>
      <div>{(lastRound?.candidatesBefore ?? candidates).map(renderCandidate)}</div>
    </div>
  );
}

function RoundLog({ rounds }: Pick<Board, "rounds">) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region must be focusable
    <section class="log" aria-label={localize("play.log")} tabIndex={0}>
      <table hidden={!rounds.length}>
        <thead>
          <tr>
            {["round", "you", "it", "result", "left"].map((name) => (
              <th key={name} scope="col">
                {localize(`play.column.${name}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rounds]
            .reverse()
            .map(([number, playerMove, opponentMove, outcome, remainingCount]) => (
              <tr key={number}>
                <td>{number}</td>
                <td>
                  <MoveLetter move={playerMove} />
                </td>
                <td>
                  <MoveLetter move={opponentMove} />
                </td>
                <td class={OUTCOMES[outcome]}>{localize(`outcome.${OUTCOMES[outcome]}`)}</td>
                <td>{remainingCount}</td>
              </tr>
            ))}
        </tbody>
      </table>
    </section>
  );
}

function Streak({ streak, requiredStreak }: Board) {
  const label = localize("play.streak", { streak, goal: requiredStreak });
  return (
    <span class="streak" role="img" aria-label={label} title={label}>
      {"★".repeat(streak).padEnd(requiredStreak, "☆")}
    </span>
  );
}

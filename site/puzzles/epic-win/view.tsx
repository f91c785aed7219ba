/** The Epic Win! view: replays how a machine identifies the opponent's state. */
import type { View, ViewProps } from "../../components/view";
import type { Board } from "./board";
import { CyclePanel } from "./cycle";
import { type Figure, localize, type SearchGame } from "./figure";
import { Game } from "./game";
import { MachinePanel } from "./machine";
import { OpponentGraph } from "./opponent";
import { ProofChart } from "./proof";
import { PairPanel, RoundMoves } from "./round";
import { StartPicker, StartTable } from "./starts";
import "./graph.css";
import "./panels.css";
import "./side.css";
import "./machine.css";
import "./game.css";

function EpicWin(props: ViewProps<Figure>) {
  const { figure, step, setStep, motionMs, options, setOptions, player, isBare } = props;
  const { opponent, game } = figure;
  const size = opponent.moves.length;
  const isPairShown =
    game?.kind === "search" &&
    (typeof options.distances === "boolean" ? options.distances : isDistanceRelevant(game, step));
  const graph = <OpponentGraph {...{ figure, step, motionMs, isPairShown }} />;
  if (isBare) {
    return (
      <div class="epic-win">
        {graph}
        <div class="playback">{player}</div>
      </div>
    );
  }
  // The controls show the selected start immediately, while Python computes its replay.
  const selectedStart = opponent.moves.findIndex((_, state) => state + 1 === options.start);
  const starts = game && {
    game,
    size,
    start: selectedStart < 0 ? game.start : selectedStart,
    selectStart: (start: number) => setOptions({ start: start + 1 }),
  };
  return (
    <div class="epic-win">
      {graph}
      <div class="playback">{player}</div>
      {starts && (
        <>
          <div class="side">
            <StartPicker {...starts} setStep={setStep} />
            <RoundMoves {...{ opponent, game, step }} />
            {game.kind === "cycle" ? (
              <CyclePanel {...{ game, step }} />
            ) : (
              <>
                {isPairShown ? (
                  <PairPanel {...{ game, step }} />
                ) : (
                  <p class="pair">{localize("idea")}</p>
                )}
                <ProofChart {...{ game, step, setStep, isPairShown }} />
                <label class="row">
                  <input
                    type="checkbox"
                    checked={isPairShown}
                    onChange={(event) => setOptions({ distances: event.currentTarget.checked })}
                  />
                  {localize("distances")}
                </label>
              </>
            )}
          </div>
          <MachinePanel {...{ opponent, game, step }} />
          <StartTable {...starts} />
        </>
      )}
    </div>
  );
}

/** True from the first round in which all candidates play one move; always with a difference. */
function isDistanceRelevant({ difference, rounds }: SearchGame, step: number): boolean {
  const firstStallIndex = rounds.findIndex(([, , , , , , pair]) => pair && pair[2] > 1);
  return !!difference || (firstStallIndex >= 0 && step > firstStallIndex);
}

const view: View<Figure, Board> = {
  Game,
  Component: EpicWin,
  explainOptions: ["start"],
  // Slow enough to read a short game, and about a minute for a long one.
  stepsPerSecond: (steps) => Math.max(0.6, steps / 60),
};

export default view;

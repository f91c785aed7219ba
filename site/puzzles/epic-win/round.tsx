/** Panels for one round: both moves, the outcome, and the closest pair. */
import {
  type Figure,
  type Game,
  getItem,
  getMoveName,
  getRound,
  localize,
  MOVES,
  OUTCOMES,
  type SearchGame,
} from "./figure";
import { MoveLabel } from "./marks";

interface Props {
  opponent: Figure["opponent"];
  game: Game;
  step: number;
}

export function RoundMoves({ opponent, game, step }: Props) {
  const [theirState, , outcome] = getRound(game, step);
  const renderSide = (name: string, move: number | undefined) => (
    <div>
      <span class="hint">{localize(name)}</span>
      {move === undefined ? <span class="move unplayed">?</span> : <MoveLabel move={move} />}
    </div>
  );
  return (
    <div class="round-moves">
      {renderSide(game.isUserMachine ? "you" : "we", getPlayedMove(game, step))}
      <strong class={step ? OUTCOMES[outcome] : "draw"}>
        {step ? localize(`outcome.${OUTCOMES[outcome]}`) : localize("versus")}
      </strong>
      {renderSide("they", step ? opponent.moves[theirState] : undefined)}
    </div>
  );
}

export function PairPanel({ game, step }: { game: SearchGame; step: number }) {
  const [, , , , , , pair] = getRound(game, step);
  const playedMove = getPlayedMove(game, step);
  return (
    <div class="pair">
      {pair ? (
        <>
          <p>
            <b>{localize("pair", { a: pair[0] + 1, b: pair[1] + 1, distance: pair[2] })}</b>
          </p>
          <p class="hint">{localize("pair_after")}</p>
          <ul>
            {MOVES.map((move) => (
              <li key={move} class={getMoveClass(move, pair[4], playedMove)}>
                {getMoveName(move)} <b>{pair[3][move]}</b>
              </li>
            ))}
          </ul>
        </>
      ) : (
        <>
          <p>
            <b>{localize("identified")}</b>
          </p>
          <p class="hint">{localize("identified_rule")}</p>
        </>
      )}
    </div>
  );
}

function getPlayedMove(game: Game, step: number): number | undefined {
  return step ? getItem(game.player.moves, getRound(game, step)[1]) : undefined;
}

function getMoveClass(move: number, ruleMove: number, playedMove?: number): string {
  if (move === ruleMove) return "chosen";
  return move === playedMove ? "mistaken" : "";
}

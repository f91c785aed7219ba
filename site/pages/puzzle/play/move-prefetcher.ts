/**
 * Prefetches the positions after likely moves, so that a move renders without a round trip to
 * Python.
 */
import { useEffect } from "preact/hooks";
import type { BackendClient } from "../../../backend/client";
import type { GameMoves, GamePosition } from "../../../backend/rpc";
import type { GameProps } from "../../../components/view";
import { isSameMoves } from "../state/games";

/** Delays prefetching until the last move is painted, and while a drag is in progress. */
const PREFETCH_DELAY_MS = 40;
/** Limits prefetching in a large game, where slow requests would delay a real move. */
const PREFETCH_BUDGET_MS = 100;

export class MovePrefetcher {
  #baseGame: GameMoves | null = null;
  readonly #replyByMove = new Map<string, Promise<GamePosition | Error>>();

  constructor(private readonly backend: BackendClient) {}

  /** Resolves to the position after `move`, or to the error that rejects it. */
  requestPosition(game: GameMoves, move: string): Promise<GamePosition | Error> {
    if (!isSameMoves(game, this.#baseGame)) this.#replyByMove.clear();
    this.#baseGame = game;
    const { text, seed, moves } = game;
    const reply =
      this.#replyByMove.get(move) ??
      this.backend.call("play", { text, seed, moves: [...moves, move] }).catch((error: Error) => {
        this.#replyByMove.delete(move); // Errors are not cached, since one may be a worker crash.
        return error;
      });
    this.#replyByMove.set(move, reply);
    return reply;
  }

  async prefetchMoves(
    game: GameMoves,
    moves: readonly string[],
    isStillNeeded: () => boolean,
  ): Promise<void> {
    const deadline = performance.now() + PREFETCH_BUDGET_MS;
    for (const move of moves) {
      if (isStillNeeded() && performance.now() < deadline) await this.requestPosition(game, move);
    }
  }
}

/** Prefetches `moves`, the moves that one key press can make, listed most likely first. */
export function useMovePrefetch(game: GameProps<unknown>, moves: readonly string[]): void {
  useEffect(() => {
    const prefetchLegalMoves = () =>
      game.prefetchMoves(moves.filter((move) => game.legal.includes(move)));
    const timer = setTimeout(prefetchLegalMoves, PREFETCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [game.figure, moves.join()]);
}

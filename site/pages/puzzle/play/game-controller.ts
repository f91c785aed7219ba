/** Requests the open game's positions from Python, and applies only legal moves. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { GameMoves, GamePosition, Hint } from "../../../backend/rpc";
import { AsyncComputed } from "../../../platform/async-computed";
import { config } from "../../../platform/config";
import type { ViewOptions } from "../../../platform/content";
import type { PageContext } from "../context";
import {
  appendMove,
  createGame,
  type Game,
  getOpenGame,
  isSameMoves,
  redoMove,
  undoMove,
} from "../state/games";
import { MovePrefetcher } from "./move-prefetcher";

export class GameController {
  readonly game;
  readonly position;
  /** A hint, or the reason that a move was rejected. The next move clears it. */
  readonly feedback;
  readonly #feedback = signal<{ game: GameMoves; hint?: Hint; errorMessage?: string } | null>(null);
  /** Caches the position after the latest move, so that it is not requested twice. */
  #latestReply: { game: GameMoves; position: GamePosition } | undefined;
  readonly #prefetcher;
  #queue = Promise.resolve();

  constructor(private readonly context: Pick<PageContext, "store" | "backend">) {
    const { store, backend } = context;
    this.#prefetcher = new MovePrefetcher(backend);
    this.game = store.selectValue((page) =>
      page.tab === "play" ? getOpenGame(page, config.levels) : null,
    );
    this.position = new AsyncComputed(
      () => this.game.value && toMovesRequest(this.game.value),
      (request, signal) =>
        this.#latestReply && isSameMoves(this.#latestReply.game, request)
          ? this.#latestReply.position
          : backend.call("play", request, signal),
    );
    this.feedback = computed(() => {
      const feedback = this.#feedback.value;
      return feedback && isSameMoves(feedback.game, this.game.value) ? feedback : null;
    });
    this.#recordFinishedGames();
  }

  readonly playMove = (move: string): void =>
    this.#enqueueAction(async (game) => {
      const reply = await this.#prefetcher.requestPosition(game, move);
      const currentGame = this.game.value;
      if (!currentGame || !isSameMoves(game, currentGame)) return;
      if (reply instanceof Error) this.#feedback.value = { game, errorMessage: reply.message };
      else {
        const next = appendMove(currentGame, move); // `options` may have changed during the request.
        this.#latestReply = { game: next, position: reply };
        this.#storeGame(next, currentGame);
      }
    });

  readonly prefetchMoves = (moves: readonly string[]): void => {
    const [game, queueTail] = [this.game.value, this.#queue];
    const isIdle = () => this.#queue === queueTail && this.game.value === game;
    if (game) void this.#prefetcher.prefetchMoves(game, moves, isIdle);
  };

  readonly requestHint = (): void =>
    this.#enqueueAction(async (game) => {
      const reply = await this.context.backend
        .call("hint", toMovesRequest(game))
        .catch((error: Error) => error);
      this.#feedback.value =
        reply instanceof Error ? { game, errorMessage: reply.message } : { game, hint: reply };
    });

  readonly undoMove = (): void =>
    this.#enqueueAction((game) =>
      this.#storeGame(undoMove(game), game.moves.length ? game : undefined),
    );

  readonly redoMove = (): void =>
    this.#enqueueAction((game) => this.#storeGame(redoMove(game), game));

  applyUndo(direction: "undo" | "redo"): void {
    if (direction === "undo") this.undoMove();
    else this.redoMove();
  }

  /** Uses a new seed, because the previous game revealed its hidden state. */
  readonly restartGame = (): void =>
    this.#enqueueAction((game) => {
      const [seed = 0] = crypto.getRandomValues(new Uint16Array(1));
      batch(() => {
        this.#feedback.value = null;
        this.#storeGame(createGame(game.text, seed, game));
      });
    });

  readonly setOptions = (changes: ViewOptions): void => {
    const game = this.game.value;
    if (game) this.#storeGame({ ...game, options: { ...game.options, ...changes } }, game);
  };

  /** Runs `action` after all earlier actions, or drops it if the level has changed by then. */
  #enqueueAction(action: (game: Game) => void | Promise<void>): void {
    const text = this.game.value?.text;
    this.#queue = this.#queue.then(() => {
      const game = this.game.value;
      return game && game.text === text ? action(game) : undefined;
    });
  }

  #storeGame(game: Game | null, previous?: Game): void {
    if (game) this.context.store.setGame(game, previous);
  }

  #recordFinishedGames(): void {
    effect(() => {
      const [game, position] = [this.game.value, this.position.current?.result];
      if (!game || (position?.outcome !== "won" && position?.outcome !== "lost")) return;
      const star = position.at_par ? "par" : "won";
      untracked(() => this.context.store.finishGame(position.outcome === "won" ? star : null));
    });
  }
}

function toMovesRequest({ text, moves, seed }: GameMoves): GameMoves {
  return { text, moves, seed };
}

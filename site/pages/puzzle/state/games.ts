/** The games of the Play tab, one for each level that the user has played. */
import type { GameMoves } from "../../../backend/rpc";
import type { ViewOptions } from "../../../platform/content";

export interface Level {
  name: string;
  text: string;
}

/** The name of the level that plays the input in the box. */
export const CUSTOM_LEVEL = "";

export interface Game {
  /** The input that the moves were made on. */
  text: string;
  /** The seed of the game's random choices, such as a hidden start state. */
  seed: number;
  moves: readonly string[];
  /** The redo stack. Its last element is the next move. */
  undoneMoves: readonly string[];
  options: ViewOptions;
  /**
   * Absent if every move is the user's own. `link`: a link opened it. `continued`: the user has
   * added moves to a link's. A game with an origin earns no star.
   */
  origin?: "link" | "continued" | undefined;
  /** The game that Restart, a link or a new input replaced. Undo returns to it. */
  previousGame?: Game | undefined;
}

/** How a level has been won, from worst to best. */
export const STARS = ["won", "par"] as const;
export type Star = (typeof STARS)[number];
/** By the level's name. */
export type Stars = Record<string, Star>;

/** The fields of a puzzle's page that determine the open game. */
export interface GameState {
  /** The input that the answer and the figure are for. The custom level is played on it. */
  solvedInput: string | null;
  /** The name of the level that the Play tab shows. Null means the first level. */
  level: string | null;
  /** The current game of each level, by the level's name. */
  games: Record<string, Game>;
}

/** The maximum length of a chain of `previousGame`. Older games remain in storage. */
const MAX_CHAIN_LENGTH = 10;

/** Returns the open level's name. A level that is not in `levels` falls back to the first. */
export function getOpenLevel({ level }: GameState, levels: readonly Level[]): string {
  const isKnown = level === CUSTOM_LEVEL || levels.some(({ name }) => name === level);
  return isKnown ? (level as string) : (levels[0]?.name ?? CUSTOM_LEVEL);
}

/** Null while the custom level has no input. */
export function getOpenGame(page: GameState, levels: readonly Level[]): Game | null {
  const level = getOpenLevel(page, levels);
  const text =
    level === CUSTOM_LEVEL ? page.solvedInput : levels.find(({ name }) => name === level)?.text;
  if (text === null || text === undefined) return null;
  const currentGame = page.games[level];
  if (currentGame?.text === text) return currentGame;
  const games = listGames(currentGame);
  const index = games.findIndex((game) => game.text === text);
  const game = games[index];
  return game
    ? attachPreviousGames(game, games.toSpliced(index, 1))
    : createGame(text, 0, currentGame);
}

/** Returns `game` and its previous games, newest first, each without its `previousGame`. */
export function listGames(game: Game | undefined): Game[] {
  return game ? [{ ...game, previousGame: undefined }, ...listGames(game.previousGame)] : [];
}

/** Links `games`, which are sorted newest first, through `previousGame`. */
export function chainGames([newest, ...earlier]: readonly Game[]): Game | undefined {
  return newest && attachPreviousGames(newest, earlier);
}

/** Returns `game` with the games in `earlier` that have moves as its chain of previous games. */
export function attachPreviousGames(game: Game, earlier: readonly Game[]): Game {
  return {
    ...game,
    previousGame: chainGames(earlier.filter(countMoves).slice(0, MAX_CHAIN_LENGTH)),
  };
}

/** Includes the moves on the redo stack. */
export function countMoves({ moves, undoneMoves }: Game): number {
  return moves.length + undoneMoves.length;
}

export function createGame(text: string, seed: number, earlier?: Game): Game {
  const isRestart = earlier?.text === text;
  const options = isRestart ? earlier.options : NO_OPTIONS;
  // Restarting a link's game must not store an empty game over the user's own.
  const origin = isRestart && earlier.origin ? "link" : undefined;
  const game: Game = { text, seed, moves: NO_MOVES, undoneMoves: NO_MOVES, options, origin };
  return attachPreviousGames(game, listGames(earlier));
}

export function appendMove(game: Game, move: string): Game {
  const origin = game.origin && game.moves.length ? "continued" : undefined;
  return { ...game, moves: [...game.moves, move], undoneMoves: NO_MOVES, origin };
}

/** Each level's best star among `starSets`. */
export function mergeStars(...starSets: Stars[]): Stars {
  const entries = starSets.flatMap((stars) => Object.entries(stars));
  return Object.fromEntries(entries.sort(([, a], [, b]) => STARS.indexOf(a) - STARS.indexOf(b)));
}

/** Compares `moves` by identity, which suffices because every move creates a new array. */
export function isSameMoves(a: GameMoves, b: GameMoves | null): boolean {
  return a.text === b?.text && a.moves === b.moves && a.seed === b.seed;
}

/** Undoes the last move or, with no moves, returns the previous game on the same input, if any. */
export function undoMove(game: Game): Game | null {
  const last = game.moves.at(-1);
  if (last === undefined) {
    const earlier = listGames(game.previousGame);
    const index = earlier.findIndex(({ text }) => text === game.text);
    return index < 0
      ? null
      : attachPreviousGames(earlier[index] as Game, earlier.toSpliced(index, 1));
  }
  return { ...game, moves: game.moves.slice(0, -1), undoneMoves: [...game.undoneMoves, last] };
}

export function redoMove(game: Game): Game | null {
  const next = game.undoneMoves.at(-1);
  if (next === undefined) return null;
  return { ...game, moves: [...game.moves, next], undoneMoves: game.undoneMoves.slice(0, -1) };
}

// Backend requests are compared by identity, so all games with no moves share these values.
const NO_MOVES: readonly string[] = [];
const NO_OPTIONS: ViewOptions = {};

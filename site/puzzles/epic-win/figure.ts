/**
 * Schema of the figure from explain.py. States and moves are 0-based; states are displayed 1-based.
 */
import { t } from "../../platform/i18n";

export interface Machine {
  moves: number[];
  /** The next state, indexed by state and then by the other side's move. */
  transitions: number[][];
}

/** A hexadecimal bitmask, with bit q for state q. */
export type StateSet = string;

export type Pair = [
  a: number,
  b: number,
  distance: number,
  distanceAfter: string[],
  ruleMove: number,
];

export type SearchRound = [
  theirState: number,
  ourState: number,
  outcome: -1 | 0 | 1,
  candidates: StateSet,
  dropped: StateSet,
  /** The number of candidates after the round. */
  remainingCount: number,
  pair: Pair | null,
];

/** A long replay omits rounds, so each round carries its number. */
export type CycleRound = [
  theirState: number,
  ourState: number,
  outcome: -1 | 0 | 1,
  number: number,
];

/** Identifies the transition from `state` when the other side plays `move`. */
export type Transition = [state: number, move: number];

export interface Cycle {
  /** The number of the cycle's first round, and the replay step that shows that round. */
  first: number;
  step: number;
  length: number;
  wins: number;
  /** Rounds not won, per equal segment of the period. A short period has one segment per round. */
  nonWinCounts: number[];
  theirTransitions: Transition[];
  ourTransitions: Transition[];
}

export interface Difference {
  state: number;
  /** The opponent's move whose transition differs, or null if the state's own move does. */
  observedMove: number | null;
  /** The expected target state, or the expected move if `observedMove` is null. */
  expected: number;
  /** A start whose game takes that transition or, if none does, reaches that state. */
  start: number;
  /** The round in which the replayed game shows the difference, or 0 if it never does. */
  round: number;
}

interface BaseGame {
  /** Whether `player` differs from the statement's machine. */
  isUserMachine: boolean;
  start: number;
  worstStart: number;
  /** Indexed by start state. Truncated if scoring exceeded the round limit. */
  scores: [wins: number, roundsToIdentify: number | null, isPassing: boolean][];
  player: Machine;
  /** Indexed by the player's state, up to the first difference. */
  candidateSets: [candidates: StateSet, theirLetters: string][];
  difference: Difference | null;
}

/** A game explained in terms of its candidate sets. */
export interface SearchGame extends BaseGame {
  kind: "search";
  rounds: SearchRound[];
}

/** A game explained in terms of its cycle, under the contest's rule. */
export interface CycleGame extends BaseGame {
  kind: "cycle";
  rounds: CycleRound[];
  /** Null if scoring reached the round limit before it finished this start. */
  cycle: Cycle | null;
}

export type Game = SearchGame | CycleGame;

export interface Figure {
  opponent: Machine;
  /** Null if the output is not a machine. */
  game: Game | null;
}

export const LETTERS = "RPS";
export const MOVES = [0, 1, 2];
export const OUTCOMES = { 1: "won", 0: "draw", "-1": "lost" };

export function localize(key: string, args?: Record<string, string | number>): string {
  return t(`epic-win.view.${key}`, args);
}

export function getMoveName(move: number): string {
  return localize(`move.${LETTERS[move]}`);
}

/** Returns `items[index]` with no bounds check, for an index known to be valid. */
export function getItem<T>(items: readonly T[], index: number): T {
  return items[index] as T;
}

/** Returns the round shown at `step`. Step 0 shows the first round before it is played. */
export function getRound<G extends Game>(game: G, step: number): G["rounds"][number] {
  return getItem<G["rounds"][number]>(game.rounds, Math.max(0, step - 1));
}

export function getCycle(game: Game): Cycle | null {
  return game.kind === "cycle" ? game.cycle : null;
}

export function parseStateSet(set: StateSet): number[] {
  const bits = [...BigInt(`0x${set}`).toString(2)].reverse();
  return bits.flatMap((bit, state) => (bit === "1" ? [state] : []));
}

export function formatStateSet(set: StateSet): string {
  return formatStateList(parseStateSet(set));
}

/** Formats ascending 0-based `states` as 1-based ranges, such as {1, 2, 4–9}. */
export function formatStateList(states: number[]): string {
  const runs: number[][] = [];
  for (const state of states) {
    const run = runs.at(-1);
    if (run?.at(-1) === state) run.push(state + 1);
    else runs.push([state + 1]);
  }
  const texts = runs.map((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.join(", ")));
  return `{${texts.join(", ")}}`;
}

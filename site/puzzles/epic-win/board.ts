/**
 * Schema of the figure from play.py. States and moves are 0-based; states are displayed 1-based.
 */
import type { Machine } from "./figure";

export interface LastRound {
  playerMove: number;
  opponentMove: number;
  /** The candidates before the round, and the subset eliminated so far. */
  candidatesBefore: number[];
  eliminated: number[];
}

export interface Board {
  opponent: Machine;
  candidates: number[];
  /** Whether the player must eliminate candidates before the remaining ones advance. */
  isEliminating: boolean;
  lastRound: LastRound | null;
  /** The most recent rounds, oldest first. */
  rounds: [
    number: number,
    playerMove: number,
    opponentMove: number,
    outcome: -1 | 0 | 1,
    remainingCount: number,
  ][];
  /** Consecutive wins since the opponent was identified, and the number that ends the game. */
  streak: number;
  requiredStreak: number;
}

export function formatEliminationMove(state: number): string {
  return `x${state + 1}`;
}

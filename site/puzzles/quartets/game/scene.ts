/** The figure that scene.py sends. Players count from 1; cards and sets from 0. */
import type { ProofStep, SerializedAction } from "../figure";

export interface Seat {
  /** The cards that this player publicly took and still holds. */
  knownCards: number[];
  hiddenCount: number;
  removedSuits: number[];
}

export interface Scene {
  cards: string[];
  /** The revealed or recorded actions. */
  log: SerializedAction[];
  /** 0 once the game is over. */
  turn: number;
  seats: Seat[];
  /** The length of the whole log. Absent while a game is being recorded. */
  total?: number;
  /** Each card's initial holder, in a deal that is honest up to action `lastHonestNumber`. */
  deal?: number[];
  lastHonestNumber?: number;
  /** The action that the user called, if it proves no lie. */
  calledNumber?: number | null;
  contradictionNumber?: number;
  proof?: ProofStep[];
}

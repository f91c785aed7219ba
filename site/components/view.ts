/** The interface between the puzzle page and a puzzle's view. */
import type { ComponentChildren, FunctionComponent } from "preact";
import type { GamePosition } from "../backend/rpc";
import type { ViewOptions } from "../platform/content";

export interface ViewProps<Figure> {
  /** The `figure` of Python's explanation. */
  figure: Figure;
  /** From 0 to the last caption's index. */
  step: number;
  /** Pauses playback and goes to `step`. */
  setStep(step: number): void;
  /**
   * The maximum duration of the transition into `step`: 0 after a jump, or under reduced motion.
   */
  motionMs: number;
  /** The view's settings. They are reset when the input changes. */
  options: ViewOptions;
  setOptions(changes: ViewOptions): void;
  /** Passes `change` to the puzzle's `edit`, then puts the new input in the box and solves it. */
  edit(change: ViewOptions): void;
  /** Undoes the last input change, like Ctrl+Z, for users with no keyboard. */
  undoEdit(): void;
  /** The caption and the player's controls. Render them directly below the stage. */
  player: ComponentChildren;
  /** True in an embed or beside the write-up, where only the figure and `player` are rendered. */
  isBare: boolean;
}

export interface GameProps<Board> extends Pick<GamePosition, "outcome" | "legal"> {
  /** The `figure` of Python's position. */
  figure: Board;
  /** Queues `move`. If Python rejects it, the page shows the reason. */
  play(move: string): void;
  /** Requests the positions after `moves` in advance. Boards call it through `useMovePrefetch`. */
  prefetchMoves(moves: readonly string[]): void;
  /** The move that the current hint suggests, to highlight on the board. */
  hintedMove: string | null;
  /** The board's settings. They persist across Restart, and are included in links. */
  options: ViewOptions;
  setOptions(changes: ViewOptions): void;
}

export interface View<Figure, Board = never> {
  /** The board of the Play tab. It is remounted for each level. */
  Game?: FunctionComponent<GameProps<Board>>;
  /** Whether an empty input has a figure too, from which `edit` can start. */
  drawsEmpty?: boolean;
  Component: FunctionComponent<ViewProps<Figure>>;
  /** The options that Python's `explain` reads. Changing one requests a new explanation. */
  explainOptions: readonly string[];
  /** Steps per second at normal speed, for an explanation with this many steps. */
  stepsPerSecond(steps: number): number;
}

/** A view as the page sees it. The page never inspects a figure. */
export type AnyView = View<unknown>;

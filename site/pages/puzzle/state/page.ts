/**
 * The state of a puzzle's page as one immutable value, and the values that derive from it.
 *
 * A result has no stale flag. It records the texts that it was computed from, and these functions
 * compare those with the texts in the boxes.
 */

import type { Diagnostic, JobResult } from "../../../backend/results";
import type { ViewOptions } from "../../../platform/content";
import {
  type Box,
  type Content,
  DEFAULT_TIME_LIMITS,
  getLanguage,
  type JudgeSettings,
  type Rule,
  type SharedState,
  type Tab,
} from "../../../platform/content";
import type { GameState, Stars } from "./games";

export type SettingsBox = Exclude<Box, "input">;

/** The player's options and step. An undefined `step` means the explanation's initial step. */
export interface PlayerPosition {
  options: ViewOptions;
  step?: number | undefined;
}

/** The result of a job on a puzzle, with the code and the settings that it ran with. */
export interface PuzzleJobResult extends JobResult {
  code: string;
  /** See `getBuildKey`. */
  buildKey: string;
  diagnostics: Diagnostic[];
  rule: Rule;
}

export interface PuzzlePage extends SharedState, GameState {
  tab: Tab;
  /** The input and the output of the latest check. */
  checkedTexts: { input: string; output: string } | null;
  jobResult: PuzzleJobResult | null;
  /** The output that the figure plays: the built-in solver's, the checked one or the job's. */
  replaySource: "ours" | "checked" | "test";
  position: PlayerPosition;
  /** The code that the editor last held in each of the other languages. */
  inactiveCode: Record<string, Content>;
  stars: Stars;
}

export const INITIAL_POSITION: PlayerPosition = { options: {} };

export function createPuzzlePage(contents: Record<Box, Content>): PuzzlePage {
  return {
    ...contents,
    ...createSolveChanges(contents.input.text),
    tab: "solve",
    checkedTexts: null,
    jobResult: null,
    rule: null,
    inactiveCode: {},
    standard: null,
    checks: true,
    ...DEFAULT_TIME_LIMITS,
    level: null,
    games: {},
    stars: {},
  };
}

/** Returns the changes that show the answer to `input` and rewind the player. */
export function createSolveChanges(
  input: string | null,
  replay: PuzzlePage["replaySource"] = "ours",
) {
  return {
    solvedInput: input,
    replaySource: replay,
    position: INITIAL_POSITION,
  } satisfies Partial<PuzzlePage>;
}

/** Returns the effective settings of `box`: the user's, overridden by those of a link's texts. */
export function getSettings(page: PuzzlePage, box: SettingsBox): JudgeSettings {
  const { rule, standard, checks } = page;
  return { rule, standard, checks, ...page.input.settings, ...page[box].settings };
}

/** Returns the latest check's texts, or null if either box has changed since. */
export function getCurrentCheck({
  checkedTexts,
  input,
  output,
}: PuzzlePage): PuzzlePage["checkedTexts"] {
  return checkedTexts?.input === input.text && checkedTexts.output === output.text
    ? checkedTexts
    : null;
}

/** Returns the user's output that the figure plays, or null if it plays the built-in answer. */
export function getReplayedOutput({
  replaySource: replay,
  solvedInput,
  checkedTexts,
  output,
  jobResult,
}: PuzzlePage): string | null {
  if (
    replay === "checked" &&
    checkedTexts?.input === solvedInput &&
    checkedTexts.output === output.text
  ) {
    return checkedTexts.output;
  }
  if (
    replay === "test" &&
    jobResult?.input === solvedInput &&
    jobResult.judged?.run.outcome === "finished"
  ) {
    return jobResult.judged.run.stdout;
  }
  return null;
}

/** A checked output uses the selected rule. A job's output uses the rule that judged it. */
export function getReplayRule(page: PuzzlePage): Rule {
  if (getReplayedOutput(page) === null) return null;
  return page.replaySource === "test"
    ? (page.jobResult?.rule ?? null)
    : getSettings(page, "output").rule;
}

/** Returns a string that changes whenever the language or a compiler setting does. */
export function getBuildKey(page: PuzzlePage): string {
  const { standard, checks } = getSettings(page, "code");
  return [getLanguage(page.code), standard, checks].join();
}

/** Whether the code has changed since the latest job. */
export function hasNewerCode({ jobResult, code }: PuzzlePage): boolean {
  return jobResult !== null && jobResult.code !== code.text;
}

/**
 * Whether the figure plays the output of earlier code, which stays visible while the user fixes it.
 */
export function isReplayStale(page: PuzzlePage): boolean {
  return page.replaySource === "test" && getReplayedOutput(page) !== null && hasNewerCode(page);
}

/** Returns `page` with `changes`. Resets `position` if the figure gets another explanation. */
export function applyPageChanges(page: PuzzlePage, changes: Partial<PuzzlePage>): PuzzlePage {
  const next = { ...page, ...changes };
  if (changes.code) {
    const previousLanguage = getLanguage(page.code);
    next.code = { language: previousLanguage, ...changes.code };
    if (next.code.language !== previousLanguage && !changes.inactiveCode)
      next.inactiveCode = { ...page.inactiveCode, [previousLanguage]: page.code };
  }
  const isSameFigure =
    next.solvedInput === page.solvedInput &&
    getReplayedOutput(next) === getReplayedOutput(page) &&
    getReplayRule(next) === getReplayRule(page);
  return isSameFigure || changes.position ? next : { ...next, position: INITIAL_POSITION };
}

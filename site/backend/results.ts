/** The results of checks, runs and stress tests. */
import type { Content, LocalizedText, Rule } from "../platform/content";

/** A compiler's error or warning at one source location. */
export interface Diagnostic {
  line: number;
  column: number;
  severity: "error" | "warning";
  text: string;
}

export type Status =
  "accepted" | "wrong" | "differs" | "error" | "timeout" | "stopped" | "unsupported";

export interface Judgement<Text> {
  status: Status;
  title: Text;
  reason: Text;
  details: Text[];
  /** Another of the puzzle's rules, under which the output would be accepted. */
  offer: Rule;
}

/** A guessed line of the input spec, or a sentence of the statement that it may not express. */
export interface SpecDoubt {
  line: number;
  kind: "guess" | "check";
  text: string;
}

/**
 * "DIFFERS" is a failure on an input that may be invalid. "ERROR" means that the solution could not
 * be judged.
 */
export type VerdictCode = "AC" | "WA" | "RE" | "TLE" | "MLE" | "OLE" | "UB" | "DIFFERS" | "ERROR";

/** Start and end offsets in UTF-16 code units. An empty range marks where text is missing. */
export type TextRange = readonly [start: number, end: number];

/** A run of the user's program, with its verdict. It is stored, so the keys must not change. */
export interface JudgedRun {
  verdict: Judgement<LocalizedText>;
  /** Null if the output was not compared with anything. A released session does not have it. */
  code?: VerdictCode | null;
  /** The canonical input. Null if the verdict does not depend on an input. */
  input: string | null;
  run: {
    outcome: string;
    stdout: string;
    stderr: string;
    seconds: number;
    line: number | null;
    memory_bytes?: number | null;
  };
  expected?: string | null;
  /** The first difference, in the output and in `expected`. */
  marks?: [TextRange, TextRange] | null;
  /** Whether `expected` is only one of the correct outputs. */
  hasOtherAnswers?: boolean;
  /** For the status "differs": why the input may be invalid. */
  doubts?: SpecDoubt[];
}

/** One test's result in a list. It is stored, so the keys must not change. */
export interface TestRow {
  /** It has no `input`, and a long text in it may be an excerpt. */
  judged: JudgedRun;
  /** The first difference in the whole expected output. */
  expectedMark: TextRange | null;
  /** Whether `judged` is what Run would give, with no text cut. */
  isComplete: boolean;
  /** False for an invalid input or a helper program's error: `judged.run` is not the solution's. */
  hasRun: boolean;
  /** False for a failure that has not been reproduced in a fresh process yet. */
  isConfirmed: boolean;
}

/** The result of a job. It is stored, so the keys must not change. */
export interface JobResult {
  /** A "tests" job has `judged` only for a compile error. `TestResults` has its rows. */
  kind: "run" | "hunt" | "tests";
  /** For a run, the text of the input box. For a stress test, its counterexample. */
  input: string | null;
  /** False while the job is running. It stays false if the job is stopped. */
  finished: boolean;
  judged: JudgedRun | null;
  summary: LocalizedText[];
  /** How a stress test found and shrank its counterexample. */
  details?: LocalizedText[];
  /** See `computeJobKey`. A released session does not have it. */
  jobKey?: string;
  /** The number of inputs that passed in a stress test. */
  passed: number;
  /** False if a stress test without a failure does not count as a pass. `summary` says why. */
  conclusive?: boolean;
}

/** Returns `jobResult`, or null if it is the result of a run whose input has since been edited. */
export function getCurrentResult<T extends JobResult>({
  jobResult,
  input,
}: {
  jobResult: T | null;
  input: Content;
}): T | null {
  return jobResult?.kind === "run" && jobResult.input !== input.text ? null : jobResult;
}

/** Who made an input: the user, a stress test, or a stress test whose spec had doubts. */
export type InputOrigin = "user" | "generated" | "unconfirmed";

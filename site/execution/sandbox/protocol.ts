/** The messages between the page and a sandbox worker, and the limits that both sides use. */

/** The stored size of standard error, and of the output of a program that is terminated. */
export const MAX_PREVIEW_BYTES = 64 * 2 ** 10;
/** This many writes per stream are also sent immediately, in case the program never exits. */
export const MAX_PREVIEW_WRITE_COUNT = 500;
/** The build defines these from pysrc/puzzlepad/core/runs.py. A worker cannot read `config`. */
declare const RUN_LIMITS: { writtenFileCount: number; pythonMemoryBytes: number };

export const MAX_WRITTEN_FILE_COUNT = RUN_LIMITS.writtenFileCount;
export const MAX_PYTHON_MEMORY_BYTES = RUN_LIMITS.pythonMemoryBytes;

export interface RunInput {
  stdin: string;
  args?: readonly string[];
  /** The path and text of each file to create in the working directory. */
  files?: readonly (readonly [string, string])[];
}

/**
 * The worker starts no further input after `timeSliceMs`, or after an outcome other than "finished".
 */
export interface BatchRequest {
  kind: "run";
  inputs: readonly RunInput[];
  /** Whether the batch continues after a run crashes. */
  continuesAfterCrash: boolean;
  timeSliceMs: number;
  /**
   * Whether the first run must be isolated from earlier runs. Its writes are then sent immediately.
   */
  needsFreshRun: boolean;
  /**
   * A run that prints more has the outcome "output_limit_exceeded". Output beyond the worker's
   * buffer is only counted, and a run that finishes with such output is "unjudged".
   */
  maxOutputBytes: number;
  /** The problem's memory limit, if it has one; see memory-limit.ts. */
  memoryLimitBytes?: number | undefined;
}

export const OUTCOMES = [
  "finished",
  "crashed",
  "timed_out",
  "output_limit_exceeded",
  "out_of_memory",
  "unsupported",
  "unjudged",
] as const;

export interface RunReport {
  outcome: (typeof OUTCOMES)[number];
  stdout: string;
  stderr: string;
  seconds: number;
  /** The run's peak memory. Null if the worker could not measure it. */
  memory_bytes: number | null;
  /** A key among the language's cause messages. `detail` fills that message's placeholder. */
  cause: string;
  detail: string;
  /** The source line of the error, if known. */
  line: number | null;
  /** A sanitizer's report of undefined behaviour. */
  fault: string;
  /** Observations that may explain the outcome, by kind. */
  notes: Record<string, string>;
  /** The call stack of the fault or crash, as byte offsets into the compiled module. */
  frames: number[];
  /** The name and text of each file that the run created or changed in its working directory. */
  written_files: [name: string, text: string][];
  /** Null if the runner cannot detect reads of standard input. */
  has_read_stdin: boolean | null;
}

export type WorkerReply =
  | { kind: "done"; result?: unknown }
  | { kind: "failed"; detail: string }
  | { kind: "output"; stream: "stdout" | "stderr"; text: string }
  /** The program has exited. The cleanup that follows does not count towards its time limit. */
  | { kind: "ended" }
  /** The run restarts on the same input, with a new timer. */
  | { kind: "restart" }
  /**
   * Standard output has reached another multiple of what the worker stores. The timeout restarts,
   * so that endless output reaches `maxOutputBytes` although a browser prints slower than a judge.
   */
  | { kind: "output_progress" }
  /** Undefined behaviour was detected. The program continues, and may never exit. */
  | { kind: "fault"; run: Partial<RunReport> }
  /** `isLast` ends the batch. `mustTerminate` means that the worker cannot be reused. */
  | { kind: "report"; run: Partial<RunReport>; isLast: boolean; mustTerminate: boolean };

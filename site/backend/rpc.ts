/** The calls that pysrc/puzzlepad/rpc/dispatcher.py answers, and the messages that carry them. */

import type { LocalizedText, Rule, ViewOptions } from "../platform/content";
import type { Diagnostic, InputOrigin, JudgedRun, Judgement, SpecDoubt, TestRow } from "./results";

export interface PuzzleAnswer {
  output: string;
  notes: string[];
}

export interface Explanation {
  headline: string;
  captions: string[];
  opens_at: number;
  figure: unknown;
}

/** pysrc/puzzlepad/puzzles/gameplay.py documents the fields of GamePosition and Hint. */
export interface GamePosition {
  outcome: "playing" | "broken" | "won" | "lost";
  status: string;
  legal: string[];
  figure: unknown;
  at_par: boolean;
  output: string | null;
  recorded: string | null;
}

export interface Hint {
  reason: string;
  move: string | null;
}

export interface GameMoves {
  text: string;
  moves: readonly string[];
  seed: number;
}

/** Besides `kind`, the parameters of PuzzleJobProblem in rpc/puzzle_job_problem.py. */
export interface PuzzleDescription {
  kind: "puzzle";
  name: string;
  rule: Rule;
  language: string;
  source: string;
}

/** Besides `kind`, the parameters of PackageJobProblem in rpc/package_job_problem.py. */
export interface PackageDescription {
  kind: "package";
  files: Record<string, string>;
  /** The size of each test file that is left out of `files`, or 0 if it is blank. */
  omitted_sizes?: Record<string, number>;
  solution: string;
  unreadable: Record<string, string>;
  generator_arguments: Record<string, string>;
  tolerance: number;
  ignore_case: boolean;
  has_checks: boolean;
  /** Whether the statement accepts any of several outputs. */
  has_several_answers?: boolean;
}

export type ProblemDescription = PuzzleDescription | PackageDescription;

/** A program that the page must build for a job. */
export interface ProgramPlan {
  /** The `program` of its run requests. */
  name: string;
  /** Null for a puzzle's solution, which has no file name. */
  path: string | null;
  language: string;
  /** The Python programs of one group share an interpreter. */
  interpreterGroup: string;
  /** Alternative sources. The first that compiles is used. */
  variants: {
    text: string;
    headers: Record<string, string>;
    /** Whether the library's headers get a generator's hook, as `text` and `headers` have. */
    hooksHeaders: boolean;
  }[];
  maxOutputBytes: number;
  /**
   * Set for a program that is built with run-time checks, and only when it is first run: the name
   * of the program that runs instead if that build fails.
   */
  fallback: string | null;
}

export interface JobRunRequest<Text = string> {
  id: number;
  program: string;
  stdin: Text;
  args: string[];
  files: [name: string, text: Text][];
  timeLimit: number;
  /** Whether it needs a process that no earlier run can have affected. */
  isFresh: boolean;
}

/** A job's result so far. */
export interface JobOutcome {
  summary: LocalizedText[];
  details: LocalizedText[];
  passedCount: number;
  /** False if a stress test without a failure does not count as a pass. `summary` says why. */
  isConclusive: boolean;
  /** A run's verdict, or a stress test's smallest confirmed failure. */
  judged: JudgedRun | null;
}

/** `judged` is null if it is unchanged. Only a stress test reports its outcome before `isDone`. */
export interface JobStep extends JobOutcome {
  isDone: boolean;
  progress: LocalizedText;
  secondsLeft: number;
  /** For a list of tests: the results that are new in this step, each with its test's index. */
  rows?: (TestRow & { index: number })[];
  /** A number is the id of a long text from `texts`, in this step or in an earlier one. */
  requests: JobRunRequest<string | number>[];
  texts: Record<number, string>;
  /** The maximum number of requests that one program runs at once. */
  batchSize: number;
  /** Whether the next batch may run while the backend judges the previous one. */
  canRunAhead: boolean;
}

interface JobStartArguments {
  job_id: number;
  problem: ProblemDescription;
  time_limit: number;
}

/** The calls about the page's puzzle, whose name the client adds to the request. */
interface PuzzleCalls {
  solve: { args: { text: string }; result: PuzzleAnswer };
  check: { args: { text: string; output: string; rule: Rule }; result: Judgement<string> };
  explain: {
    args: { text: string; output: string; options: ViewOptions; rule: Rule };
    result: Explanation;
  };
  generate: { args: { shape: string; size: number; seed: number }; result: string };
  edit: { args: { text: string; change: ViewOptions }; result: string };
  play: { args: GameMoves; result: GamePosition };
  hint: { args: GameMoves; result: Hint };
}

/** The calls of a job. Its result is stored, so their messages come in every language. */
interface JobCalls {
  plan_programs: {
    /** `input_text` is null for a stress test and for a list of tests. */
    args: { problem: ProblemDescription; input_text: string | null; is_test_list?: boolean };
    result: ProgramPlan[];
  };
  plan_build: {
    /** execution/languages/cpp/ declares the types of `settings`, `results` and `step`. */
    args: { source: string; headers: Record<string, string>; settings: object; results: object[] };
    result: { step: object } | { diagnostics: Diagnostic[]; compileError?: JudgedRun };
  };
  start_run: {
    args: JobStartArguments & { input_text: string; input_origin: InputOrigin };
    result: JobStep;
  };
  start_tests: {
    args: JobStartArguments & {
      tests: {
        name: string;
        input: string;
        expected: string | null;
        answerName: string | null;
        isGenerated: boolean;
      }[];
    };
    result: JobStep;
  };
  start_hunt: {
    args: JobStartArguments & {
      seconds: number;
      seed: number;
      saved_inputs: string[];
      has_isolated_runs: boolean;
    };
    result: JobStep;
  };
  step_job: { args: { job_id: number; reports: [id: number, report: object][] }; result: JobStep };
  remove_job: { args: { job_id: number }; result: null };
}

/** The calls about the stress page's files and input. */
interface PackageCalls {
  plan_import: {
    args: { sizes: Record<string, number>; solution?: string | null };
    result: {
      /** The top directory, which the other paths omit. */
      prefix: string;
      solution: string | null;
      solutionCandidates: string[];
      settingsPath: string | null;
      paths: string[];
      /** The path in the user's header library, by the dropped path. */
      libraryPaths: Record<string, string>;
      notes: string[];
    };
  };
  inspect_problem: {
    args: {
      sizes: Record<string, number>;
      solution: string;
      solution_source: string;
      unreadable: Record<string, string>;
    };
    result: {
      /** Messages about the files that no run would use. */
      skipped: string[];
      /** Messages about the files that could not be read, which keep a stress test from passing. */
      missing: string[];
      /** Each test's paths. `answer` need not exist. `error` says why it cannot be loaded. */
      tests: { input: string; answer: string; error: string | null }[];
    };
  };
  /** pages/stress/visualization/ declares the type of the result. */
  pictures: {
    args: { text: string; spec_text: string | null; other_inputs: string[] };
    result: object | null;
  };
}

/** The calls about the text of an input spec. `samples` maps each test's path to its input. */
interface SpecCalls {
  preview_spec: {
    args: { text: string; samples: Record<string, string> };
    result: {
      /** `line` is null for an error that no single line of the spec causes. */
      errors: { line: number | null; text: string }[];
      doubts: SpecDoubt[];
      /** Generated inputs, each cut to an excerpt. */
      inputs: string[];
      /** Whether the spec has `assert` lines, which `inputs` may not satisfy. */
      hasAssertions: boolean;
    };
  };
  confirm_spec: { args: { text: string }; result: string };
  exclude_input: { args: { text: string; input_text: string }; result: string };
  /** Lines for the spec that every sample satisfies, and that `input_text` breaks. */
  suggest_constraints: {
    args: { text: string; samples: Record<string, string>; input_text: string };
    result: { code: string; reason: string }[];
  };
}

/** The calls of rpc/inference_requests.py. */
interface InferenceCalls {
  preload_inference: { args: { statement_lang: string }; result: null };
  read_statement: {
    args: { text: string; converts_html: boolean };
    result: {
      /** With `converts_html`: `text` without its HTML, if it has any. */
      convertedText: string | null;
      title: string | null;
      samples: { input: string; expected: string | null }[];
      /** In seconds. */
      timeLimit: number | null;
      /** In MB. */
      memoryLimit: number | null;
      tolerance: number | null;
      ignoreCase: boolean;
      hasSeveralAnswers: boolean;
    };
  };
  infer_spec: {
    args: { statement_text: string; samples: string[]; sources: string[]; comment_lang: string };
    result: string;
  };
}

/** The calls for the header library and for debug runs. */
interface SetupCalls {
  select_library_headers: {
    /** A text of `library` is null until `unloadedPaths` has asked for it. */
    args: {
      files: Record<string, string>;
      library: Record<string, string | null>;
      hooks_headers: boolean;
    };
    result: { headers: Record<string, string>; unloadedPaths: string[] };
  };
  plan_debug_run: {
    args: { problem: ProblemDescription; input_text: string };
    result: { plan: ProgramPlan; input: Pick<JobRunRequest, "stdin" | "files"> };
  };
  describe_debug_run: {
    args: { language: string; report: object; time_limit: number };
    result: { isError: boolean; title: string; lines: string[]; stdout: string; stderr: string };
  };
}

/** The keys of each `args` are the parameter names of the call's Python handler. */
export interface Calls
  extends PuzzleCalls,
    JobCalls,
    PackageCalls,
    SpecCalls,
    InferenceCalls,
    SetupCalls {}

/** The fields that each call's request has in addition to its arguments. */
export function getImplicitFields(name: string, puzzle: string): object {
  if (name in IS_PUZZLE_CALL) return { puzzle };
  return name in IS_JOB_CALL ? { every_language: true } : {};
}

/** How many lazy bundles each feature needs. sitegen/packing/backend.py defines their contents. */
export const BUNDLE_COUNTS = { job: 1, stress: 2, inference: 3 };

/** On the stress page, every call also needs `BUNDLE_COUNTS.stress`. */
export function countRequiredBundles(name: string): number {
  if (name in IS_PUZZLE_CALL) return 0;
  return name in IS_INFERENCE_CALL ? BUNDLE_COUNTS.inference : BUNDLE_COUNTS.job;
}

const IS_INFERENCE_CALL: Record<keyof InferenceCalls, true> = {
  preload_inference: true,
  read_statement: true,
  infer_spec: true,
};

const IS_PUZZLE_CALL: Record<keyof PuzzleCalls, true> = {
  solve: true,
  check: true,
  explain: true,
  generate: true,
  edit: true,
  play: true,
  hint: true,
};

const IS_JOB_CALL: Record<keyof JobCalls, true> = {
  plan_programs: true,
  plan_build: true,
  start_run: true,
  start_tests: true,
  start_hunt: true,
  step_job: true,
  remove_job: true,
};

/** The first message to the backend worker. The buffers are gzipped zips of bytecode. */
export interface StartMessage {
  /** The modules of the standard library that the package imports. */
  library: ArrayBuffer;
  /** The part of the puzzlepad package that the puzzle calls need. */
  bundle: ArrayBuffer;
  /** Whether the worker only stores a memory snapshot for later visits, and answers no calls. */
  isSnapshotOnly: boolean;
}

/** Each later message to the backend worker. */
export interface CallMessage {
  request: object;
  /** Further parts of the package, gzipped. Each is sent with a worker's first call that needs it. */
  lazyBundles: ArrayBuffer[];
}

export interface StartResult {
  isFromSnapshot: boolean;
}

export type Reply =
  { result: unknown } | { error: { message: string; line: number | null } } | { crash: string };

/** The input is invalid, or exceeds a limit. */
export class InputError extends Error {
  constructor(
    message: string,
    readonly line: number | null,
  ) {
    super(message);
  }
}

/** Sends one call to the backend worker. */
export type CallFunction = <Name extends keyof Calls>(
  name: Name,
  args: Calls[Name]["args"],
) => Promise<Calls[Name]["result"]>;

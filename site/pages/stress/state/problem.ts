/** The state of the stress page as one immutable value, and the values that derive from it. */

import type { Diagnostic, JobResult } from "../../../backend/results";
import type { StressRun } from "../../../execution/stress-run";
import { type Content, DEFAULT_TIME_LIMITS, EMPTY_CONTENT } from "../../../platform/content";
import { type FileNames, type FileSet, type FileTexts, omitKeys } from "./file-names";

export const UNREADABLE_CAUSES = ["too_large", "not_text", "read_failed", "not_stored"] as const;
export type UnreadableCause = (typeof UNREADABLE_CAUSES)[number];

/** Everything that a verdict depends on, except the input. */
export interface ProblemSetup extends FileSet {
  /** Argument templates, by the generator's path. None is empty. */
  generatorArguments: Record<string, string>;
  /** The problem's files that could not be read. No stress test passes while there are any. */
  unreadableFiles: Record<string, UnreadableCause>;
  tolerance: number;
  ignoreCase: boolean;
  standard: string | null;
  checks: boolean;
  /** In seconds. */
  timeLimit: number;
  /** In MB. With null, only the page's protective limits apply. */
  memoryLimit: number | null;
}

/** A failing input that a stress test found. */
export interface RememberedFailure {
  input: string;
  /** Identifies the failure in the test list. It is unique within the problem. */
  testNumber: number;
  /** The checksums of the problem's generators, or else its spec or tests, at the time of the failure. */
  sourceChecksums: number[];
  /** Set if a spec with doubts generated the input, until the user confirms the spec. */
  isUnconfirmed?: true;
}

/** What the page has derived from the statement and the samples. A number is a checksum. */
export interface InferenceRecord {
  /** The statement whose samples and limits were last imported. */
  statement: number | null;
  /** That statement's limits and comparison settings. */
  limits: number | null;
  /** Whether that statement accepts any of several outputs. */
  hasSeveralAnswers: boolean;
  /** The spec and the samples as the page wrote them, by path. Any other text is the user's. */
  files: Record<string, number>;
}

export const EMPTY_INFERENCE_RECORD: InferenceRecord = {
  statement: null,
  limits: null,
  hasSeveralAnswers: false,
  files: {},
};

/** A named problem, as the repository stores it. */
export interface Problem extends ProblemSetup {
  name: string;
  input: Content;
  /** The texts that programs had before a language switch, by their former paths. */
  inactiveFiles: FileTexts;
  failures: RememberedFailure[];
  inference: InferenceRecord;
  /**
   * Whether the problem began as the example, whose programs must not judge the user's programs.
   */
  isExample: boolean;
}

export interface StressJobResult extends JobResult {
  judged: StressRun | null;
  setup: ProblemSetup;
  /** The compiler's diagnostics, by path. */
  diagnostics: Record<string, Diagnostic[]>;
}

export interface StressPage extends Problem {
  /** A built-in ("page") or linked problem becomes the user's own at its first change. */
  origin: "own" | "link" | "page";
  /** The file in the second editor. It need not exist until something is typed there. */
  openPath: string | null;
  jobResult: StressJobResult | null;
  /** The kind of visualization that the user chose. */
  pictureKind: string | null;
  huntSeconds: number;
}

export const TESTLIB = "testlib.h";
/** In MB. */
export const MEMORY_LIMIT_RANGE = { min: 1, max: 4096 };

const EMPTY_PROBLEM: Problem = {
  name: "",
  files: {},
  solutionPath: "sol.py",
  generatorArguments: {},
  unreadableFiles: {},
  input: EMPTY_CONTENT,
  tolerance: 0,
  ignoreCase: false,
  standard: null,
  checks: true,
  timeLimit: DEFAULT_TIME_LIMITS.timeLimit,
  memoryLimit: null,
  inactiveFiles: {},
  failures: [],
  inference: EMPTY_INFERENCE_RECORD,
  isExample: false,
};
export const PROBLEM_FIELDS = Object.keys(EMPTY_PROBLEM) as (keyof Problem)[];

/** Copies only the fields of `Problem` from `fields`, with defaults for the missing ones. */
export function createProblem(fields: Partial<Problem>): Problem {
  const entries = PROBLEM_FIELDS.map((field) => [field, fields[field] ?? EMPTY_PROBLEM[field]]);
  return Object.fromEntries(entries);
}

export function selectSetup(problem: Problem): ProblemSetup {
  const { name, input, inactiveFiles, failures, inference, isExample, ...setup } = problem;
  return setup;
}

export function createStressPage(
  problem: Partial<Problem>,
  origin: StressPage["origin"],
): StressPage {
  return {
    ...createProblem(problem),
    origin,
    openPath: null,
    jobResult: null,
    pictureKind: null,
    huntSeconds: DEFAULT_TIME_LIMITS.huntSeconds,
  };
}

/** The fields that change when `paths` leave the problem. */
export function removeFiles(
  setup: ProblemSetup,
  paths: string[],
): Pick<ProblemSetup, "files" | "generatorArguments" | "unreadableFiles"> {
  return {
    files: omitKeys(setup.files, ...paths),
    generatorArguments: omitKeys(setup.generatorArguments, ...paths),
    unreadableFiles: omitKeys(setup.unreadableFiles, ...paths),
  };
}

export function isSameSetup(a: ProblemSetup, b: ProblemSetup): boolean {
  const isSameRecord = (first: FileTexts, second: FileTexts) =>
    first === second ||
    [first, second].every((record) =>
      Object.keys(record).every((path) => (first[path] ?? "") === (second[path] ?? "")),
    );
  return (
    a.solutionPath === b.solutionPath &&
    a.tolerance === b.tolerance &&
    a.ignoreCase === b.ignoreCase &&
    a.standard === b.standard &&
    a.checks === b.checks &&
    a.timeLimit === b.timeLimit &&
    a.memoryLimit === b.memoryLimit &&
    isSameRecord(a.files, b.files) &&
    isSameRecord(a.generatorArguments, b.generatorArguments) &&
    isSameRecord(a.unreadableFiles, b.unreadableFiles)
  );
}

export function computeChecksum(text: string): number {
  let sum = 0;
  for (let index = 0; index < text.length; index++)
    sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
  return sum;
}

/** The record of a shared problem, whose tests and limits already reflect its `statement`. */
export function createSharedInferenceRecord(
  statement: string,
  hasSeveralAnswers = false,
): InferenceRecord {
  const checksum = statement ? computeChecksum(statement) : null;
  return { ...EMPTY_INFERENCE_RECORD, statement: checksum, hasSeveralAnswers };
}

/** Whether `problem` still has a statement, and that accepts any of several outputs. */
export function hasSeveralAnswers(problem: Problem, names: FileNames): boolean {
  return problem.inference.hasSeveralAnswers && !!names.getText(problem, "statement");
}

const charCountCache = new WeakMap<FileTexts, number>();

export function countChars({ files, input }: Problem): number {
  const charCount =
    charCountCache.get(files) ?? Object.values(files).reduce((sum, text) => sum + text.length, 0);
  charCountCache.set(files, charCount);
  return charCount + input.text.length;
}

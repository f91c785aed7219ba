/** The counterexamples that a problem remembers, and which of them are still valid inputs. */
import type { InputOrigin } from "../../../backend/results";
import { MAX_FAILURE_COUNT } from "../../../platform/storage/drafts";
import type { FileNames } from "./file-names";
import {
  computeChecksum,
  type Problem,
  type ProblemSetup,
  type RememberedFailure,
  type StressPage,
} from "./problem";

const MAX_FAILURE_CHARS = 20_000;
const OWN_TEST_PATH = /^my(\d{1,9})\./i;

/**
 * Returns the failures whose inputs are still known to be valid. After their source has changed,
 * perhaps for another problem, they are reused only if a validator or the spec checks them.
 */
export function listValidFailures(problem: Problem, names: FileNames): RememberedFailure[] {
  const { failures } = problem;
  if (!failures.length) return failures;
  if (names.getText(problem, "validator") || usesSpec(problem, names)) return failures;
  const { generators, tests } = computeSourceChecksums(problem, names);
  const checksums = new Set([...generators, ...tests]);
  return failures.filter(
    ({ sourceChecksums, isUnconfirmed }) =>
      !isUnconfirmed && sourceChecksums.every((sum) => checksums.has(sum)),
  );
}

/**
 * Returns the failures of `problem` with `input` first, unless `input` is one of its fixed tests.
 * `setup` is the setup of the stress test that found it.
 */
export function addFailure(
  problem: Problem,
  input: string,
  setup: ProblemSetup,
  names: FileNames,
  { isUnconfirmed = false } = {},
): RememberedFailure[] {
  const { failures } = problem;
  if (input.length > MAX_FAILURE_CHARS || isFixedTest(problem, input, names)) return failures;
  const { generators, spec, tests } = computeSourceChecksums(setup, names);
  const existing = failures.find((failure) => failure.input === input);
  const failure = {
    input,
    testNumber: existing?.testNumber ?? findUnusedTestNumber(problem),
    sourceChecksums: [...new Set([generators, spec, tests].find(({ length }) => length))],
    ...(isUnconfirmed && { isUnconfirmed }),
  };
  return [failure, ...failures.filter((each) => each !== existing)].slice(0, MAX_FAILURE_COUNT);
}

/** Whether a stress test takes its inputs from the problem's spec. */
function usesSpec(setup: ProblemSetup, names: FileNames): boolean {
  return !!names.getText(setup, "spec") && !names.getText(setup, "generator");
}

/** A failure that is too large to remember is recognized only in the input box or the result. */
export function getInputOrigin(page: StressPage, input: string, names: FileNames): InputOrigin {
  if (isFixedTest(page, input, names)) return "user";
  const failure = page.failures.find((each) => each.input.trim() === input.trim());
  const hasDoubts = page.jobResult?.input === input && page.jobResult.judged?.doubts?.length;
  if (failure ? isUnconfirmedFailure(page, failure, names) : hasDoubts) return "unconfirmed";
  const isFromJob = page.input.origin === "page" && page.input.text === input;
  return failure || isFromJob ? "generated" : "user";
}

/** A validator overrides the doubts of the spec that generated `failure`. */
export function isUnconfirmedFailure(
  setup: ProblemSetup,
  failure: RememberedFailure,
  names: FileNames,
): boolean {
  return !!failure.isUnconfirmed && !names.getText(setup, "validator");
}

export function isFixedTest(setup: ProblemSetup, input: string, names: FileNames): boolean {
  const trimmed = input.trimEnd();
  return names.listPaths(setup, "test").some((path) => setup.files[path]?.trimEnd() === trimmed);
}

/** The user's tests and the failures share one sequence, so a failure can become a test in place. */
export function findUnusedTestNumber({ files, unreadableFiles, failures }: Problem): number {
  const paths = [...Object.keys(files), ...Object.keys(unreadableFiles)];
  const numbers = [...paths.map(parseTestNumber), ...failures.map((each) => each.testNumber)];
  return numbers.reduce<number>((max, number) => Math.max(max, number ?? 0), 0) + 1;
}

export function formatTestPaths(testNumber: number): { input: string; answer: string } {
  return { input: `my${testNumber}.in`, answer: `my${testNumber}.out` };
}

export function parseTestNumber(path: string): number | undefined {
  const digits = OWN_TEST_PATH.exec(path)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** A test's length is its checksum, since it may be megabytes and this runs on each keystroke. */
function computeSourceChecksums(setup: ProblemSetup, names: FileNames) {
  const { files, generatorArguments } = setup;
  const listNonEmptyPaths = (role: "generator" | "spec" | "test") =>
    names.listPaths(setup, role).filter((path) => files[path]);
  return {
    generators: listNonEmptyPaths("generator").map((path) =>
      computeChecksum(files[path] + (generatorArguments[path] ?? "")),
    ),
    spec: listNonEmptyPaths("spec").map((path) => computeChecksum(files[path] as string)),
    tests: listNonEmptyPaths("test").map((path) => (files[path] as string).length),
  };
}

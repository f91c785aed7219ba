/** The problem's tests as evidence for its spec, and a statement's samples as its tests. */
import type { TestTexts } from "../../../execution/test-source";
import {
  type FileNames,
  type FileTexts,
  getStem,
  isBlank,
  isTestRole,
  omitKeys,
} from "./file-names";
import { computeChecksum, type Problem } from "./problem";

/** Inference and the preview run while the user waits, so they read only a few small tests. */
const MAX_SAMPLE_COUNT = 20;
const MAX_SAMPLE_CHARS = 20_000;

/** Returns the inputs of the problem's first small tests, by path. */
export function selectSamples(problem: Problem, names: FileNames): FileTexts {
  const entries = names
    .listPaths(problem, "test")
    .filter((path) => !names.isUnconfirmed(path))
    .map((path) => [path, problem.files[path] as string] as const)
    .filter(([, text]) => text.length <= MAX_SAMPLE_CHARS && !isBlank(text));
  return Object.fromEntries(entries.slice(0, MAX_SAMPLE_COUNT));
}

/** Whether the file at `path` is as the page wrote it, so that replacing it loses no user's work. */
export function isUnedited({ files, inference }: Problem, path: string): boolean {
  return path in inference.files && inference.files[path] === computeChecksum(files[path] ?? "");
}

/**
 * Replaces the unedited samples of an earlier statement with `samples`, and skips any that is a test
 * already. `checksums` is the new `InferenceRecord.files`.
 */
export function replaceSamples(problem: Problem, samples: readonly TestTexts[], names: FileNames) {
  const obsoletePaths = listUneditedSamplePaths(problem, names);
  const files = omitKeys(problem.files, ...obsoletePaths);
  const checksums = omitKeys(problem.inference.files, ...obsoletePaths);
  const testPaths = names.listPaths(problem, "test").filter((path) => path in files);
  const knownInputs = new Set(testPaths.map((path) => joinTokens(files[path] as string)));
  const stems = new Set(Object.keys({ ...files, ...problem.unreadableFiles }).map(getStem));
  let sampleNumber = 0;
  for (const { input, expected } of samples) {
    if (knownInputs.has(joinTokens(input))) continue;
    knownInputs.add(joinTokens(input));
    do sampleNumber++;
    while (stems.has(`sample${sampleNumber}`));
    for (const [suffix, text] of [
      [".in", input],
      [".out", expected],
    ] as const) {
      if (text === null) continue;
      const path = `sample${sampleNumber}${suffix}`;
      files[path] = text;
      checksums[path] = computeChecksum(text);
    }
  }
  return { files, checksums };
}

/** Whether the problem has samples of an earlier statement, and none of them is among `samples`. */
export function describesOtherProblem(
  problem: Problem,
  samples: readonly TestTexts[],
  names: FileNames,
): boolean {
  const newInputs = new Set(samples.map(({ input }) => joinTokens(input)));
  const oldInputs = names
    .listPaths(problem, "test")
    .filter((path) => path in problem.inference.files)
    .map((path) => joinTokens(problem.files[path] as string));
  return oldInputs.length > 0 && !oldInputs.some((input) => newInputs.has(input));
}

/** If the user has edited or added one file of a sample, the other one is theirs too. */
function listUneditedSamplePaths(problem: Problem, names: FileNames): string[] {
  const paths = Object.keys(problem.files).filter((path) => isTestRole(names.getRole(path)));
  const ownStems = new Set(paths.filter((path) => !isUnedited(problem, path)).map(getStem));
  return paths.filter((path) => !ownStems.has(getStem(path)));
}

/** A text too large to be a sample is returned as it is. */
function joinTokens(text: string): string {
  return text.length > MAX_SAMPLE_CHARS ? text : text.trim().split(/\s+/).join(" ");
}

/** Distinguishes a fix of the example from a new problem, which must not inherit its programs. */
import { batch, type Signal } from "@preact/signals";
import { EMPTY_CONTENT } from "../../../platform/content";
import { findUnusedName } from "./database";
import { type FileNames, type FileSet, isTestRole, omitKeys, type Role } from "./file-names";
import { type Problem, removeFiles, type StressPage } from "./problem";
import type { ProblemRepository } from "./repository";
import type { StressSiteConfig } from "./site-config";

/**
 * A program counts as an edit of the example's while it retains this fraction of its code lines. A
 * fix of the solution retains the two lines of five that read the input. Helper programs have a
 * higher threshold, since any generator may share the example's imports and seeding.
 */
const MIN_RETAINED_FRACTIONS: [Role, number][] = [
  ["solution", 0.4],
  ["generator", 0.6],
  ["reference", 0.6],
];

/** The part of the store that this module needs. The store itself imports this module. */
interface ExampleStore {
  readonly site: StressSiteConfig;
  readonly names: FileNames;
  readonly repository: ProblemRepository;
  readonly problem: Signal<Problem>;
  readonly beforeExampleRemoval: Signal<Problem | null>;
  updatePage(changes: Partial<StressPage>): void;
}

/** Removes the example's files and failures, if the problem now has the user's program or statement. */
export function removeExampleLeftovers(store: ExampleStore): void {
  const { site, repository } = store;
  const problem = store.problem.peek();
  const leftovers = findExampleLeftovers(problem, site, store.names);
  if (!leftovers) return;
  if (!leftovers.length) {
    store.updatePage({ isExample: false });
    return;
  }
  const name = problem.name.startsWith(site.worked.name)
    ? findUnusedName(site.defaultProblemName, repository.summaries.peek())
    : problem.name;
  batch(() => {
    store.updatePage({ ...removeLeftovers(problem, leftovers), name, jobResult: null });
    store.beforeExampleRemoval.value = problem;
  });
}

/** Returns the paths of the example's unchanged files, or undefined if this is still the example. */
function findExampleLeftovers(
  problem: Problem,
  { worked: { files: exampleFiles }, workedTests }: StressSiteConfig,
  names: FileNames,
): string[] | undefined {
  if (!problem.isExample) return undefined;
  const example: FileSet = {
    files: exampleFiles,
    solutionPath: names.findSolutionPath(exampleFiles),
  };
  const hasOwnProgram = MIN_RETAINED_FRACTIONS.some(([role, minFraction]) => {
    const original = listCodeLines(exampleFiles[names.getFirstPath(example, role)]);
    return names.listPaths(problem, role).some((path) => {
      const lines = new Set(listCodeLines(problem.files[path]));
      const retainedCount = original.filter((line) => lines.has(line)).length;
      return lines.size > 0 && retainedCount < minFraction * original.length;
    });
  });
  if (!hasOwnProgram && !names.getText(problem, "statement")) return undefined;
  const isUnchanged = (path: string) =>
    listCodeLines(problem.files[path] ?? problem.inactiveFiles[path]).join("\n") ===
    listCodeLines(exampleFiles[path]).join("\n");
  // If the user has edited one file of a sample, the other one is theirs too.
  const editedSamples = workedTests
    .map(({ input, answer }) => [input, answer])
    .filter((paths) => !paths.every(isUnchanged))
    .flat();
  return Object.keys(exampleFiles).filter(
    (path) => isUnchanged(path) && !editedSamples.includes(path),
  );
}

function removeLeftovers(problem: Problem, leftovers: string[]): Partial<Problem> {
  return {
    ...removeFiles(problem, leftovers),
    inactiveFiles: omitKeys(problem.inactiveFiles, ...leftovers),
    input: problem.input.origin === "page" ? EMPTY_CONTENT : problem.input,
    failures: [],
    isExample: false,
  };
}

/** Undoes `removeLeftovers`, for the roles that the user has not filled since. */
export function restoreLeftovers(
  problem: Problem,
  before: Problem,
  names: FileNames,
): Partial<Problem> {
  const isRoleEmpty = (role: Role | undefined) =>
    !!role && !names.listPaths(problem, role).some((path) => problem.files[path]?.trim());
  const restored = Object.entries(before.files).filter(([path]) => {
    const role = names.getRole(path, before.solutionPath);
    return isTestRole(role) ? !(path in problem.files) : isRoleEmpty(role);
  });
  const { name, failures } = before;
  return { name, failures, files: { ...problem.files, ...Object.fromEntries(restored) } };
}

/** Omits comments, which differ between the site's languages. */
function listCodeLines(text = ""): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && !/^#( |$)/.test(line));
}

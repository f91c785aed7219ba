/** Connects the job controller to the stress page. */

import { computed } from "@preact/signals";
import type { BackendClient } from "../../backend/client";
import type { PackageDescription } from "../../backend/rpc";
import type { LanguageCorrector } from "../../components/setup/language-corrector";
import type { JobTarget } from "../../execution/job-controller";
import { rememberLanguage } from "./state/editing";
import { removeExampleLeftovers } from "./state/example";
import { addFailure, getInputOrigin, listValidFailures } from "./state/failures";
import { type FileNames, isTestRole, omitKeys } from "./state/file-names";
import { hasSeveralAnswers, type Problem, type StressJobResult } from "./state/problem";
import type { ProblemTests } from "./state/problem-tests";
import type { SpecInferrer } from "./state/spec-inferrer";
import type { StressStore } from "./state/store";

export function createStressJobTarget(
  store: StressStore,
  backend: BackendClient,
  testSource: ProblemTests,
  corrector: LanguageCorrector,
  inferrer: SpecInferrer,
): JobTarget<StressJobResult> {
  const { names } = store;
  const descriptions = computed(() => {
    const problem = describePackage(store.problem.value, names);
    const isTestFile = (path: string) => isTestRole(names.getRole(path, problem.solution));
    return { problem, problemOutline: omitTests(problem, isTestFile) };
  });
  return {
    backend,
    store,
    testSource,
    createResult: (initialResult) => ({
      ...initialResult,
      judged: null,
      setup: store.setup,
      diagnostics: {},
    }),
    describeJob(updateResult) {
      const { standard, checks, timeLimit, memoryLimit } = store.setup;
      return {
        ...descriptions.value,
        settings: { standard, checks },
        timeLimit,
        memoryLimit,
        onDiagnostics(diagnostics, path) {
          const earlier = store.page.jobResult?.diagnostics;
          updateResult({ diagnostics: { ...earlier, [path as string]: diagnostics } });
        },
      };
    },
    listErrorDependencies: () => [
      store.problem.value,
      store.services.library.getRevision(store.languages.value),
    ],
    prepareJob(kind) {
      if (store.pendingTasks) return store.pendingTasks;
      corrector.correctSources();
      removeExampleLeftovers(store);
      if (store.page.origin === "own" && !store.page.isExample) rememberLanguage(store);
      if (kind === "hunt") return inferrer.prepareStressTest();
      return kind === "tests" ? testSource.pendingListing : undefined;
    },
    listSavedFailures: () => listValidFailures(store.page, names).map(({ input }) => input),
    getInputOrigin: (input) => getInputOrigin(store.page, input, names),
    showCounterexample(text, { judged, setup }) {
      const { input, failures } = store.page;
      // An input on which a helper program failed may be invalid, so it is not saved.
      const isFailure =
        judged?.file === setup.solutionPath && judged.verdict.status !== "unsupported";
      const isUnconfirmed = !!judged?.doubts?.length;
      store.updatePage(
        {
          input: text === input.text ? input : { text, origin: "page" },
          failures: isFailure
            ? addFailure(store.page, text, setup, names, { isUnconfirmed })
            : failures,
        },
        { isFromJob: true },
      );
    },
  };
}

/** A job needs no statement: its samples, limits and spec are in `setup` already. */
function describePackage(setup: Problem, names: FileNames): PackageDescription {
  return {
    kind: "package",
    files: omitKeys(setup.files, ...names.listPaths(setup, "statement")),
    solution: setup.solutionPath,
    unreadable: setup.unreadableFiles,
    generator_arguments: setup.generatorArguments,
    tolerance: setup.tolerance,
    ignore_case: setup.ignoreCase,
    has_checks: setup.checks,
    has_several_answers: hasSeveralAnswers(setup, names),
  };
}

/** Replaces the text of each test file with its size. */
function omitTests(
  problem: PackageDescription,
  isTestFile: (path: string) => boolean,
): PackageDescription {
  const files: [path: string, text: string][] = [];
  const sizes: [path: string, size: number][] = [];
  for (const [path, text] of Object.entries(problem.files)) {
    if (isTestFile(path)) sizes.push([path, /\S/.test(text) ? text.length : 0]);
    else files.push([path, text]);
  }
  return { ...problem, files: Object.fromEntries(files), omitted_sizes: Object.fromEntries(sizes) };
}

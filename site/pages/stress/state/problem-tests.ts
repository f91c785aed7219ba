/** The open problem's fixed tests and remembered counterexamples, as the test list's source. */
import { batch, computed } from "@preact/signals";
import type { ListedTest, TestSource, TestTexts } from "../../../execution/test-source";
import {
  findUnusedTestNumber,
  formatTestPaths,
  isUnconfirmedFailure,
  listValidFailures,
  parseTestNumber,
} from "./failures";
import type { Inspection, ProblemInspector } from "./inspection";
import type { RememberedFailure } from "./problem";
import type { StressStore } from "./store";

/** The paths of a test's two files. The answer's need not exist. */
type TestFiles = Inspection["tests"][number];

export class ProblemTests implements TestSource {
  /**
   * By the input's path. Python pairs inputs with answers, but the page knows the pairs that it
   * named itself, so that those are listed without a round trip.
   */
  readonly #filesByPath = computed(() => {
    const { files, unreadableFiles } = this.store.problem.value;
    const inspected = this.inspector.latest.value?.tests ?? this.store.site.workedTests;
    const filesByPath = new Map<string, TestFiles>();
    for (const test of inspected) {
      if (test.input in files || test.input in unreadableFiles) filesByPath.set(test.input, test);
    }
    for (const path of Object.keys(files)) {
      const testNumber = filesByPath.has(path) ? undefined : parseTestNumber(path);
      const test = testNumber === undefined ? undefined : formatTestPaths(testNumber);
      if (test?.input === path) filesByPath.set(path, { ...test, error: null });
    }
    return filesByPath;
  });

  readonly #failuresById = computed(() => {
    const problem = this.store.problem.value;
    const entries = listValidFailures(problem, this.store.names).map((failure) => {
      // The id is the path that an edit gives the failure, unless a dropped file has taken it.
      const { input: path } = formatTestPaths(failure.testNumber);
      return [this.#isPathTaken(path) ? `${path}/failure` : path, failure] as const;
    });
    return new Map(entries);
  });

  /** The problem's own tests come first, then the user's tests and counterexamples by age. */
  readonly tests = computed<readonly ListedTest[]>(() => {
    const problem = this.store.problem.value;
    const { files } = problem;
    const fixedTests = [...this.#filesByPath.value.values()].map(
      ({ input, answer, error }): ListedTest => ({
        id: input,
        ...this.#describePath(input),
        input: files[input] ?? "",
        expected: files[answer] ?? null,
        answerName: answer,
        loadError: error ?? undefined,
      }),
    );
    const counterexamples = [...this.#failuresById.value].map(
      ([id, failure]): ListedTest => ({
        id,
        name: this.formatName("counterexample", failure.testNumber),
        kind: "counterexample",
        input: failure.input,
        expected: null,
        isUnconfirmed: isUnconfirmedFailure(problem, failure, this.store.names),
      }),
    );
    const numbered = [...fixedTests.filter(({ kind }) => kind === "own"), ...counterexamples];
    return [
      ...fixedTests.filter(({ kind }) => kind === "sample"),
      ...numbered.sort((a, b) => (parseTestNumber(a.id) ?? 0) - (parseTestNumber(b.id) ?? 0)),
    ];
  });

  /** The test and answer files that belong to no listed test. */
  readonly unlistedPaths = computed(() => {
    const { store } = this;
    const listed = new Set<string>();
    for (const { input, answer } of this.#filesByPath.value.values()) listed.add(input).add(answer);
    return (["test", "answer"] as const)
      .flatMap((role) => store.names.listPaths(store.problem.value, role))
      .filter((path) => !listed.has(path));
  });

  constructor(
    private readonly store: StressStore,
    private readonly inspector: ProblemInspector,
    private readonly formatName: (kind: "own" | "counterexample", testNumber: number) => string,
  ) {}

  /** Defined while `tests` lacks files that the backend has yet to pair. */
  get pendingListing(): Promise<void> | undefined {
    return this.unlistedPaths.value.length ? this.inspector.pendingReply.value : undefined;
  }

  /** A counterexample with the same input becomes this test. */
  addTest({ input, expected }: TestTexts): string {
    const [id] = [...this.#failuresById.value].find(([, each]) => each.input === input) ?? [];
    const { store } = this;
    const { jobResult } = store.page;
    // A test that agrees with the current verdict does not make it stale.
    const agreesWithVerdict =
      !store.isStale && jobResult?.input === input && jobResult.judged?.expected === expected;
    return batch(() => {
      const testId = this.#createTest({ input, expected }, id);
      if (agreesWithVerdict) store.updatePage({ jobResult: { ...jobResult, setup: store.setup } });
      return testId;
    });
  }

  /** An edited counterexample becomes one of the user's tests. */
  editTest(id: string, changes: Partial<TestTexts>): void {
    const { store } = this;
    const failure = this.#failuresById.value.get(id);
    if (failure) this.#createTest({ input: failure.input, expected: null, ...changes }, id);
    const paths = this.#filesByPath.value.get(id);
    if (failure || !paths) return;
    batch(() => {
      if (changes.input !== undefined) store.writeFile(paths.input, changes.input, "edit");
      if (changes.expected !== undefined)
        store.writeFile(paths.answer, changes.expected ?? "", "edit");
    });
  }

  removeTest(id: string): () => void {
    const { store } = this;
    const problemNumber = store.openedProblemCount.value;
    const failure = this.#failuresById.value.get(id);
    const restoreTest = failure ? this.#removeFailure(failure) : this.#removeFixedTest(id);
    return () => {
      if (store.openedProblemCount.value === problemNumber) restoreTest();
    };
  }

  loadTest({ input, name }: ListedTest): void {
    // With origin "page" the text gets no draft, which the test makes redundant.
    this.store.updatePage({ input: { text: input, origin: "page", name } }, { isFromJob: true });
  }

  /** Writes a test's files, in place of the counterexample `failureId` if that is given. */
  #createTest({ input, expected }: TestTexts, failureId?: string): string {
    const { store } = this;
    const failure = this.#failuresById.value.get(failureId ?? "");
    const isInPlace = failure && formatTestPaths(failure.testNumber).input === failureId;
    const paths = formatTestPaths(
      isInPlace ? failure.testNumber : findUnusedTestNumber(store.problem.value),
    );
    batch(() => {
      if (failure) this.#removeFailure(failure);
      store.writeFile(paths.input, input, "draft");
      if (expected !== null) store.writeFile(paths.answer, expected, "draft");
    });
    return paths.input;
  }

  #removeFailure(failure: RememberedFailure): () => void {
    const { store } = this;
    const listOthers = () => store.page.failures.filter(({ input }) => input !== failure.input);
    store.updatePage({ failures: listOthers() }, { isFromJob: true });
    return () => {
      const isTaken = listOthers().some(({ testNumber }) => testNumber === failure.testNumber);
      const testNumber = isTaken ? findUnusedTestNumber(store.problem.value) : failure.testNumber;
      const failures = [{ ...failure, testNumber }, ...listOthers()];
      store.updatePage({ failures }, { isFromJob: true });
    };
  }

  #removeFixedTest(id: string): () => void {
    const { store } = this;
    const test = this.#filesByPath.value.get(id);
    if (!test) return () => {};
    const paths = [test.input, test.answer];
    const selectEntries = <Value>(record: Record<string, Value>) =>
      Object.fromEntries(Object.entries(record).filter(([path]) => paths.includes(path)));
    const [texts, causes] = [
      selectEntries(store.page.files),
      selectEntries(store.page.unreadableFiles),
    ];
    store.removeFiles(paths);
    return () => {
      const { files, unreadableFiles } = store.page;
      // A test that was added since may have the same path.
      if (paths.some((path) => path in files))
        this.#createTest({ input: texts[id] ?? "", expected: texts[test.answer] ?? null });
      else
        store.updatePage({
          files: { ...files, ...texts },
          unreadableFiles: { ...unreadableFiles, ...causes },
        });
    };
  }

  #describePath(path: string): Pick<ListedTest, "name" | "kind"> {
    const testNumber = parseTestNumber(path);
    return testNumber === undefined
      ? { name: path, kind: "sample" }
      : { name: this.formatName("own", testNumber), kind: "own" };
  }

  #isPathTaken(path: string): boolean {
    const { files, unreadableFiles } = this.store.problem.value;
    return path in files || path in unreadableFiles;
  }
}

/** Implements the buttons that start and stop a job, and writes its result to the page's store. */
import { batch, computed, effect, signal } from "@preact/signals";
import type { BackendClient } from "../backend/client";
import {
  getCurrentResult,
  type InputOrigin,
  type JobResult,
  type TestRow,
} from "../backend/results";
import { InputError, type JobOutcome } from "../backend/rpc";
import { config } from "../platform/config";
import type { Content } from "../platform/content";
import { resolveSiteUrl } from "../platform/dom";
import { localizeText, t } from "../platform/i18n";
import { userLibrary } from "../platform/setup";
import { Job, type JobDescription } from "./job";
import { createJobContext } from "./job-context";
import { computeJobKey, listLanguages } from "./job-key";
import { isRunnable, TestResults } from "./test-results";
import type { ListedTest, TestSource } from "./test-source";

/** Only a stress test has `secondsLeft`, out of `seconds`. */
export interface JobProgress {
  text: string;
  secondsLeft?: number;
  seconds?: number;
}

/** The page that a controller works for. `Result` is that page's stored record of a job. */
export interface JobTarget<Result extends JobResult> {
  backend: BackendClient;
  store: {
    readonly page: { input: Content; huntSeconds: number; jobResult: Result | null };
    updatePage(changes: { jobResult: Result | null }): void;
  };
  testSource: TestSource;
  /** Adds the page's own fields, such as the source being tested, to a new job's result. */
  createResult(initialResult: JobResult): Result;
  /** It must have no side effects: it is also called to detect stale results. */
  describeJob(updateResult: (changes: Partial<Result>) => void): JobDescription;
  /** The values that a job's error depends on. The error is hidden once one of them changes. */
  listErrorDependencies(): unknown[];
  listSavedFailures(): string[];
  /** Puts a failing `input` in the input box, and saves it for the next stress test to try first. */
  showCounterexample(input: string, result: Result): void;
  /** Called before each job. It returns a promise if files or a link are still being loaded. */
  prepareJob?(kind?: JobResult["kind"]): Promise<void> | undefined;
  getInputOrigin?(input: string): InputOrigin;
  showJudgedInput?(input: string): void;
  showInvalidInput?(): void;
}

export class JobController<Result extends JobResult = JobResult> {
  /** Null unless a job is running. */
  readonly progress = signal<JobProgress | null>(null);
  /** Whether Run all has its verdict, and is only confirming the failures after the first. */
  readonly isConfirming = signal(false);
  /** The number of jobs that have given their verdict, failed or been stopped. */
  readonly endedJobCount = signal(0);
  /** The number of times that a test has been loaded into the input box. */
  readonly shownTestCount = signal(0);
  readonly testSource: TestSource;
  readonly testResults: TestResults;
  /** The key that a job would have if it started now. A result with another key is stale. */
  readonly jobKey = computed(() => {
    const description = this.target.describeJob(() => {});
    const languages = listLanguages(description, config.languages);
    return computeJobKey(description, userLibrary.getRevision(languages));
  });
  /** Why the last job gave no result. It is not a verdict on the program, so it is not stored. */
  readonly #jobError = signal<{ error: Error; dependencies: unknown[] } | null>(null);
  #pendingLibrary: Promise<void> | undefined = userLibrary.ready.then(() => {
    this.#pendingLibrary = undefined;
  });
  #abortController = new AbortController();
  #result: Result | null = null;

  constructor(private readonly target: JobTarget<Result>) {
    this.testSource = target.testSource;
    const namespace = new URL(resolveSiteUrl("")).pathname + config.puzzle;
    this.testResults = new TestResults(window, namespace, this.testSource.tests, this.jobKey);
    // Opening a link, or editing a run's input, discards the result that the job would update.
    effect(() => {
      const isObsolete = getCurrentResult(target.store.page) !== this.#result;
      if (isObsolete && this.progress.peek()) this.#endJob();
    });
    this.testResults.hasEarlyVerdict.subscribe((hasVerdict) => {
      if (!hasVerdict || this.isConfirming.value) return;
      this.isConfirming.value = true;
      this.progress.value = { text: t("code.tests.confirming") };
      this.#updateResult({ finished: true });
      this.endedJobCount.value++;
    });
  }

  get inputText(): string {
    return this.target.store.page.input.text;
  }

  get currentError(): Error | null {
    const jobError = this.#jobError.value;
    const isCurrent = this.target
      .listErrorDependencies()
      .every((value, index) => value === jobError?.dependencies[index]);
    return jobError && isCurrent ? jobError.error : null;
  }

  startRun(): Promise<void> {
    const loading = this.#prepareJob("run");
    if (loading) return loading.then(() => this.startRun());
    const input = this.target.store.page.input.text;
    const origin = this.target.getInputOrigin?.(input) ?? "user";
    return this.#startJob("run", input, async (job) => {
      const judged = await job.judgeInput(input, origin);
      batch(() => {
        this.#updateResult({ judged, finished: true });
        this.target.showJudgedInput?.(input);
      });
    });
  }

  startRunAll(): Promise<void> {
    const loading = this.#prepareJob("tests");
    if (loading) return loading.then(() => this.startRunAll());
    const { testResults } = this;
    const tests = this.testSource.tests.value.filter(isRunnable);
    return this.#startJob("tests", null, async (job) => {
      const jobKey = this.jobKey.value;
      testResults.startRun(tests);
      const recordRow = (test: ListedTest, row: TestRow) =>
        testResults.recordRow(test, row, jobKey);
      const judged = tests.length ? await job.judgeTests(tests, recordRow) : null;
      this.#updateResult({ judged, finished: true });
    });
  }

  /** Loads `test` into the input box and, if its result is current, shows that as a run's result. */
  showTest(test: ListedTest): void {
    const { target } = this;
    const { row, isStale } = this.testResults.getEntry(test);
    batch(() => {
      this.testSource.loadTest(test);
      this.shownTestCount.value++;
      if (!row || isStale) return;
      if (this.isConfirming.value) this.#endJob();
      if (this.progress.value) return;
      const input = target.store.page.input.text;
      if (!row.isComplete || !row.isConfirmed) return void this.startRun();
      this.#setResult("run", input);
      this.#updateResult({ judged: { ...row.judged, input }, finished: true });
      target.showJudgedInput?.(input);
    });
  }

  startHunt(): Promise<void> {
    const loading = this.#prepareJob("hunt");
    if (loading) return loading.then(() => this.startHunt());
    const savedInputs = this.target.listSavedFailures();
    const seconds = this.target.store.page.huntSeconds;
    return this.#startJob("hunt", null, async (job) => {
      const outcome = await job.runStressTest(seconds, savedInputs, (step) => {
        // Each step is stored, so that its failure survives Stop, a reload or a language switch.
        this.#recordOutcome(step, false);
        const { progress, secondsLeft } = step;
        this.progress.value = { text: localizeText(progress), secondsLeft, seconds };
      });
      this.#recordOutcome(outcome, true);
      this.showCounterexample();
    });
  }

  stopJob(): void {
    if (!this.progress.value) return;
    batch(() => {
      this.#endJob();
      this.showCounterexample();
      this.endedJobCount.value++;
    });
  }

  showCounterexample(): void {
    const { jobResult: result } = this.target.store.page;
    if (result?.kind !== "hunt" || result.input === null) return;
    const { input, judged, jobKey } = result;
    this.target.showCounterexample(input, result);
    const test = this.testSource.tests.value.find(
      (each) => each.kind === "counterexample" && each.input === input,
    );
    if (test && judged && jobKey === this.jobKey.value)
      this.testResults.recordCounterexample(test, judged, jobKey);
  }

  /** The library must be loaded first, since `jobKey` depends on it. */
  #prepareJob(kind: JobResult["kind"]): Promise<unknown> | undefined {
    return this.#pendingLibrary ?? this.target.prepareJob?.(kind);
  }

  async #startJob(
    kind: Result["kind"],
    input: string | null,
    executeJob: (job: Job) => Promise<void>,
  ): Promise<void> {
    const { target } = this;
    batch(() => {
      this.#endJob();
      this.#setResult(kind, input);
      this.progress.value = { text: t("load.starting") };
    });
    this.#abortController = new AbortController();
    const { signal } = this.#abortController;
    const context = createJobContext(target.backend, signal, (text) => {
      if (!signal.aborted && !this.isConfirming.value) this.progress.value = { text };
    });
    const description = target.describeJob((changes) => this.#updateResult(changes));
    const job = new Job(target.backend, context, description);
    const error = await executeJob(job).catch((reason: Error) => reason);
    if (signal.aborted) return;
    batch(() => {
      if (!this.isConfirming.value) this.endedJobCount.value++;
      this.#endJob();
      if (error) this.#handleError(error, kind === "run" && error instanceof InputError);
    });
  }

  /** Replaces the page's result with an unfinished one. */
  #setResult(kind: Result["kind"], input: string | null): void {
    this.#jobError.value = null;
    this.#result = this.target.createResult({
      kind,
      input,
      finished: false,
      judged: null,
      summary: [],
      jobKey: this.jobKey.value,
      passed: 0,
    });
    this.target.store.updatePage({ jobResult: this.#result });
  }

  #handleError(error: Error, isInvalidInput: boolean): void {
    const { target } = this;
    // A failure that the stress test confirmed before the error is still valid.
    if (this.#result?.judged) {
      this.showCounterexample();
      return;
    }
    target.store.updatePage({ jobResult: null });
    if (isInvalidInput) target.showInvalidInput?.();
    this.#jobError.value = {
      error: isInvalidInput ? error : new Error(error.message),
      dependencies: target.listErrorDependencies(),
    };
  }

  #recordOutcome(outcome: JobOutcome, isFinished: boolean): void {
    this.#updateResult({
      judged: outcome.judged,
      input: outcome.judged?.input ?? null,
      summary: outcome.summary,
      details: outcome.details,
      passed: outcome.passedCount,
      conclusive: outcome.isConclusive,
      finished: isFinished,
    });
  }

  #updateResult(changes: Partial<JobResult> | Partial<Result>): void {
    this.#result = { ...(this.#result as Result), ...changes };
    this.target.store.updatePage({ jobResult: this.#result });
  }

  /** Aborting the signal also disposes of the job's programs. */
  #endJob(): void {
    this.#abortController.abort();
    this.testResults.endRun();
    this.isConfirming.value = false;
    this.progress.value = null;
  }
}

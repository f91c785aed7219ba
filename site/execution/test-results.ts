/**
 * The latest result of each test in the list. A result records the texts and the job key that it
 * is about, so it can be neither shown for another input nor mistaken for a current one.
 */
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { JudgedRun, TestRow } from "../backend/results";
import type { BrowserEnvironment } from "../platform/storage/session";
import { type TestRecord, TestRecordStorage } from "./test-result-storage";
import type { ListedTest } from "./test-source";

/** The minimum interval between two renderings of the list during a run. */
const PUBLISH_INTERVAL_MS = 60;

export interface TestEntry {
  test: ListedTest;
  /** Undefined if the test has not been run on its present input. */
  row: TestRow | undefined;
  /** Whether `row` is about another expected output, program or setting, or an earlier run. */
  isStale: boolean;
  /** Whether the running job has yet to judge the test. */
  isPending: boolean;
}

export type EntryState = "passed" | "failed" | "unjudged" | "uncompared" | "unknown" | "blank";

export interface TestCounts extends Record<EntryState, number> {
  /** The number of tests that are not blank. */
  total: number;
}

export class TestResults {
  readonly entries = computed(() => this.tests.value.map((test) => this.getEntry(test)));
  readonly counts = computed(() => countEntries(this.entries.value));
  /** Whether the running job has judged every test, and has confirmed the first failure. */
  readonly hasEarlyVerdict = computed(() => {
    const entries = this.entries.value;
    if (!this.#isRunning || this.#pendingIds.size) return false;
    return !!findLeadingFailure(entries)?.row?.isConfirmed;
  });
  /** The number of times that Run all has started. */
  readonly runCount = signal(0);
  readonly #storage: TestRecordStorage;
  readonly #records: Map<string, TestRecord>;
  readonly #revision = signal(0);
  #pendingIds = new Set<string>();
  #isRunning = false;
  #publishTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    browser: Pick<BrowserEnvironment, "sessionStorage">,
    namespace: string,
    private readonly tests: ReadonlySignal<readonly ListedTest[]>,
    private readonly jobKey: ReadonlySignal<string>,
  ) {
    this.#storage = new TestRecordStorage(browser, namespace);
    this.#records = this.#storage.loadRecords();
  }

  getEntry(test: ListedTest): TestEntry {
    void this.#revision.value;
    const isPending = this.#pendingIds.has(test.id);
    const record = this.#records.get(test.id);
    if (record?.input !== test.input || test.loadError)
      return { test, row: undefined, isStale: false, isPending };
    const isStale = record.expected !== test.expected || record.jobKey !== this.jobKey.value;
    return { test, row: record.row, isStale, isPending };
  }

  /** Marks the results of `tests` as stale until `recordRow` replaces them, and drops all others. */
  startRun(tests: readonly ListedTest[]): void {
    this.#isRunning = true;
    this.#pendingIds = new Set(tests.map(({ id }) => id));
    for (const [id, record] of this.#records) {
      if (this.#pendingIds.has(id)) record.jobKey = null;
      else this.#records.delete(id);
    }
    this.#storage.saveRecords(new Map());
    this.runCount.value++;
    this.#publishChanges();
  }

  recordRow({ id, input, expected }: ListedTest, row: TestRow, jobKey: string): void {
    this.#pendingIds.delete(id);
    this.#records.set(id, { input, expected, jobKey, row });
    const delayMs = this.#pendingIds.size ? PUBLISH_INTERVAL_MS : 0;
    if (!delayMs) clearTimeout(this.#publishTimer);
    else if (this.#publishTimer) return;
    this.#publishTimer = setTimeout(() => {
      // The page stores an early verdict before the job ends, and a reload needs its rows.
      if (!this.#pendingIds.size) this.#storage.saveRecords(this.#records);
      this.#publishChanges();
    }, delayMs);
  }

  /** Shows a stress test's failure as the row of `test`, so that it need not be run again. */
  recordCounterexample(
    { id, input, expected }: ListedTest,
    judged: JudgedRun,
    jobKey: string,
  ): void {
    if (!judged.code || judged.code === "ERROR") return;
    const row: TestRow = {
      judged: { ...judged, input: null },
      expectedMark: judged.marks?.[1] ?? null,
      isComplete: true,
      hasRun: true,
      isConfirmed: true,
    };
    this.#records.set(id, { input, expected, jobKey, row });
    this.#storage.saveRecords(this.#records);
    this.#publishChanges();
  }

  endRun(): void {
    if (!this.#isRunning) return;
    this.#isRunning = false;
    this.#pendingIds.clear();
    this.#storage.saveRecords(this.#records);
    this.#publishChanges();
  }

  /** For a page that opens another problem, whose tests may have the same ids. */
  clearRows(): void {
    this.#records.clear();
    this.#storage.saveRecords(this.#records);
    this.#publishChanges();
  }

  #publishChanges(): void {
    clearTimeout(this.#publishTimer);
    this.#publishTimer = undefined;
    this.#revision.value = this.#revision.peek() + 1;
  }
}

/** False for a test that could not be loaded, and for a blank one, such as one just added. */
export function isRunnable(test: ListedTest): boolean {
  return !test.loadError && !isBlank(test);
}

/** The state of `row`, whether or not it is stale. */
export function getRowState({ judged: { code } }: TestRow): EntryState {
  if (code === "AC") return "passed";
  if (code === "ERROR") return "unjudged";
  return code ? "failed" : "uncompared";
}

/** A test with no current result is "unknown". */
export function getEntryState({ test, row, isStale }: TestEntry): EntryState {
  if (test.loadError) return "unjudged";
  if (isBlank(test)) return "blank";
  return row && !isStale ? getRowState(row) : "unknown";
}

/** The first failed test or, if there is none, the first that was not judged. Stale rows count. */
export function findLeadingFailure(entries: readonly TestEntry[]): TestEntry | undefined {
  const findEntry = (state: EntryState) =>
    entries.find((entry) => getEntryState({ ...entry, isStale: false }) === state);
  return findEntry("failed") ?? findEntry("unjudged");
}

function isBlank({ input, expected }: ListedTest): boolean {
  return expected === null && !/\S/.test(input);
}

function countEntries(entries: readonly TestEntry[]): TestCounts {
  const counts = { passed: 0, failed: 0, unjudged: 0, uncompared: 0, unknown: 0, blank: 0 };
  for (const entry of entries) counts[getEntryState(entry)]++;
  return { ...counts, total: entries.length - counts.blank };
}

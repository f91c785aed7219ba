/** The test list's state: staleness, storage, and a puzzle page's own tests. */
import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { signal } from "@preact/signals";
import type { TestRow, VerdictCode } from "../../../site/backend/results";
import type { JobDescription } from "../../../site/execution/job";
import { computeJobKey, listLanguages } from "../../../site/execution/job-key";
import { MAX_STORED_RESULT_CHARS } from "../../../site/execution/test-result-storage";
import { getEntryState, TestResults } from "../../../site/execution/test-results";
import type { ListedTest } from "../../../site/execution/test-source";
import { PuzzleTestSource } from "../../../site/pages/puzzle/state/test-source";
import { FakeStorage, PuzzleTab } from "./fake-browser";

function createTest(id: string, fields: Partial<ListedTest> = {}): ListedTest {
  return { id, name: id, kind: "sample", input: id, expected: "1", ...fields };
}

function createRow(code: VerdictCode | null, isConfirmed = true): TestRow {
  const verdict = { status: "wrong" as const, title: {}, reason: {}, details: [], offer: null };
  const run = { outcome: "finished", stdout: "", stderr: "", seconds: 0, line: null };
  const judged = { verdict, code, input: null, run };
  return { judged, expectedMark: null, isComplete: true, hasRun: true, isConfirmed };
}

function openList(initialTests: ListedTest[], sessionStorage = new FakeStorage()) {
  const [tests, jobKey] = [signal(initialTests), signal("key")];
  const browser = { sessionStorage: sessionStorage as unknown as Storage };
  const results = new TestResults(browser, "/stress", tests, jobKey);
  function runAll(getCode: (test: ListedTest) => VerdictCode | null): void {
    results.startRun(tests.value);
    for (const each of tests.value) results.recordRow(each, createRow(getCode(each)), jobKey.value);
    results.endRun();
  }
  const listStates = () => results.entries.value.map(getEntryState);
  return { tests, jobKey, results, runAll, listStates, sessionStorage };
}

test("a row is current only for its own input, expected output and job key", () => {
  const original = ["a", "b", "c"].map((id) => createTest(id));
  const { tests, jobKey, results, runAll, listStates } = openList(original);
  runAll(() => "AC");
  tests.value = [
    createTest("a", { input: "x" }),
    createTest("b", { expected: "2" }),
    createTest("c"),
  ];
  assert.deepEqual(listStates(), ["unknown", "unknown", "passed"]);
  assert.deepEqual(
    results.entries.value.map(({ row }) => !!row),
    [false, true, true],
  );
  tests.value = original;
  jobKey.value = "other";
  assert.equal(results.counts.value.passed, 0);
  jobKey.value = "key";
  assert.equal(results.counts.value.passed, 3);
});

test("a blank test is not counted, and an uncompared or unloaded one does not pass", () => {
  const { results, runAll } = openList([
    createTest("blank", { input: " \n", expected: null }),
    createTest("uncompared", { expected: null }),
    createTest("unloaded", { loadError: "too large" }),
  ]);
  runAll(({ expected }) => (expected === null ? null : "AC"));
  const { total, passed, uncompared, unjudged } = results.counts.value;
  assert.deepEqual([total, passed, uncompared, unjudged], [2, 0, 1, 1]);
});

test("the verdict is early only once every test is judged and the first failure is confirmed", () => {
  const [first, second] = [createTest("a"), createTest("b")];
  const { results } = openList([first, second]);
  results.startRun([first, second]);
  const flags = [];
  for (const [each, isConfirmed] of [
    [first, false],
    [second, false],
    [first, true],
  ] as const) {
    results.recordRow(each, createRow("WA", isConfirmed), "key");
    mock.timers.tick(1000);
    flags.push(results.hasEarlyVerdict.value);
  }
  assert.deepEqual(flags, [false, false, true]);
});

test("a reload while the later failures are being confirmed restores the rows", () => {
  const tests = [createTest("a"), createTest("b")];
  const { results, sessionStorage } = openList(tests);
  results.startRun(tests);
  for (const each of tests) results.recordRow(each, createRow("WA", each.id === "a"), "key");
  mock.timers.tick(1000);
  const entries = openList(tests, sessionStorage).results.entries.value;
  assert.deepEqual(
    entries.map(({ row }) => row?.isConfirmed),
    [true, false],
  );
});

test("stored results are bounded, and keep the failures first", () => {
  const tests = Array.from({ length: 5000 }, (_, index) => createTest(`${index}`));
  tests.push(createTest("huge", { input: "1".repeat(16 * 2 ** 20) }));
  const { runAll, sessionStorage } = openList(tests);
  runAll(({ id }) => (id === "4999" || id === "huge" ? "WA" : "AC"));
  const stored = sessionStorage.getItem("puzzlepad:2:/stress:results") ?? "";
  assert.ok(stored.length <= MAX_STORED_RESULT_CHARS);
  const states = openList(tests, sessionStorage).listStates();
  assert.deepEqual([states[0], ...states.slice(-3)], ["passed", "unknown", "failed", "unknown"]);
});

test("a job key follows programs, settings, limits and the library, and nothing else", () => {
  const files = { "sol.py": "a", "brute.py": "b" };
  const options = { solution: "sol.py", unreadable: {}, generator_arguments: {}, tolerance: 0 };
  function computeKey(fields: object, changes: Partial<JobDescription> = {}, revision = "") {
    const flags = { ignore_case: false, has_checks: true };
    const problem = { kind: "package" as const, files, ...options, ...flags, ...fields };
    const settings = { standard: null, checks: true };
    const description = { problem, settings, timeLimit: 5, onDiagnostics() {}, ...changes };
    return computeJobKey(description, revision);
  }
  const equivalent = { files: { "gen.py": "", "brute.py": "b", "sol.py": "a" } };
  assert.equal(computeKey({ ...equivalent, omitted_sizes: { "1.in": 1 } }), computeKey({}));
  const keys = [
    computeKey({}),
    computeKey({ files: { ...files, "sol.py": "c" } }),
    computeKey({ files: { ...files, "brute.py": "c" } }),
    computeKey({ tolerance: 1e-6 }),
    computeKey({}, { timeLimit: 4 }),
    computeKey({}, { memoryLimit: 256 }),
    computeKey({}, { settings: { standard: "c++17", checks: true } }),
    computeKey({}, {}, "revision"),
  ];
  assert.equal(new Set(keys).size, keys.length);
});

test("a job's languages ignore the case of a suffix, and empty files", () => {
  const problem = { kind: "package", files: { "SOL.CPP": "a", "gen.py": "" } };
  const languages = { python: { suffixes: [".py"] }, cpp: { suffixes: [".cc", ".cpp"] } };
  assert.deepEqual(listLanguages({ problem } as unknown as JobDescription, languages), ["cpp"]);
});

test("two tabs keep each other's tests, in order, and an oversized input is not stored", () => {
  const local = new FakeStorage();
  const openSource = () => new PuzzleTestSource(new PuzzleTab(local).store, [], (kind) => kind);
  const listStoredInputs = () => openSource().tests.value.map(({ input }) => input);
  const [first, second] = [openSource(), openSource()];
  const id = first.addTest({ input: "a", expected: null });
  second.addTest({ input: "a", expected: null });
  second.addTest({ input: "", expected: null });
  first.editTest(id, { input: "b" });
  const restoreTest = second.removeTest(id);
  assert.deepEqual(listStoredInputs(), ["a", ""]);
  restoreTest();
  first.editTest(id, { input: "1".repeat(2_000_001) });
  assert.equal(first.tests.value[0]?.input.length, 2_000_001);
  assert.deepEqual(listStoredInputs(), ["b", "a", ""]);
});

test("an edited counterexample keeps its id and position, and is never evicted", () => {
  const local = new FakeStorage();
  const { store } = new PuzzleTab(local);
  const source = new PuzzleTestSource(store, [], (kind) => kind);
  for (const text of ["a", "b"]) store.drafts.addDraft("failures", text);
  const ids = source.tests.value.map(({ id }) => id);
  for (const input of ["x", "xy"]) source.editTest(ids[0] as string, { input });
  assert.deepEqual(
    source.tests.value.map(({ id, kind, input }) => [id, kind, input]),
    [
      [ids[0], "own", "xy"],
      [ids[1], "counterexample", "b"],
    ],
  );
  for (let count = 0; count < 30; count++) store.drafts.addDraft("failures", String(count));
  const reopened = new PuzzleTestSource(new PuzzleTab(local).store, [], (kind) => kind);
  assert.equal(reopened.tests.value[0]?.input, "xy");
});

/** The stress page's list of tests is a view of the problem's files and counterexamples. */
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { addFailure } from "../../../site/pages/stress/state/failures";
import { ProblemInspector } from "../../../site/pages/stress/state/inspection";
import { ProblemTests } from "../../../site/pages/stress/state/problem-tests";
import type { StressStore } from "../../../site/pages/stress/state/store";
import { StressTab } from "./stress-tab";

function createTests(store: StressStore): ProblemTests {
  return new ProblemTests(
    store,
    new ProblemInspector(store),
    (kind, number) => `${kind} ${number}`,
  );
}

async function listRows(source: ProblemTests) {
  while (source.pendingListing) await source.pendingListing;
  return source.tests.value.map(({ id, kind, input, expected }) => [id, kind, input, expected]);
}

function recordFailure(store: StressStore, input: string): void {
  const failures = addFailure(store.page, input, store.setup, store.names);
  store.updatePage({ failures }, { isFromJob: true });
}

test("the example's samples are listed before the backend replies", async () => {
  const source = createTests((await StressTab.openTab()).store);
  assert.equal(source.pendingListing, undefined);
  assert.deepEqual(
    source.tests.value.map(({ expected }) => expected),
    ["12\n", "16\n"],
  );
});

test("a test's files are edited, removed and restored together, under their own names", async () => {
  const tab = await StressTab.openTab();
  const source = createTests(tab.store);
  const files = { "sol.py": "s", "input/in2.txt": "b", "output/ans2.txt": "B", "tests/01": "a" };
  await tab.dropFiles({ ...files, "tests/02": "\0" });
  await tab.dropFiles({ "orphan.out": "x" });
  await listRows(source);
  source.editTest("tests/01", { expected: "A" });
  source.editTest("input/in2.txt", { input: "bb" });
  const expectedFiles = { ...files, "input/in2.txt": "bb", "tests/01.a": "A", "orphan.out": "x" };
  assert.deepEqual([tab.files, source.unlistedPaths.value], [expectedFiles, ["orphan.out"]]);
  assert.match(source.tests.value[2].loadError, /not UTF-8/);

  const expectedRows = await listRows(source);
  const restorers = source.tests.value.map(({ id }) => source.removeTest(id));
  assert.deepEqual(
    [Object.keys(tab.files), tab.store.page.unreadableFiles],
    [["sol.py", "orphan.out"], {}],
  );
  for (const restoreTest of restorers) restoreTest();
  assert.deepEqual([tab.files, await listRows(source)], [expectedFiles, expectedRows]);

  const restoreTest = source.removeTest("tests/01");
  tab.store.openBlankProblem();
  restoreTest();
  assert.deepEqual([tab.files, await listRows(source)], [{}, []]);
});

test("a counterexample outlives edits of tests, and becomes a test in place", async () => {
  const tab = await StressTab.openTab();
  await tab.dropFiles({ "sol.py": "s", "gen.py": "g", "1.in": "sample" });
  const source = createTests(tab.store);
  for (const input of ["a\n", "b\n", "sample\n", "c\n", "a\n"]) recordFailure(tab.store, input);
  await listRows(source);
  source.editTest("1.in", { input: "longer sample" });
  source.editTest("my1.in", { input: "aa\n" });
  assert.equal(source.addTest({ input: "b\n", expected: "B\n" }), "my2.in");
  await tab.reloadPage();
  assert.deepEqual(await listRows(createTests(tab.store)), [
    ["1.in", "sample", "longer sample", null],
    ["my1.in", "own", "aa\n", null],
    ["my2.in", "own", "b\n", "B\n"],
    ["my3.in", "counterexample", "c\n", null],
  ]);
});

test("after any sequence of changes, the list has each remaining input once", async () => {
  const actions = ["add", "fail", "edit", "remove", "restore"] as const;
  const steps = fc.array(fc.tuple(fc.constantFrom(...actions), fc.nat(9)), {
    maxLength: 15,
    size: "max",
  });
  const property = fc.asyncProperty(steps, async (steps) => {
    const { store } = await StressTab.openTab();
    await store.addProblem({ files: { "sol.py": "s", "gen.py": "g" } });
    const source = createTests(store);
    const expectedInputs = new Set<string>();
    const removals: [input: string, restoreTest: () => void][] = [];
    for (const [stepIndex, [action, index]] of steps.entries()) {
      const input = `${stepIndex}\n`;
      const target = source.tests.value[index % source.tests.value.length];
      if (action === "add") source.addTest({ input, expected: null });
      else if (action === "fail") recordFailure(store, input);
      else if (action === "restore") {
        const [removedInput, restoreTest] = removals.pop() ?? [];
        restoreTest?.();
        if (removedInput) expectedInputs.add(removedInput);
      } else if (target) {
        expectedInputs.delete(target.input);
        if (action === "edit") source.editTest(target.id, { input });
        else removals.push([target.input, source.removeTest(target.id)]);
      }
      if (action === "add" || action === "fail" || (action === "edit" && target))
        expectedInputs.add(input);
      const rows = source.tests.value;
      assert.deepEqual(rows.map((row) => row.input).sort(), [...expectedInputs].sort());
      assert.equal(new Set(rows.map(({ id }) => id)).size, rows.length);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

/**
 * The stress page loses no data across reloads, between tabs, on full storage or in a migration.
 */
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { switchLanguage } from "../../../site/pages/stress/state/editing";
import { listValidFailures } from "../../../site/pages/stress/state/failures";
import { type ProblemSetup, selectSetup } from "../../../site/pages/stress/state/problem";
// Written by the store of commit 9407bab. `fullSessionStorage` is of a tab with no room left.
import released from "../../fixtures/released-stress-storage.json";
import { FakeStorage } from "./fake-browser";
import { BrowserProfile, createStressLink, StressTab } from "./stress-tab";

const LARGE_TEST = "1\n".repeat(1_200_000);

test("the example follows the page's language, and is stored once it changes", async () => {
  const tab = await StressTab.openTab();
  tab.store.updatePage({ input: { text: "found", origin: "page" } }, { isFromJob: true });
  await tab.switchLanguage();
  assert.deepEqual([tab.store.page.name, tab.store.page.input.text], ["Korean", "found"]);
  assert.deepEqual(await tab.listProblemNames(), []);
  tab.store.writeFile("sol.py", "mine", "edit");
  await tab.switchLanguage();
  assert.deepEqual(await tab.listProblemNames(), ["Korean"]);
  assert.equal((await StressTab.openTab(tab.profile)).files["sol.py"], "mine");
});

test("a reload before the write commits preserves the last edit and large tests", async () => {
  const tab = await StressTab.openTab();
  await tab.dropFiles({ "sol.py": "a", "1.in": LARGE_TEST });
  await tab.reloadPage();
  await tab.dropFiles({ "2.in": `2${LARGE_TEST}` });
  await tab.reloadPage();
  tab.store.writeFile("sol.py", "ab", "edit");
  await tab.reloadPage();
  const expected = { "sol.py": "ab", "1.in": LARGE_TEST, "2.in": `2${LARGE_TEST}` };
  assert.deepEqual(tab.files, expected);
  assert.deepEqual(await tab.listProblemNames(), ["Untitled"]);
  assert.deepEqual((await StressTab.openTab(tab.profile)).files, expected);
});

test("closing a tab before the write commits preserves the last edit", async () => {
  const first = await StressTab.openTab();
  await first.dropFiles({ "sol.py": "a", "1.in": LARGE_TEST });
  first.store.writeFile("sol.py", "ab", "edit");
  first.closeTab();
  const second = await StressTab.openTab(first.profile);
  assert.deepEqual(second.files, { "sol.py": "ab", "1.in": LARGE_TEST });
  assert.deepEqual(await second.listProblemNames(), ["Untitled"]);
  assert.deepEqual(
    Object.keys(first.local).filter((key) => key.includes("journal")),
    [],
  );
});

test("a result and its staleness survive a reload", async () => {
  const tab = await StressTab.openTab();
  await tab.dropFiles({ "sol.py": "a", "gen.py": "g", "1.in": LARGE_TEST });
  const result = { kind: "hunt", input: null, finished: true, judged: null, passed: 1 } as const;
  for (const edit of [
    () => tab.pasteText("sol.py", "b"),
    () => tab.pasteText("brute.py", "new"),
    () => tab.store.setGeneratorArguments("gen.py", "{1..5}"),
    () => tab.store.updatePage({ timeLimit: 2 }),
    () => tab.store.updatePage({ memoryLimit: 64 }),
  ]) {
    tab.store.updatePage({
      jobResult: { ...result, summary: [], setup: tab.store.setup, diagnostics: {} },
    });
    await tab.reloadPage();
    assert.deepEqual([tab.store.page.jobResult?.passed, tab.store.isStale], [1, false]);
    await edit();
    await tab.reloadPage();
    assert(tab.store.isStale);
  }
  assert.deepEqual(tab.store.page.generatorArguments, { "gen.py": "{1..5}" });
});

test("conflicting edits fork a problem, and a read-only tab does not", async () => {
  const first = await StressTab.openTab();
  await first.dropFiles({ "P/sol.py": "a", "P/1.in": LARGE_TEST });
  const [second, viewer] = [
    await StressTab.openTab(first.profile),
    await StressTab.openTab(first.profile),
  ];
  await first.pasteText("sol.py", "first");
  await viewer.reloadPage();
  assert.deepEqual(viewer.files, { "sol.py": "a", "1.in": LARGE_TEST });
  assert.deepEqual(await viewer.listProblemNames(), ["P"]);
  await second.pasteText("sol.py", "second");
  assert.deepEqual(second.store.notice.value, { kind: "forked", name: "P (2)" });
  await second.pasteText("sol.py", "second again");
  await first.reloadPage();
  assert.equal(first.files["sol.py"], "first");
  assert.deepEqual(await first.listProblemNames(), ["P", "P (2)"]);
  const { files } = await StressTab.openTab(first.profile);
  assert.deepEqual(files, { "sol.py": "second again", "1.in": LARGE_TEST });
});

test("Delete in a stale tab preserves another tab's newer version", async () => {
  const first = await StressTab.openTab();
  await first.store.addProblem({ name: "P", files: { "sol.py": "old" } });
  await (await StressTab.openTab(first.profile)).pasteText("sol.py", "new");
  await first.store.deleteProblem();
  assert.equal((await StressTab.openTab(first.profile)).files["sol.py"], "new");
});

test("problems are never evicted, and a deleted problem can be restored", async () => {
  const tab = await StressTab.openTab();
  for (let n = 0; n < 60; n++) await tab.store.addProblem({ files: { "sol.py": `${n}` } });
  await tab.store.deleteProblem();
  const news = tab.store.notice.value;
  assert(news?.kind === "deleted");
  await tab.reloadPage();
  assert.deepEqual([(await tab.listProblemNames()).length, tab.files], [59, { "sol.py": "58" }]);
  await tab.store.addProblem(news.problem);
  assert.deepEqual([(await tab.listProblemNames()).length, tab.files], [60, { "sol.py": "59" }]);
});

test("a failed write is reported, and retried once space is freed", async () => {
  const tab = await StressTab.openTab();
  await tab.store.addProblem({ name: "Old", files: { "sol.py": "12345" } });
  tab.profile.isFull = true;
  await tab.dropFiles({ "sol.py": "a", "1.in": LARGE_TEST });
  await tab.switchLanguage();
  await tab.store.saveState();
  assert(tab.store.hasUnstoredData.value);
  const [added, old] = tab.store.repository.summaries.value;
  assert.deepEqual([added.charCount, old.charCount], [LARGE_TEST.length + 1, 5]);
  tab.profile.isFull = false;
  await tab.store.deleteProblem(old.id);
  assert(!tab.store.hasUnstoredData.value);
  assert.deepEqual((await StressTab.openTab(tab.profile)).files, {
    "sol.py": "a",
    "1.in": LARGE_TEST,
  });
});

test("a test that could not be stored is marked unreadable after a reload", async () => {
  const tab = await StressTab.openTab(new BrowserProfile(null));
  await tab.dropFiles({ "sol.py": "a", "1.in": LARGE_TEST });
  await tab.reloadPage();
  const { files, unreadableFiles: unreadable } = tab.store.page;
  assert.deepEqual([files, unreadable], [{ "sol.py": "a" }, { "1.in": "not_stored" }]);
});

test("version 2 storage is migrated completely, and only once", async () => {
  const profile = new BrowserProfile(new FakeStorage(undefined, released.saved.localStorage));
  const session = new FakeStorage(undefined, released.saved.sessionStorage);
  const [tab, other] = await Promise.all([
    StressTab.openTab(profile, { session }),
    StressTab.openTab(profile),
  ]);
  const { page } = tab.store;
  assert.deepEqual(page.files, { "main.py": "print('main')\n", "gen.cpp": "int main() {}\n" });
  assert.deepEqual(
    [
      page.solutionPath,
      page.inactiveFiles,
      page.openPath,
      page.timeLimit,
      page.jobResult?.passed,
      tab.store.isStale,
    ],
    ["main.py", { "gen.py": "print(3)\n" }, "gen.cpp", 2, 12, false],
  );
  await tab.store.saveState();
  assert.equal((await StressTab.openTab(profile)).store.page.timeLimit, 2);
  await tab.pasteText("main.py", "edited");
  await tab.reloadPage();
  assert.deepEqual(await tab.listProblemNames(), ["Paint", "Theirs", "Trees"]);
  assert.deepEqual(
    Object.keys(profile.local).filter((key) => key.includes("shelf")),
    [],
  );

  const paint = other.store.repository.summaries.value.find(({ name }) => name === "Paint");
  await other.store.openStoredProblem(paint.id);
  const expectedSetup: ProblemSetup = {
    files: {
      "sol.cpp": '#include "testlib.h"\n// 풀이\n',
      "gen.py": "print(1)\n",
      "brute.py": "print(2)\n",
      "1.in": "1\n",
      "1.out": "2\n",
    },
    ...{
      solutionPath: "sol.cpp",
      generatorArguments: {},
      unreadableFiles: { "big.in": "not_stored" },
    },
    ...{ tolerance: 0.001, ignoreCase: true, standard: "c++17", checks: false },
    ...{ timeLimit: 5, memoryLimit: null },
  };
  assert.deepEqual(selectSetup(other.store.problem.value), expectedSetup);
  assert.equal(tab.testlib, "// testlib\n");
  assert.deepEqual(other.store.page.input, { text: "7\n", origin: "fresh", name: "seven.txt" });
  assert.deepEqual(
    listValidFailures(other.store.page, other.store.names).map(({ input }) => input),
    ["3 1"],
  );
  await other.followLink(released.link);
  assert.equal(other.store.page.solutionPath, "main.cpp");
});

test("version 2 problems remain in localStorage while the database rejects them", async () => {
  const profile = new BrowserProfile(new FakeStorage(undefined, released.saved.localStorage));
  profile.isFull = true;
  const tab = await StressTab.openTab(profile);
  assert.equal(tab.store.page.name, "Trees");
  assert.deepEqual({ ...profile.local }, released.saved.localStorage);
  await tab.pasteText("main.py", "edited");
  profile.isFull = false;
  await tab.reloadPage();
  assert.equal(tab.files["main.py"], "edited");
  assert.equal(tab.testlib, "// testlib\n");
});

test("a version 2 problem that is only in the session is migrated", async () => {
  const session = new FakeStorage(undefined, released.fullSessionStorage);
  const tab = await StressTab.openTab(new BrowserProfile(), { session });
  const { store, files } = await StressTab.openTab(tab.profile);
  assert.deepEqual(files, { "sol.py": "print('refused')\n" });
  assert.equal(store.services.library.headers["testlib.h"], "// refused\n");
});

test("after any sequence of actions, every text is still reachable", async () => {
  const link = await createStressLink({ files: { "sol.py": "theirs" } });
  const actions: Record<string, (tab: StressTab, createText: () => string) => unknown> = {
    pasteText: ({ store }, createText) =>
      store.writeFile(store.page.solutionPath, createText(), "fresh"),
    dropOneFile: (tab, createText) =>
      tab.dropFiles({ "main.cpp": createText() }, { file: tab.store.page.solutionPath }),
    dropTwoFiles: (tab, createText) =>
      tab.dropFiles({ "sol.py": createText(), "gen.py": createText() }),
    removeGenerator: (tab) => tab.store.removeFiles(["gen.py"]),
    switchToCpp: ({ store }) =>
      store.page.solutionPath.endsWith(".py") &&
      switchLanguage(store, store.page.solutionPath, "cpp"),
    openBlankProblem: (tab) => tab.store.openBlankProblem(),
    openOldestProblem: ({ store }) =>
      store.openStoredProblem(store.repository.summaries.value.at(-1)?.id ?? ""),
    followLink: (tab) => tab.followLink(link),
    goBack: (tab) => tab.traverseHistory(-1),
    saveState: (tab) => tab.store.saveState(),
    reloadPage: (tab) => tab.reloadPage(),
    switchLocale: (tab) => tab.switchLanguage(),
    exhaustQuota(tab) {
      tab.local?.exhaustQuota();
      tab.profile.isFull = true;
    },
  };
  const steps = fc.array(
    fc.tuple(fc.constantFrom(0, 1), fc.constantFrom(...Object.keys(actions))),
    {
      maxLength: 20,
      size: "max",
    },
  );
  const property = fc.asyncProperty(fc.boolean(), steps, async (isDenied, steps) => {
    const profile = new BrowserProfile(isDenied ? null : undefined);
    const tabs = [await StressTab.openTab(profile), await StressTab.openTab(profile)];
    const written: string[] = [];
    const createText = () => written[written.push(`text ${written.length + 10}`) - 1];
    for (const [tabIndex, actionName] of steps) {
      // With storage denied, the state exists only in the current history entry.
      if (isDenied && (actionName === "followLink" || actionName === "goBack")) continue;
      await actions[actionName](tabs[tabIndex], createText);
      const reachable = (await Promise.all(tabs.map((tab) => tab.listReachableTexts()))).flat();
      assert.deepEqual(
        written.filter((each) => !reachable.includes(each)),
        [],
      );
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

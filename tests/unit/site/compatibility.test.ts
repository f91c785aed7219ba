/**
 * What released versions stored and shared still opens, and the stored keys do not change.
 *
 * The stores, job controller and Python backend of commit 9407bab wrote released-sessions.json
 * under Node, with a stub for the sandbox. Never edit that file.
 */
import assert from "node:assert/strict";
import { test } from "node:test";
import { getOpenGame, redoMove, undoMove } from "../../../site/pages/puzzle/state/games";
import { getBuildKey, getReplayedOutput, getSettings } from "../../../site/pages/puzzle/state/page";
import { listValidFailures } from "../../../site/pages/stress/state/failures";
import { decodeLink } from "../../../site/platform/links";
import releasedLinks from "../../fixtures/released_links.json";
import released from "../../fixtures/released-sessions.json";
import { FakeStorage, PUZZLE_SITE, PuzzleTab } from "./fake-browser";
import { BrowserProfile, StressTab } from "./stress-tab";

type StorageDump = Record<"localStorage" | "sessionStorage", object>;

const PUZZLE_SESSION_KEY = "puzzlepad:2:/pad/quartets:own";
const STRESS_SESSION_KEY = "puzzlepad:2:/pad/stress:own";
const STRESS_SETTINGS = { tolerance: 0.001, ignoreCase: true, standard: "c++17", checks: false };
const STRESS_FILES = {
  "sol.py": "print('yes')\n",
  "brute.py": "print('no')\n",
  "gen.py": "print('5')\n",
  "1.in": "7\n",
};

function createStorage(items: object): FakeStorage {
  return new FakeStorage(undefined, items);
}

function restorePuzzleTab(dump: StorageDump): PuzzleTab {
  return new PuzzleTab(createStorage(dump.localStorage), createStorage(dump.sessionStorage));
}

function restoreStressTab(dump: StorageDump): Promise<StressTab> {
  const session = createStorage(dump.sessionStorage);
  return StressTab.openTab(new BrowserProfile(createStorage(dump.localStorage)), { session });
}

function readStoredPage(storage: object, key: string) {
  return JSON.parse(storage[key].replace('"flooded"', '"output_limit_exceeded"')).page;
}

test("a released session restores a run, and migrates the outcome `flooded`", () => {
  const tab = restorePuzzleTab(released.run);
  const { page } = tab.store;
  assert.equal(page.jobResult?.judged?.run.outcome, "output_limit_exceeded");
  assert.equal(page.jobResult?.judged?.verdict.title.ko, "출력 초과");
  assert.equal(page.jobResult?.buildKey, getBuildKey(page));
  assert.deepEqual([page.tab, page.timeLimit, page.huntSeconds], ["code", 7, 3]);
  tab.store.switchLanguage("cpp");
  assert.equal(tab.getText("code"), "// 풀이\n");
});

test("a released session restores a stress test's counterexample and its replay", () => {
  const { page } = restorePuzzleTab(released.hunt).store;
  assert.deepEqual([page.jobResult?.kind, page.jobResult?.input], ["hunt", page.input.text]);
  assert.equal(getReplayedOutput(page), "yes\n");
  assert.deepEqual(page.position, { options: { faceUp: true }, step: 1 });
});

test("a puzzle's session is written back with the released keys and values", () => {
  for (const dump of [released.run, released.hunt]) {
    const tab = restorePuzzleTab(dump);
    tab.store.saveState();
    // A stored `wheels` was always empty, and the released reader defaults to that.
    const { wheels, ...releasedPage } = readStoredPage(dump.sessionStorage, PUZZLE_SESSION_KEY);
    assert.deepEqual(wheels, []);
    assert.deepEqual(readStoredPage(tab.session, PUZZLE_SESSION_KEY), {
      ...releasedPage,
      stars: {},
    });
  }
});

test("released drafts open in a new tab", () => {
  const tab = new PuzzleTab(createStorage(released.run.localStorage));
  assert.deepEqual([tab.getText("input"), tab.getText("output")], ["1\n1 Q 3\n", "no 1"]);
  assert.deepEqual(tab.listDraftTexts("code"), ["while True: print('yes')\n", "// 풀이\n"]);
  const { drafts } = new PuzzleTab(createStorage(released.hunt.localStorage)).store;
  assert.deepEqual(
    drafts.listDrafts("failures").map(({ text }) => text),
    [readStoredPage(released.hunt.sessionStorage, PUZZLE_SESSION_KEY).input.text],
  );
});

test("released games and stars open from either the session or localStorage", () => {
  for (const omitted of [{ localStorage: {} }, { sessionStorage: {} }]) {
    const { store } = restorePuzzleTab({ ...released.games, ...omitted });
    assert.deepEqual(store.page.stars, { first: "par", second: "won" });
    assert.deepEqual(store.page.games.second.moves, ["d"]);
    store.updatePage({ level: "first" });
    const game = getOpenGame(store.page, PUZZLE_SITE.levels);
    assert.deepEqual([game.seed, game.moves, redoMove(game).moves], [9, ["b"], ["b", "c"]]);
    assert.deepEqual(undoMove(undoMove(game)).moves, ["a"]);
  }
});

test("a released session restores an open link, and the code that the link replaced", async () => {
  const { localStorage, sessionStorage, fragment, historyState } = released.link;
  const tab = new PuzzleTab(createStorage(localStorage), createStorage(sessionStorage));
  await tab.followLink(fragment, historyState);
  const { page } = tab.store;
  assert.deepEqual([page.position.step, getReplayedOutput(page)], [2, "their output"]);
  assert.deepEqual([page.code.text, page.code.replacedContent?.text], ["// theirs\n", "mine = 1"]);
  assert.equal(getSettings(page, "code").standard, "c++17");
});

test("every released link decodes", async () => {
  for (const { address, values } of releasedLinks) {
    const [, puzzle, fragment] = /([\w-]+)\/(#.*)/.exec(address);
    const payload = await decodeLink(fragment, { ...PUZZLE_SITE, puzzle });
    if (values) assert.equal(payload.input, values.input);
  }
});

test("a released stress session restores its result, which is not stale", async () => {
  const { store: runStore } = await restoreStressTab(released.stressRun);
  assert.equal(runStore.page.jobResult?.judged?.run.outcome, "output_limit_exceeded");
  const tab = await restoreStressTab(released.stressHunt);
  await tab.reloadPage();
  const { page, names } = tab.store;
  assert.deepEqual([runStore.isStale, tab.store.isStale], [false, false]);
  assert.deepEqual([page.files, page.jobResult?.judged?.expected], [STRESS_FILES, "no\n"]);
  assert.deepEqual(
    listValidFailures(page, names).map(({ input }) => input),
    ["7\n"],
  );
  assert.deepEqual(await tab.listProblemNames(), ["나무 2"]);
});

test("a stress session is written with the keys of version 3", async () => {
  const tab = await restoreStressTab(released.stressHunt);
  await tab.store.saveState();
  const old = readStoredPage(released.stressHunt.sessionStorage, STRESS_SESSION_KEY);
  const { source, ...stored } = readStoredPage(tab.session, STRESS_SESSION_KEY);
  const setup = {
    solution: "sol.py",
    generatorArguments: {},
    unreadable: {},
    ...STRESS_SETTINGS,
    timeLimit: 5,
    memoryLimit: null,
  };
  assert.deepEqual(Object.keys(source), ["id", "revision", "fromLink"]);
  assert.deepEqual(stored, {
    ...{ version: 3, origin: "own", open: null, picture: null, huntSeconds: 3 },
    snapshot: {
      settings: {
        ...setup,
        ...{ name: "나무 2", inputOrigin: "fresh", inputName: null, isExample: true },
        ...{ parked: {}, failures: [{ ...old.failures[0], number: 1 }] },
        inference: { statement: null, limits: null, hasSeveralAnswers: false, files: {} },
      },
      ...{ texts: { ...STRESS_FILES, "": "7\n" }, storedKeys: [], lostKeys: [] },
    },
    test: { ...old.test, about: { ...setup, files: {} }, addedPaths: [] },
  });
});

test("a released problem zip opens with its name, files, input and settings", async () => {
  const tab = await StressTab.openTab();
  await tab.dropFiles({ "problem.zip": Buffer.from(released.zipBase64, "base64") });
  const { page } = tab.store;
  assert.deepEqual([page.name, page.files, page.input.text], ["나무 2", STRESS_FILES, "7\n"]);
  assert.deepEqual(
    [page.tolerance, page.ignoreCase, page.standard, page.checks],
    Object.values(STRESS_SETTINGS),
  );
});

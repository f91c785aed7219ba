/** The state of a puzzle's page: stale results, Undo, link payloads and the session. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { signal } from "@preact/signals";
import { getCurrentResult } from "../../../site/backend/results";
import { InputRewriter } from "../../../site/pages/puzzle/state/input-rewriter";
import {
  createSolveChanges,
  getReplayedOutput,
  isReplayStale,
} from "../../../site/pages/puzzle/state/page";
import {
  createLinkChanges,
  createPuzzlePayload,
  getShareWarning,
} from "../../../site/pages/puzzle/state/sharing";
import { AsyncComputed } from "../../../site/platform/async-computed";
import { createPuzzleLink, FakeStorage, PUZZLE_SITE, PuzzleTab } from "./fake-browser";

const POSITION = { options: { start: 2 }, step: 3 };

function createCheckedTab(): PuzzleTab {
  const tab = new PuzzleTab(new FakeStorage());
  tab.pasteText("input", "in");
  tab.pasteText("output", "out");
  tab.store.updatePage({
    checkedTexts: { input: "in", output: "out" },
    ...createSolveChanges("in", "checked"),
  });
  tab.store.updatePage({ tab: "check", position: POSITION });
  return tab;
}

function createTabWithResult(kind = "run"): PuzzleTab {
  const tab = new PuzzleTab(new FakeStorage());
  tab.pasteText("input", "in");
  tab.pasteText("code", "code");
  const judged = { run: { outcome: "finished", stdout: "printed" } };
  const result = { kind, code: "code", input: "in", finished: true, judged, summary: [] };
  tab.store.updatePage({ jobResult: result, ...createSolveChanges("in", "test") });
  tab.store.updatePage({ tab: "code", position: POSITION });
  return tab;
}

test("editing a checked output ends its replay and resets the step", () => {
  const tab = createCheckedTab();
  assert.equal(getReplayedOutput(tab.store.page), "out");
  tab.typeText("output", "!");
  assert.equal(getReplayedOutput(tab.store.page), null);
  assert.deepEqual(tab.store.page.position, { options: {} });
});

test("a run's replay becomes stale when the code changes, and ends with the next job", () => {
  const tab = createTabWithResult();
  assert.ok(!isReplayStale(tab.store.page));
  tab.typeText("code", "!");
  assert.ok(isReplayStale(tab.store.page));
  assert.equal(getShareWarning(tab.store.page, { output: true, code: true }), "earlier_code");
  tab.store.updatePage({ jobResult: { kind: "hunt", code: "code!", input: null, judged: null } });
  assert.equal(getReplayedOutput(tab.store.page), null);
  assert.equal(
    createPuzzlePayload(tab.store.page, PUZZLE_SITE, { output: true, code: false }).output,
    undefined,
  );
});

test("changing the input clears a run's result, but not a stress test's", () => {
  for (const kind of ["run", "hunt"]) {
    const tab = createTabWithResult(kind);
    tab.typeText("input", "!");
    assert.equal(getCurrentResult(tab.store.page)?.kind, kind === "hunt" ? "hunt" : undefined);
  }
});

test("a link reproduces the sender's figure, or there is a warning", () => {
  const solverTab = createCheckedTab();
  solverTab.store.updatePage({ ...createSolveChanges("in"), position: POSITION });
  for (const { store } of [createCheckedTab(), createTabWithResult(), solverTab]) {
    for (const [output, code] of [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ]) {
      const extras = { output: !!output, code: !!code };
      const reader = new PuzzleTab(new FakeStorage()).store;
      reader.updatePage(
        createLinkChanges(createPuzzlePayload(store.page, PUZZLE_SITE, extras), reader.page, []),
      );
      assert.deepEqual(reader.page.position, POSITION);
      const isSame = getReplayedOutput(reader.page) === getReplayedOutput(store.page);
      assert.equal(getShareWarning(store.page, extras), isSame ? null : "no_output");
      if (output && code) assert.equal(reader.page.tab, store.page.tab);
    }
  }
});

test("an input that is typed while a link is being decoded takes precedence", async () => {
  const tab = new PuzzleTab(
    new FakeStorage(),
    undefined,
    await createPuzzleLink({ input: "theirs", code: "c" }),
  );
  tab.pasteText("input", "mine");
  await tab.store.ready;
  assert.deepEqual([tab.getText("input"), tab.getText("code")], ["mine", "c"]);
});

test("a reload preserves the step in a link, and following the link again resets it", async () => {
  const link = await createPuzzleLink({ input: "theirs", step: 2 });
  const tab = new PuzzleTab(new FakeStorage());
  await tab.followLink(link);
  tab.store.updatePage({ tab: "check", position: POSITION });
  await tab.reloadPage();
  assert.deepEqual([tab.store.page.tab, tab.store.page.position.step], ["check", 3]);
  await tab.traverseHistory(-1);
  await tab.followLink(link);
  assert.deepEqual([tab.store.page.tab, tab.store.page.position.step], ["solve", 2]);
});

test("Undo and Redo revert each change of the input, and update the solved input", () => {
  const { store } = new PuzzleTab(new FakeStorage());
  const getInputState = () => [store.page.input.text, store.page.solvedInput];
  store.solveInput({ text: "a", origin: "fresh" });
  store.updatePage({ input: { text: "ab", origin: "edit" } });
  store.updatePage({ input: { text: "abc", origin: "edit" } }, { isContinuation: true });
  store.solveInput({ text: "example", origin: "page" });
  store.applyUndo("input");
  assert.deepEqual(getInputState(), ["abc", "example"]);
  store.applyUndo("input");
  assert.deepEqual(getInputState(), ["a", "a"]);
  store.applyUndo("input", "redo");
  store.applyUndo("input", "redo");
  assert.deepEqual(getInputState(), ["example", "example"]);
});

test("input rewrites run in sequence, and typing cancels them", async () => {
  const tab = new PuzzleTab(new FakeStorage());
  const rewriter = new InputRewriter(tab.store);
  const appendText = (end: string) => rewriter.rewriteInput("edit", async (text) => text + end);
  tab.pasteText("input", "0");
  await Promise.all([appendText("1"), appendText("2")]);
  assert.equal(tab.getText("input"), "012");
  const late = Promise.all([appendText("3"), appendText("4")]);
  tab.typeText("input", "!");
  await late;
  assert.equal(tab.getText("input"), "012!");
});

test("AsyncComputed discards the result for superseded arguments", async () => {
  const n = signal(1);
  const resolvers: (() => void)[] = [];
  const computation = new AsyncComputed(
    () => ({ n: n.value }),
    ({ n }) => new Promise((resolve) => resolvers.push(() => resolve(n))),
  );
  n.value = 2;
  assert.ok(computation.isPending);
  for (const resolveResult of resolvers.toReversed()) await resolveResult();
  assert.deepEqual(
    [computation.current?.result, computation.isPending, resolvers.length],
    [2, false, 2],
  );
});

test("a language switch transfers oversized texts, which a reload omits", async () => {
  const tab = new PuzzleTab(new FakeStorage());
  tab.pasteText("output", "A".repeat(2_000_001));
  await tab.switchLanguage();
  assert.equal(tab.getText("output").length, 2_000_001);
  await tab.reloadPage();
  assert.equal(tab.getText("output"), "");
});

test("an invalid field of the session gets its default, and the texts are restored", () => {
  const boxes = { input: { text: "in" }, output: { text: "out" }, code: { text: "code" } };
  const json = JSON.stringify({ page: { ...boxes, tab: 7, test: {}, games: 1, timeLimit: null } });
  const session = new FakeStorage(undefined, { "puzzlepad:2:/pad/quartets:own": json });
  const { page } = new PuzzleTab(new FakeStorage(), session).store;
  assert.deepEqual(
    [page.code.text, page.solvedInput, page.tab, page.jobResult, page.games, page.timeLimit],
    ["code", "in", "solve", null, {}, 5],
  );
});

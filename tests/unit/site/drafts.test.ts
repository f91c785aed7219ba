import assert from "node:assert/strict";
import { test } from "node:test";
import { createExcerpts } from "../../../site/platform/storage/draft-labels";
import { createPuzzleLink, FakeStorage, PuzzleTab } from "./fake-browser";

const USER_INPUT = "2\n1 A 2 1A no\n2 Q 1\n";
const VERSION_1_PREFIX = "puzzlepad:1:/pad/quartets";

test("typing and small deletions update one draft, even across a reload", async () => {
  const tab = new PuzzleTab(new FakeStorage());
  tab.pasteText("input", USER_INPUT);
  tab.typeText("input", "abc");
  await tab.reloadPage();
  tab.pressBackspace("input", 2);
  assert.deepEqual(tab.listDraftTexts("input"), [`${USER_INPUT}a`]);
});

test("clearing a box by Backspace leaves one draft with the complete text", () => {
  const tab = new PuzzleTab(new FakeStorage());
  tab.pasteText("input", USER_INPUT);
  tab.pressBackspace("input", USER_INPUT.length);
  assert.deepEqual(tab.listDraftTexts("input"), [USER_INPUT]);
  tab.typeText("input", "next");
  assert.deepEqual(tab.listDraftTexts("input"), ["next", USER_INPUT]);
});

test("a large text evicts no draft, even if it exceeds the quota", () => {
  const tab = new PuzzleTab(new FakeStorage(500_000));
  const texts = [USER_INPUT, "a".repeat(420_000), "b".repeat(420_000), "small"];
  for (const text of texts) {
    tab.pasteText("input", text);
    tab.store.saveState();
  }
  assert.deepEqual(tab.listDraftTexts("input"), texts.toReversed());
  assert.deepEqual(new PuzzleTab(tab.local).listDraftTexts("input"), [
    texts[3],
    texts[1],
    USER_INPUT,
  ]);
  assert.ok(tab.store.hasUnstoredData.value);

  tab.store.drafts.removeDraft(tab.store.drafts.listDrafts("input")[2]);
  tab.store.saveState();
  assert.ok(!tab.store.hasUnstoredData.value);
  assert.deepEqual(new PuzzleTab(tab.local).listDraftTexts("input"), [
    texts[3],
    texts[2],
    USER_INPUT,
  ]);
});

test("the oldest draft is evicted after 50, and link drafts never evict the user's", async () => {
  const tab = new PuzzleTab(new FakeStorage());
  for (let n = 0; n <= 50; n++) tab.pasteText("code", `mine ${n}`);
  for (let n = 0; n < 8; n++)
    await tab.store.openLink(await createPuzzleLink({ input: "", code: `${n}` }));
  const drafts = tab.store.drafts.listDrafts("code");
  const listTexts = (fromLink: boolean) =>
    drafts.filter((draft) => !!draft.fromLink === fromLink).map(({ text }) => text);
  assert.deepEqual(listTexts(true), ["7", "6", "5", "4", "3"]);
  assert.deepEqual(
    listTexts(false),
    Array.from({ length: 50 }, (_, n) => `mine ${50 - n}`),
  );
  tab.store.handlePageHide();
  assert.equal(new PuzzleTab(tab.local).getText("code"), "mine 50");
});

for (const freeSpace of ["enough", "no"]) {
  test(`version 1 drafts are migrated in order with ${freeSpace} free space`, async () => {
    const lists = ["input", "output", "code", "failures"].map((kind) => [
      `${VERSION_1_PREFIX}:${kind}`,
      JSON.stringify([`new ${kind} 🎲`, `old ${kind}`].map((text) => ({ text, savedAt: 5 }))),
    ]);
    const local = new FakeStorage(undefined, Object.fromEntries(lists));
    if (freeSpace === "no") local.exhaustQuota();
    const session = new FakeStorage(undefined, { [`${VERSION_1_PREFIX}:input`]: '"on show"' });
    const tab = new PuzzleTab(local, session);
    assert.deepEqual([tab.getText("input"), tab.getText("code")], ["on show", "new code 🎲"]);
    await tab.reloadPage();
    assert.equal(tab.getText("input"), "on show");
    for (const kind of ["output", "code", "failures"]) {
      assert.deepEqual(new PuzzleTab(local).listDraftTexts(kind), [
        `new ${kind} 🎲`,
        `old ${kind}`,
      ]);
    }
  });
}

test("invalid items in storage are ignored", () => {
  const invalidItems = {
    "puzzlepad:2:/pad/quartets:input:1": "{",
    [`${VERSION_1_PREFIX}:code`]: "7",
  };
  const session = new FakeStorage(undefined, { "puzzlepad:2:/pad/quartets:own": '{"page":7}' });
  const tab = new PuzzleTab(new FakeStorage(undefined, invalidItems), session);
  assert.deepEqual([tab.listDraftTexts("input"), tab.getText("code")], [[], "the starter\n"]);
});

test("excerpts are unique, and show where a draft differs from the others", () => {
  const commonPrefix = "import sys\n\ndef main():\n    n = int(input())\n";
  const texts = [
    `${commonPrefix}    print(n + 1)\n`,
    `${commonPrefix}    print(n - 1)\n`,
    "3\n1 2\n",
  ];
  assert.deepEqual(createExcerpts(texts), ["…print(n + 1)", "…print(n - 1)", "3 / 1 2"]);
  assert.deepEqual(createExcerpts([texts[0]], [commonPrefix]), ["…print(n + 1)"]);
  assert.deepEqual(createExcerpts(["a b", "a  b"]), ["a b", "a b (2)"]);
});

/** Opening a link must not change the user's settings and drafts. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { getSettings } from "../../../site/pages/puzzle/state/page";
import { createSettingsAccess } from "../../../site/pages/puzzle/state/settings";
import { createLinkChanges } from "../../../site/pages/puzzle/state/sharing";
import { createPuzzleLink, FakeStorage, PUZZLE_SITE, PuzzleTab } from "./fake-browser";

const OWN_SETTINGS = { rule: "contest", standard: "c++17", checks: false };
const DEFAULT_SETTINGS = { rule: null, standard: null, checks: true };
const CPP_LINK = { input: "theirs", code: "their C++", language: "cpp" };

function openCppTab(): PuzzleTab {
  const tab = new PuzzleTab(new FakeStorage());
  tab.store.switchLanguage("cpp");
  tab.pasteText("code", "my C++");
  tab.typeText("code", "!");
  tab.store.updatePage(OWN_SETTINGS);
  return tab;
}

test("a link without code does not change the settings of the user's code", async () => {
  const tab = openCppTab();
  await tab.followLink(await createPuzzleLink({ input: "theirs", output: "their output" }));
  assert.deepEqual(getSettings(tab.store.page, "code"), OWN_SETTINGS);
  assert.equal(getSettings(tab.store.page, "output").rule, null);
  tab.pasteText("output", "mine");
  assert.equal(getSettings(tab.store.page, "output").rule, "contest");
});

test("a link's settings survive edits and reloads, until its code is replaced", async () => {
  const exitActions = [
    (tab: PuzzleTab) => tab.pasteText("code", "new"),
    (tab: PuzzleTab) => tab.store.switchLanguage("python"),
    (tab: PuzzleTab) => tab.setText("code", "my C++!", "draft"),
  ];
  for (const leaveCode of exitActions) {
    const tab = openCppTab();
    await tab.followLink(await createPuzzleLink(CPP_LINK));
    tab.typeText("code", "?");
    await tab.reloadPage();
    assert.deepEqual(getSettings(tab.store.page, "code"), DEFAULT_SETTINGS);
    leaveCode(tab);
    assert.deepEqual(getSettings(tab.store.page, "code"), OWN_SETTINGS);
  }
});

test("Back and Undo restore the user's text without the link's settings", async () => {
  const tab = openCppTab();
  tab.typeText("output", "mine");
  await tab.followLink(await createPuzzleLink(CPP_LINK));
  await tab.traverseHistory(-1);
  assert.deepEqual(getSettings(tab.store.page, "code"), OWN_SETTINGS);
  await tab.store.openLink(await createPuzzleLink({ input: "theirs", output: "their output" }));
  tab.store.applyUndo("output");
  assert.deepEqual(
    [tab.getText("output"), getSettings(tab.store.page, "output")],
    ["mine", OWN_SETTINGS],
  );
});

test("changing a setting overrides the link's value, and the link stays in the URL", async () => {
  const tab = openCppTab();
  await tab.followLink(await createPuzzleLink(CPP_LINK));
  const access = createSettingsAccess(tab.store, "code");
  access.updatePage({ standard: "c++17" });
  assert.deepEqual(access.page, { ...DEFAULT_SETTINGS, standard: "c++17" });
  assert.match(tab.url, /#v1\./);
});

test("the rule of a link with only an input applies until that input is replaced", () => {
  const tab = new PuzzleTab(new FakeStorage());
  tab.store.updatePage(
    createLinkChanges(
      { puzzle: PUZZLE_SITE.puzzle, input: "theirs", rule: "contest" },
      tab.store.page,
      [],
    ),
  );
  tab.pasteText("output", "mine");
  assert.equal(getSettings(tab.store.page, "output").rule, "contest");
  tab.pasteText("input", "mine");
  assert.equal(getSettings(tab.store.page, "output").rule, null);
});

test("choosing C++ opens the user's draft, not the code of an earlier link", async () => {
  const tab = openCppTab();
  tab.store.switchLanguage("python");
  await tab.followLink(await createPuzzleLink(CPP_LINK));
  tab.store.switchLanguage("python");
  tab.store.switchLanguage("cpp");
  assert.equal(tab.getText("code"), "my C++!");
  assert.ok(tab.listDraftTexts("code").includes("their C++"));
});

test("a link that is pasted into a box is not stored as a draft", async () => {
  const tab = new PuzzleTab(new FakeStorage());
  for (const box of ["input", "output", "code"] as const) {
    tab.pasteText(box, "mine");
    tab.pasteText(
      box,
      `https://example.org/pad/quartets/${await createPuzzleLink({ input: "theirs" })}\n`,
    );
    tab.store.handlePageHide();
    assert.deepEqual(tab.listDraftTexts(box), ["mine"]);
    assert.equal(new PuzzleTab(tab.local).getText(box), "mine");
  }
});

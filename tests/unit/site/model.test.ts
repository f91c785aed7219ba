/**
 * Runs random sequences of typing, links, tabs and reloads against a model that records each text.
 */
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { BOXES, type Box } from "../../../site/platform/content";
import { createPuzzleLink, FakeStorage, PuzzleTab } from "./fake-browser";

const BOX_ACTIONS = [
  "typeText",
  "pasteText",
  "pasteSimilarText",
  "clearBox",
  "pickExample",
  "pickDraft",
] as const;
const TAB_ACTIONS = [
  "followLink",
  "followDamagedLink",
  "goBack",
  "goForward",
  "reloadPage",
  "switchLocale",
  "switchCodeLanguage",
] as const;
const MULTI_TAB_ACTIONS = ["openTab", "openLinkInNewTab", "duplicateTab", "closeTab"] as const;

/** Every text that the model writes is unique, so it can be searched for afterwards. */
class UserModel {
  readonly tabs: PuzzleTab[];
  /** The texts that must remain in the drafts, by box. */
  readonly written = { input: [], output: [], code: [] } as Record<Box, string[]>;
  #serial = 0;

  constructor(readonly local: FakeStorage | null) {
    this.tabs = [new PuzzleTab(local)];
  }

  async performAction(name: string, tab: PuzzleTab, box: Box, choice: number): Promise<void> {
    const token = `<${++this.#serial}>`;
    const recordText = () => this.written[box].push(tab.getText(box));
    const before = tab.store.page;
    const createLink = () =>
      createPuzzleLink({
        input: `their input ${token}`,
        ...(choice % 2 && { code: `their code ${token}`, language: choice % 3 ? "python" : "cpp" }),
        ...(choice % 3 && { output: `their output ${token}` }),
      });
    const actions = {
      typeText: () => [tab.typeText(box, `typed ${token}\n`), recordText()],
      pasteText: () => [tab.pasteText(box, `pasted ${token}\n`), recordText()],
      pasteSimilarText: () => [tab.pasteText(box, `${token}${tab.getText(box)}`), recordText()],
      clearBox: () => tab.pressBackspace(box, tab.getText(box).length),
      pickExample: () => tab.setText(box, `example ${token}`, "page"),
      pickDraft: () => tab.setText(box, tab.listDraftTexts(box).at(choice % 3) ?? "", "draft"),
      followLink: async () => tab.followLink(await createLink()),
      followDamagedLink: () => tab.followLink(`#v1.${choice}`),
      goBack: () => tab.traverseHistory(-1),
      goForward: () => tab.traverseHistory(1),
      reloadPage: () => tab.reloadPage(),
      switchLocale: () => tab.switchLanguage(),
      switchCodeLanguage: () => tab.store.switchLanguage(choice % 2 ? "cpp" : "python"),
      openTab: () => this.tabs.push(new PuzzleTab(this.local)),
      openLinkInNewTab: async () => {
        this.tabs.push(new PuzzleTab(this.local, undefined, await createLink()));
        await this.tabs.at(-1)?.store.ready;
      },
      duplicateTab: () => this.tabs.push(tab.duplicateTab()),
      closeTab: () => {
        tab.store.handlePageHide();
        this.tabs.splice(this.tabs.indexOf(tab), 1);
        if (!this.tabs.length) this.tabs.push(new PuzzleTab(this.local));
      },
    };
    await actions[name]();
    if (name !== "reloadPage" && name !== "switchLocale") return;
    // A reload decodes a damaged link again, which empties the input box.
    if (tab.store.inputError) return;
    for (const each of BOXES) assert.equal(tab.getText(each), before[each].text);
  }

  /** Typing only appends here, so each written text must be a prefix of a draft. */
  assertNoTextLost(reader: PuzzleTab): void {
    for (const box of BOXES) {
      const drafts = reader.listDraftTexts(box);
      for (const text of this.written[box]) {
        assert.ok(
          drafts.some((draft) => draft.startsWith(text)),
          `${JSON.stringify(text)} is not among ${JSON.stringify(drafts)}`,
        );
      }
    }
  }
}

function generateSteps(...names: string[]) {
  const step = fc.tuple(fc.constantFrom(...names), fc.nat(9), fc.constantFrom(...BOXES), fc.nat(9));
  return fc.array(step, { minLength: 5, maxLength: 40, size: "max" });
}

test("after any sequence of actions in any tabs, a new tab lists every text", async () => {
  const property = fc.asyncProperty(
    generateSteps(...BOX_ACTIONS, ...TAB_ACTIONS, ...MULTI_TAB_ACTIONS),
    async (steps) => {
      const model = new UserModel(new FakeStorage());
      for (const [name, tabChoice, box, choice] of steps) {
        const tab = model.tabs[tabChoice % model.tabs.length];
        await model.performAction(name, tab, box, choice);
        // Moving to another tab hides this one.
        if (choice < 5 && model.tabs.includes(tab)) tab.store.handlePageHide();
      }
      for (const tab of model.tabs) tab.store.handlePageHide();
      model.assertNoTextLost(new PuzzleTab(model.local));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

for (const [fault, storage] of Object.entries({
  denied: () => null,
  full: () => new FakeStorage(0),
})) {
  test(`with storage ${fault}, an open tab retains every text`, async () => {
    const property = fc.asyncProperty(
      generateSteps(...BOX_ACTIONS, ...TAB_ACTIONS),
      async (steps) => {
        const model = new UserModel(storage());
        const [tab] = model.tabs;
        for (const [name, tabChoice, box, choice] of steps) {
          await model.performAction(name, tab, box, choice);
          if (tabChoice < 5) tab.store.saveState();
        }
        tab.store.saveState();
        model.assertNoTextLost(tab);
        assert.ok(tab.store.hasUnstoredData.value || !Object.values(model.written).flat().length);
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 100 });
  });
}

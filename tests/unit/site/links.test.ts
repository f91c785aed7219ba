/** Which links a puzzle's page rejects, and how an open link interacts with the user's state. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { createPuzzlePayload } from "../../../site/pages/puzzle/state/sharing";
import { decodeLink, findLinkFragment } from "../../../site/platform/links";
import { createPuzzleLink, FakeStorage, PUZZLE_SITE, PuzzleTab } from "./fake-browser";

/** Encodes any JSON value, without the limits that `encodeLink` applies. */
function encodeUnchecked(value: unknown): string {
  return `#v1.${deflateSync(JSON.stringify(value)).toString("base64url")}`;
}

function createFragment(fields: object): string {
  return encodeUnchecked({
    puzzle: PUZZLE_SITE.puzzle,
    input: "2\n1 A 2 1A no\n2 Q 1\n",
    ...fields,
  });
}

test("an invalid link reports its reason, and leaves the input empty", async () => {
  const valid = createFragment({});
  const altered = valid.slice(0, 20) + (valid[20] === "A" ? "B" : "A") + valid.slice(21);
  const invalidFields = [
    ...[{ input: 7 }, { input: undefined }, { puzzle: null }, { output: null }, { code: [] }],
    ...[{ options: [1] }, { options: null }, { options: { nested: {} } }, { tab: "other" }],
    ...[{ step: 1.5 }, { seed: "1" }, { moves: "a" }, { moves: [1] }, { level: 1 }],
    ...[{ rule: "other" }, { rule: null }, { language: null }, { standard: "c++98" }],
  ];
  const fragmentsByReason = {
    damaged: [
      ...[valid.slice(0, -1), valid.slice(0, -6), valid.slice(0, 30), "#v1.", "#v", altered],
      ...[
        `${valid.slice(0, -1)})`,
        `${valid.slice(0, -2)}__`,
        `${valid.slice(0, 30)}.${valid.slice(30)}`,
      ],
      ...[valid.replace("v1", "x1"), valid.replace("v1", "v0")],
      ...[null, 7, []].map(encodeUnchecked),
      ...invalidFields.map(createFragment),
    ],
    newer: [valid.replace("v1", "v2")],
    other: [createFragment({ puzzle: "epic-win", rule: "contest" })],
    too_large: [
      createFragment({ output: " ".repeat(PUZZLE_SITE.limits.linkBytes) }),
      createFragment({ input: " ".repeat(PUZZLE_SITE.limits.inputChars + 1) }),
    ],
  };
  for (const [reason, fragments] of Object.entries(fragmentsByReason)) {
    for (const fragment of fragments) {
      const { store } = new PuzzleTab(new FakeStorage(), undefined, fragment);
      await store.ready;
      assert.equal(store.inputError?.message, reason, fragment.slice(0, 100));
      assert.deepEqual([store.page.input.text, store.page.solvedInput], ["", null]);
    }
  }
});

test("punctuation that chat or Markdown adds to a link is ignored", async () => {
  const suffixes = [
    ..."._-),;:!?]>*'\"`…。",
    ").",
    "__",
    "_.",
    "%29",
    "%2E",
    "%22%3E",
    ")을",
    "'s",
  ];
  const lastCharacters = new Set<string>();
  for (let seed = 0; seed < 1000; seed++) {
    const fragment = createFragment({ seed, level: "x".repeat(seed) });
    // One link for each last character, since a payload can itself end in `_` or `-`.
    if (lastCharacters.has(fragment.slice(-1))) continue;
    lastCharacters.add(fragment.slice(-1));
    const variants = suffixes.map((suffix) => fragment + suffix);
    variants.push(fragment.replaceAll("_", "\\_"), fragment.replaceAll("_", "%5C_"));
    for (const variant of variants) {
      assert.equal((await decodeLink(variant, PUZZLE_SITE)).seed, seed, variant);
    }
  }
  assert.ok(lastCharacters.has("_") && lastCharacters.has("-"));
});

test("a pasted link is found inside brackets, quotes or Markdown, but not in other text", async () => {
  const url = `https://example.org/quartets/${createFragment({ seed: 7 })}`;
  for (const text of [`${url}.\n`, `<${url}>`, `("${url}")`, `[My game](${url})`, `**${url}**`]) {
    assert.equal((await decodeLink(findLinkFragment(text) ?? "", PUZZLE_SITE)).seed, 7, text);
  }
  for (const text of [`# ${url}`, `// ${url}`, `${url}\n1 Q 1`]) {
    assert.equal(findLinkFragment(text), undefined, text);
  }
});

test("unknown fields and options of any primitive type are accepted", async () => {
  const options = { text: "a", number: -7.5, flag: true, empty: null };
  const payload = await decodeLink(createFragment({ options, future: {}, checks: 0 }), PUZZLE_SITE);
  assert.deepEqual(payload.options, options);
});

test("a link round-trips Unicode, the step and the options", async () => {
  const fields = { input: "예제 입력 🎲\n", options: { start: 2 }, step: 1 };
  const tab = new PuzzleTab(new FakeStorage());
  await tab.followLink(await createPuzzleLink(fields));
  const payload = createPuzzlePayload(tab.store.page, PUZZLE_SITE, { output: false, code: false });
  assert.deepEqual(payload, { puzzle: PUZZLE_SITE.puzzle, ...fields });
});

test("of two links that are being decoded, only the later one opens", async () => {
  const tab = new PuzzleTab(new FakeStorage());
  const fragments = [createFragment({ output: "first" }), createFragment({ input: "second" })];
  await Promise.all(fragments.map((fragment) => tab.store.openLink(fragment)));
  assert.deepEqual([tab.getText("input"), tab.getText("output")], ["second", ""]);
});

test("a link replaces no draft, and its edited texts survive a reload", async () => {
  const tab = new PuzzleTab(new FakeStorage());
  tab.pasteText("input", "mine");
  await tab.followLink(
    await createPuzzleLink({ input: "theirs", output: "yes", code: "sent = 1" }),
  );
  tab.store.handlePageHide();
  assert.equal(new PuzzleTab(tab.local).getText("input"), "mine");
  for (const box of ["input", "output", "code"] as const) {
    const original = tab.getText(box);
    tab.typeText(box, "7");
    await tab.reloadPage();
    assert.equal(tab.getText(box), `${original}7`);
    assert.ok(tab.listDraftTexts(box).includes(original));
  }
  assert.ok(tab.listDraftTexts("input").includes("mine"));
});

test("a link's code is still marked as shared after a new input or a language switch", async () => {
  for (const performAction of [
    (tab: PuzzleTab) => tab.setText("input", "counterexample", "page"),
    (tab: PuzzleTab) => tab.switchLanguage(),
  ]) {
    const tab = new PuzzleTab(new FakeStorage());
    await tab.followLink(await createPuzzleLink({ input: "theirs", code: "sent = 1" }));
    await performAction(tab);
    await tab.reloadPage();
    assert.deepEqual([tab.getText("code"), tab.store.page.code.origin], ["sent = 1", "link"]);
  }
});

/** Per-language code and drafts, and detection of code in another language. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { detectOtherLanguage } from "../../../site/execution/languages/detect";
import { getSettings } from "../../../site/pages/puzzle/state/page";
import { createLinkChanges, createPuzzlePayload } from "../../../site/pages/puzzle/state/sharing";
import { createPuzzleLink, FakeStorage, PUZZLE_SITE, PuzzleTab } from "./fake-browser";

const listDraftTexts = (tab: PuzzleTab, kind: string) =>
  tab.store.drafts.listDrafts(kind).map(({ text }) => text);

test("each language has its own code and drafts, and a new tab opens on the latest", () => {
  const tab = new PuzzleTab(new FakeStorage());
  tab.pasteText("code", "python");
  tab.store.switchLanguage("cpp");
  assert.equal(tab.getText("code"), "the C++ starter\n");
  tab.store.drafts.stageDraft({ ...tab.store.drafts.listDrafts("code")[0], savedAt: 1 });
  tab.pasteText("code", "c");
  tab.typeText("code", "++");
  tab.store.handlePageHide();
  assert.deepEqual(new PuzzleTab(tab.local).store.page.code, {
    text: "c++",
    origin: "draft",
    language: "cpp",
  });
  tab.store.switchLanguage("python");
  assert.equal(tab.getText("code"), "python");
  assert.deepEqual(
    [listDraftTexts(tab, "code"), listDraftTexts(tab, "cpp")],
    [["python"], ["c++"]],
  );
});

test("moving code to another language restores the previous language's code", () => {
  const tab = new PuzzleTab(new FakeStorage());
  tab.pasteText("code", "python");
  tab.pasteText("code", "c++");
  tab.store.reassignCodeLanguage("cpp");
  assert.deepEqual(
    [listDraftTexts(tab, "code"), listDraftTexts(tab, "cpp")],
    [["python"], ["c++"]],
  );
  tab.store.switchLanguage("python");
  assert.equal(tab.getText("code"), "python");
});

test("a link includes the language and its settings, and defaults to Python", async () => {
  const [sender, reader] = [new PuzzleTab(new FakeStorage()), new PuzzleTab(new FakeStorage())];
  sender.store.switchLanguage("cpp");
  sender.store.updatePage({ standard: "c++17", checks: false });
  const shared = createPuzzlePayload(sender.store.page, PUZZLE_SITE, { output: false, code: true });
  reader.store.updatePage(createLinkChanges(shared, reader.store.page, []));
  const { standard, checks } = getSettings(reader.store.page, "code");
  assert.deepEqual([reader.store.page.code.language, standard, checks], ["cpp", "c++17", false]);

  await sender.followLink(await createPuzzleLink({ input: "", code: "old" }));
  assert.equal(sender.store.page.code.language, "python");
  await sender.followLink(await createPuzzleLink({ input: "", code: "", language: "constructor" }));
  assert.equal(sender.store.inputError.reason, "damaged");
});

test("another language is detected only in unambiguous code", () => {
  const programs = {
    cpp: ["#include <bits/stdc++.h>\nmain(){}", "#include<iostream>", "using namespace std;"],
    c: ['#include <stdio.h>\nint main() { puts(""); }'],
    python: ["import sys\n#include <vector>", "n, m = map(int, input().split())", "print(1)"],
    java: ["import java.util.*;", "class A {\n  public static void main(String[] a) {} }"],
    rust: ["use std::io::*;\nfn main() {}"],
  };
  for (const [language, texts] of Object.entries(programs)) {
    for (const text of texts) {
      assert.equal(
        detectOtherLanguage(text, "python"),
        language === "python" ? null : language,
        text,
      );
    }
  }
  assert.equal(detectOtherLanguage(programs.c[0], "cpp"), null);
  assert.equal(detectOtherLanguage(programs.cpp[0], "c"), "cpp");
  assert.equal(detectOtherLanguage("print(1)", "cpp"), "python");
  for (const ambiguousText of ["", "x = 1", "// import sys"])
    assert.equal(detectOtherLanguage(ambiguousText, "c"), null);
});

test("comments, strings and golfing do not mislead the detector", () => {
  const programs: [language: string, text: string][] = [
    ["python", "#include <bits/stdc++.h>\n#define int long long\nn = int(input())"],
    ["python", '"""\nint main() {\n  return 0;\n}\n"""\nprint(1);\nimport sys'],
    ["python", "input();print(sum(a//2 for a in map(int,input().split())))"],
    ["python", "(lambda s:[print(c) for c in s])(input())"],
    ["python", "print('''public static void main(String[] a) {\n}''')"],
    ["cpp", "/*\ndef solve():\n    print(1)\nimport sys\n*/\n#include <cstdio>\nint main() {}"],
    ["cpp", "#import<iostream>\nmain(){int a;std::cin>>a;}"],
    ["cpp", "#include <stdio.h>\nbool seen[9];\nint main() {}"],
    ["cpp", "#include <stdio.h>\nstruct P { int x; };\nP points[9];\nint main() {}"],
    ["c", 'main(a,b){scanf("%d%d",&a,&b);printf("%d",a+b);}'],
    ["c", "#include <stdbool.h>\nbool seen[9]; // std::vector\nint main() {}"],
    ["java", "class Solution {\n  public int solve(int[] a) { return 0; }\n}"],
  ];
  for (const [language, text] of programs) {
    for (const selected of ["python", "cpp", "c"]) {
      const expected = language === "c" && selected === "cpp" ? "cpp" : language;
      assert.equal(detectOtherLanguage(text, selected) ?? selected, expected, text);
    }
  }
});

test("C++ that is pasted below a Python starter is not run as Python", () => {
  const starter = "import sys\n\ndef main():\n    n = int(input())\n";
  const pasted = "#include <iostream>\nint main() {\n  int n;\n  std::cin >> n;\n}\n";
  assert.equal(detectOtherLanguage(starter + pasted, "python"), "cpp");
});

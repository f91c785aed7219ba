/**
 * The stress page assigns roles to files, and its links and downloads contain the whole problem.
 */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { formatCommand } from "../../../site/pages/stress/state/command";
import { createProblemZip } from "../../../site/pages/stress/state/directory";
import { type DropTarget, switchLanguage } from "../../../site/pages/stress/state/editing";
import { removeExampleLeftovers, restoreLeftovers } from "../../../site/pages/stress/state/example";
import { createProblemPayload } from "../../../site/pages/stress/state/exporting";
import { addFailure, listValidFailures } from "../../../site/pages/stress/state/failures";
import type { FileTexts } from "../../../site/pages/stress/state/file-names";
import { inspectProblem } from "../../../site/pages/stress/state/inspection";
import { createProblem } from "../../../site/pages/stress/state/problem";
import { createStressLink, EXAMPLE_FILES, StressTab } from "./stress-tab";

const createZip = (files: FileTexts) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

const getPayload = ({ store }: StressTab) => createProblemPayload(store);

function getNotes({ store }: StressTab): string {
  assert(store.notice.value?.kind === "files");
  return store.notice.value.notes.join(" ");
}

test("a directory creates a problem with its original paths, and reports skipped files", async () => {
  const tab = await StressTab.openTab();
  const importedFiles = {
    "paint.cpp": "p",
    "correct_b.cpp": "b",
    "Gen.py": "g",
    "sample/1.in": "1",
  };
  const others = {
    "correct_a.java": "a",
    "notes.md": "",
    "secret/1.ans": "2",
    "secret/2.in": "\0",
    ".git/sol.py": "x",
    "files/testlib.h": "lib",
  };
  const entries = Object.entries({ ...importedFiles, ...others });
  await tab.dropFiles(Object.fromEntries(entries.map(([path, text]) => [`1000/${path}`, text])));
  const { name, solutionPath: solution } = tab.store.page;
  assert.deepEqual([name, solution, tab.files], ["1000", "paint.cpp", importedFiles]);
  assert.match(getNotes(tab), /correct_a\.java: its lang.*secret\/1\.ans: no test.*notes\.md/);

  const later = await StressTab.openTab(tab.profile);
  const { skipped, missing } = await inspectProblem(later.store);
  assert.deepEqual([skipped, missing], [[], ["Skipped secret/2.in: it is not UTF-8 text."]]);
  await later.dropFiles({ "2.in": "fixed" });
  assert.deepEqual([later.files["secret/2.in"], later.store.page.unreadableFiles], ["fixed", {}]);
  assert.deepEqual([later.files["files/testlib.h"], later.testlib], [undefined, "lib"]);
});

test("with several solutions nothing opens until one is chosen", async () => {
  const tab = await StressTab.openTab();
  const files = { "a/a.cpp": "a", "a/1.in": "1", "b/b.cpp": "b", "b/1.in": "2" };
  await tab.dropFiles({ "round.zip": createZip(files) });
  const question = tab.store.prompt.value;
  assert(question?.kind === "solution");
  assert.deepEqual([question.choices, tab.files], [["a/a.cpp", "b/b.cpp"], EXAMPLE_FILES]);
  await question.submitChoice("b/b.cpp");
  assert.deepEqual([tab.store.page.name, tab.files], ["round", { "b/b.cpp": "b", "b/1.in": "2" }]);
});

test("paths from a zip or a link cannot escape the download's directory", async () => {
  const tab = await StressTab.openTab();
  const unsafe = { "../1.in": "1", "/2.in": "2", "a/../../3.in": "3", "..\\4.in": "4" };
  const listDownload = async () => Object.keys(unzipSync(createProblemZip(await getPayload(tab))));
  await tab.dropFiles({ "p.zip": createZip({ ...unsafe, "p\\sol.py": "s" }) });
  assert.match(getNotes(tab), /\.\.\/1\.in.*leads outside/);
  assert.deepEqual(await listDownload(), ["p/sol.py", "p/puzzlepad.json"]);
  await tab.followLink(
    await createStressLink({ name: "../q", files: { ...unsafe, "sol.py": "s" } }),
  );
  assert.deepEqual(await listDownload(), ["q/sol.py", "q/puzzlepad.json"]);
});

test("a problem over a limit is rejected, and the open problem is unchanged", async () => {
  const tab = await StressTab.openTab();
  await tab.dropFiles(Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [`${n}.in`, "1"])));
  assert.match(tab.store.error.value?.message ?? "", /5,001/);
  await tab.dropFiles({ "cut.zip": createZip({ "sol.py": "s" }).slice(0, 40) });
  assert(tab.store.notice.value?.kind === "files");
  assert.deepEqual(tab.store.notice.value.skipped, [{ name: "cut.zip", cause: "read_failed" }]);
  assert.deepEqual(tab.files, EXAMPLE_FILES);
});

test("a dropped program replaces the solution only if its name or target implies that role", async () => {
  const files = { "paint.py": "solution", "gen.py": "generator" };
  // The dropped name, the tab that is open, the drop's target, and the path that it gets.
  const cases: [string, string | null, DropTarget, string | "ask"][] = [
    ["paint.py", null, null, "paint.py"],
    ["paint.py", "gen.py", null, "paint.py"],
    ["main.cpp", null, null, "main.cpp"],
    ["1234.cpp", "gen.py", { file: "paint.py" }, "1234.cpp"],
    ["acowdemia.cpp", null, { file: "paint.py" }, "acowdemia.cpp"],
    ["gen_big.py", null, { file: "paint.py" }, "gen_big.py"],
    ["Naive.c", null, null, "Naive.c"],
    ["main.cpp", "brute.py", { file: "brute.py" }, "brute.cpp"],
    ["paint.py", "brute.py", { file: "brute.py" }, "brute.py"],
    ["friend.cpp", "brute.py", null, "brute.cpp"],
    ["main.cpp", "brute.py", null, "ask"],
    ["paint.py", "brute.py", null, "ask"],
    ["maker.py", "gen.py", null, "ask"],
    ["maker.py", null, null, "ask"],
    ["maker.py", null, "input", "ask"],
    ["slowdown.py", null, null, "ask"],
  ];
  const tab = await StressTab.openTab();
  for (const [name, open, target, expected] of cases) {
    await tab.store.addProblem({ files, solutionPath: "paint.py" });
    tab.store.updatePage({ openPath: open });
    await tab.dropFiles({ [name]: "dropped\r\n" }, target);
    const path = Object.keys(tab.files).find((each) => tab.files[each] === "dropped\n");
    assert.equal(tab.store.prompt.value ? "ask" : path, expected, `${name}, ${open}`);
    const isSolution = tab.store.page.solutionPath === path;
    assert.equal(Object.values(tab.files).includes("solution"), !isSolution);
  }
  await tab.store.prompt.value?.submitChoice("generator");
  assert.deepEqual(tab.files, { ...files, "gen2.py": "dropped\n" });
});

test("a text goes to the box or the test that it is dropped on", async () => {
  const tab = await StressTab.openTab();
  await tab.store.addProblem({ files: { "tests/1.in": "1" } });
  await tab.dropFiles({ "big.txt": "e" }, "input");
  await tab.dropFiles({ "1.ans": "2" }, { file: "tests/1.in" });
  await tab.dropFiles({ "huge.in": "1".repeat(3_000_001) });
  const { input, files, unreadableFiles: unreadable } = tab.store.page;
  assert.deepEqual(
    [input.text, files, unreadable],
    ["e", { "tests/1.in": "1", "tests/1.ans": "2" }, { "huge.in": "too_large" }],
  );
});

test("a file that is dropped during an import joins the imported problem", async () => {
  const tab = await StressTab.openTab();
  void tab.dropFiles({ "gen.py": "a", "brute.py": "b", "1.in": "c" });
  void tab.dropFiles({ "sol.py": "d" });
  await tab.store.pendingTasks;
  assert.deepEqual(tab.files, { "gen.py": "a", "brute.py": "b", "1.in": "c", "sol.py": "d" });
});

test("a user's own program inherits nothing from the example", async () => {
  const solution = "n = int(input())\nprint(n * 2)\n";
  const generator = "import random\nimport sys\nrandom.seed(int(sys.argv[1]))\nn = 5\nprint(n)\n";
  const typed = `${EXAMPLE_FILES["sol.py"].split("n = int")[0]}${solution}`;
  const cases: [(tab: StressTab) => unknown, FileTexts][] = [
    [(tab) => tab.dropFiles({ "1234.py": solution }), { "1234.py": solution }],
    [(tab) => tab.pasteText("sol.py", solution), { "sol.py": solution }],
    [(tab) => tab.dropFiles({ "gen_a.py": generator }), { "gen_a.py": generator }],
    [(tab) => tab.pasteText("gen.py", generator), { "gen.py": generator }],
    [
      ({ store }) => {
        store.writeFile("sol.py", typed, "edit");
        removeExampleLeftovers(store);
      },
      { "sol.py": typed },
    ],
  ];
  for (const [performAction, expected] of cases) {
    const tab = await StressTab.openTab();
    const failures = addFailure(tab.store.page, "1\n1\n", tab.store.setup, tab.store.names);
    tab.store.updatePage(
      { failures, input: { text: "1\n1\n", origin: "page" } },
      { isFromJob: true },
    );
    await performAction(tab);
    const { page, names, beforeExampleRemoval } = tab.store;
    assert.deepEqual([page.files, page.failures, page.input.text], [expected, [], ""]);
    tab.store.updatePage(restoreLeftovers(page, beforeExampleRemoval.value, names));
    removeExampleLeftovers(tab.store);
    assert.equal(Object.keys(tab.files).length, Object.keys(EXAMPLE_FILES).length);
    assert.equal(tab.files["validator.py"], EXAMPLE_FILES["validator.py"]);
  }
});

test("fixing the example retains its programs, until the solution is replaced", async () => {
  const tab = await StressTab.openTab();
  const fix = "take = skip = 0\nfor c in coins:\n    take, skip = skip + c, max(take, skip)\n";
  const edited = {
    "sol.py": EXAMPLE_FILES["sol.py"].replace(/^odd = .*/ms, fix),
    "gen.py": EXAMPLE_FILES["gen.py"].replace("200", "9"),
  };
  for (const [path, text] of Object.entries(edited)) await tab.pasteText(path, text);
  assert.deepEqual(tab.files, { ...EXAMPLE_FILES, ...edited });
  await tab.switchLanguage();
  await tab.pasteText("sol.py", "print(1)");
  assert.deepEqual(tab.files, { "sol.py": "print(1)", "gen.py": edited["gen.py"] });
});

test("a problem round-trips through a zip and through a link", async () => {
  const [from, to] = [await StressTab.openTab(), await StressTab.openTab()];
  await from.store.addProblem({
    name: "나무 / 2",
    files: { "slowdown.py": "s", "gen.py": "g", "tests/01": "1", "tests/01.a": "2" },
    solutionPath: "slowdown.py",
    generatorArguments: { "gen.py": "-n {2..8}" },
    unreadableFiles: { "tests/02": "too_large" },
    tolerance: 1e-6,
    timeLimit: 1.5,
    memoryLimit: 128,
    standard: "c++17",
    input: { text: "1", origin: "fresh" },
  });
  await to.dropFiles({ "any.zip": createProblemZip(await getPayload(from)) });
  assert.deepEqual(await getPayload(to), await getPayload(from));
  await to.followLink(await createStressLink(await getPayload(from)));
  assert.deepEqual([to.store.page.origin, to.store.setup], ["link", from.store.setup]);
});

test("a link does not change the user's problem, settings or testlib.h", async () => {
  const tab = await StressTab.openTab();
  await tab.pasteText("sol.py", "mine");
  await tab.dropFiles({ "testlib.h": "my lib" });
  tab.store.updatePage({ timeLimit: 2, huntSeconds: 30 });
  const files = { "sol.py": "theirs", "testlib.h": "their lib" };
  const fragment = await createStressLink({ name: "Theirs", files, timeLimit: 600 });
  await tab.followLink(fragment);
  await tab.reloadPage();
  for (const { store } of [
    tab,
    await StressTab.openTab(tab.profile, { session: tab.session, fragment }),
  ]) {
    const { origin, timeLimit, huntSeconds } = store.page;
    assert.deepEqual([origin, store.page.files, timeLimit, huntSeconds], ["link", files, 60, 30]);
    assert.equal(store.services.library.headers["testlib.h"], "my lib");
  }
  const { page } = (await StressTab.openTab(tab.profile)).store;
  assert.deepEqual([page.files["sol.py"], page.timeLimit], ["mine", 2]);
  await tab.traverseHistory(-1);
  assert.equal(tab.files["sol.py"], "mine");
  for (const invalidFields of [
    { files: [] },
    { files: { "sol.py": 1 } },
    { files, tolerance: -1 },
    { files, timeLimit: 0 },
    { files, timeLimit: "2" },
    { files, memoryLimit: -256 },
    { files, solution: "../sol.py" },
    { files, generatorArguments: { "gen.py": 1 } },
    { files, unreadable: { "1.in": "other" } },
  ]) {
    await tab.followLink(await createStressLink(invalidFields));
    assert.equal(tab.store.error.value?.message, "damaged");
    assert.equal(tab.files["sol.py"], "mine");
  }
});

test("a pasted link opens or reports an error, and replaces no text", async () => {
  const tab = await StressTab.openTab();
  await tab.pasteText("sol.py", "mine");
  const link = `https://example.org/pad/stress/${await createStressLink({ files: { "sol.py": "theirs" } })}`;
  tab.store.updatePage({ input: { text: link.slice(0, -4), origin: "fresh" } });
  await tab.store.pendingTasks;
  assert.deepEqual([tab.store.error.value?.message, tab.store.page.input.text], ["damaged", ""]);
  await tab.pasteText("sol.py", link);
  await tab.store.pendingTasks;
  assert.deepEqual(tab.files, { "sol.py": "theirs" });
  assert.deepEqual(new Set(await tab.listReachableTexts()), new Set(["mine", "theirs"]));
});

test("a language switch restores that language's text, and moves pasted code and arguments", async () => {
  const tab = await StressTab.openTab();
  switchLanguage(tab.store, "sol.py", "cpp");
  assert.deepEqual([tab.store.page.solutionPath, tab.files["sol.cpp"]], ["sol.cpp", ""]);
  switchLanguage(tab.store, "sol.cpp", "python");
  assert.deepEqual(tab.files, EXAMPLE_FILES);
  await tab.pasteText("gen.py", "#include <vector>\n");
  tab.store.setGeneratorArguments("gen.py", "{1..3}");
  switchLanguage(tab.store, "gen.py", "cpp");
  assert.deepEqual(tab.files, { "gen.cpp": "#include <vector>\n" });
  assert.deepEqual(tab.store.page.generatorArguments, { "gen.cpp": "{1..3}" });
});

test("a remembered failure is reused if its generator is unchanged or there is a validator", async () => {
  const { names } = (await StressTab.openTab()).store;
  const problem = createProblem({ files: { "gen.py": "g" } });
  const failures = addFailure(problem, "3 1", problem, names);
  const listFailureInputs = (changes: FileTexts, generatorArguments = {}) =>
    listValidFailures(
      { ...problem, files: { ...problem.files, ...changes }, generatorArguments, failures },
      names,
    ).map(({ input }) => input);
  assert.deepEqual(listFailureInputs({ "sol.py": "fixed", "gen2.py": "more" }), ["3 1"]);
  assert.deepEqual(listFailureInputs({ "gen.py": "other" }), []);
  assert.deepEqual(listFailureInputs({}, { "gen.py": "{5..9}" }), []);
  assert.deepEqual(listFailureInputs({ "gen.py": "other", "validator.py": "v" }), ["3 1"]);
});

test("the command quotes each argument for the shell", () => {
  const formatWithSolution = (solutionPath: string) =>
    formatCommand(createProblem({ name: "P", solutionPath, tolerance: 0.1, timeLimit: 2 }), "en");
  assert.equal(formatWithSolution("sol.py"), "puzzlepad stress P/sol.py P");
  for (const text of ["$HOME", "`echo x`", `"a b" 'c'`, "it's", "a\\b!", "a\nb", "* ~ ; #"]) {
    const script = `puzzlepad() { printf '%s\\0' "$@"; }; ${formatWithSolution(`${text}.py`)}`;
    assert.deepEqual(execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\0"), [
      ...["stress", `P/${text}.py`, "P", ""],
    ]);
  }
});

test("a new problem starts in the last language, from the user's template", async () => {
  const tab = await StressTab.openTab();
  tab.store.services.preferences.setTemplate("cpp", "// mine\n");
  switchLanguage(tab.store, "sol.py", "cpp");
  assert.equal(tab.files["sol.cpp"], "// mine\n");
  await tab.followLink(await createStressLink({ files: { "sol.py": "theirs" } }));
  const later = await StressTab.openTab(tab.profile);
  later.store.openBlankProblem();
  await later.reloadPage();
  assert.deepEqual(
    [later.store.page.solutionPath, later.files],
    ["sol.cpp", { "sol.cpp": "// mine\n" }],
  );
  await later.dropFiles({ "1234.py": "print()" });
  assert.deepEqual(later.files, { "1234.py": "print()" });
  later.store.openBlankProblem();
  assert.deepEqual([later.store.page.solutionPath, later.files], ["sol.py", {}]);
});

test("a zip of headers goes to the library, and the open problem is unchanged", async () => {
  const tab = await StressTab.openTab();
  const headers = { "atcoder/dsu": '#include "atcoder/dsu.hpp"\n', "atcoder/dsu.hpp": "// dsu\n" };
  await tab.dropFiles({ "acl.zip": createZip({ ...headers, "expander.py": "print()" }) });
  assert.deepEqual([tab.store.services.library.headers, tab.files], [headers, EXAMPLE_FILES]);
});

test("an invalid puzzlepad.json is reported, and the other files open", async () => {
  const tab = await StressTab.openTab();
  for (const json of [
    "{",
    "null",
    '{"tolerance": -1}',
    '{"memoryLimit": "1 GB"}',
    '{"name": 7}',
    '{"solution": "../a.py"}',
  ]) {
    await tab.dropFiles({ "P/sol.py": "s", "P/puzzlepad.json": json });
    assert(tab.store.notice.value?.kind === "files");
    assert.deepEqual(tab.store.notice.value.skipped, [
      { name: "puzzlepad.json", cause: "read_failed" },
    ]);
    assert.deepEqual(tab.files, { "sol.py": "s" });
  }
});

/** What a statement and the samples do to the stress page's problem, and what they leave alone. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { createProblemPayload } from "../../../site/pages/stress/state/exporting";
import {
  addFailure,
  getInputOrigin,
  listValidFailures,
} from "../../../site/pages/stress/state/failures";
import { createProblem, hasSeveralAnswers } from "../../../site/pages/stress/state/problem";
import { parseSettingsFile } from "../../../site/pages/stress/state/sharing";
import { confirmSpec, rejectInput } from "../../../site/pages/stress/state/spec-edits";
import { SpecInferrer } from "../../../site/pages/stress/state/spec-inferrer";
import { createStressLink, StressTab } from "./stress-tab";

function createStatement(maxCount: number, ...inputs: string[]): string {
  const samples = inputs.map((input) => `Sample Input\n${input}\nSample Output\n1\n`);
  return `Towers\nTime limit: 2 seconds\nMemory limit: 64 MB\n\nInput
The first line contains an integer n (1 <= n <= ${maxCount}).
The second line contains n integers a_1, ..., a_n (1 <= a_i <= 50).\n\n${samples.join("\n")}`;
}

function createInferrer({ store }: StressTab): SpecInferrer {
  return new SpecInferrer(store, "en", "outdated");
}

async function pasteStatement(tab: StressTab, text: string): Promise<SpecInferrer> {
  const inferrer = createInferrer(tab);
  tab.store.writeFile("statement.md", text, "fresh");
  await inferrer.importStatement({ isPasted: true });
  assert.equal(tab.store.error.value, null);
  return inferrer;
}

async function openBlankTab(): Promise<StressTab> {
  const tab = await StressTab.openTab();
  tab.store.openBlankProblem();
  return tab;
}

function listInputs({ store, files }: StressTab): string[] {
  return store.names.listPaths(store.page, "test").map((path) => files[path]?.trim() ?? "");
}

test("a statement replaces the example, and gives the tests, limits, name and spec", async () => {
  const tab = await StressTab.openTab();
  await pasteStatement(tab, createStatement(77, "2\n3 4"));
  const paths = ["input.spec", "sample1.in", "sample1.out", "statement.md"];
  assert.deepEqual(Object.keys(tab.files).sort(), paths);
  const { name, timeLimit, memoryLimit } = tab.store.page;
  assert.deepEqual([name, timeLimit, memoryLimit], ["Towers", 2, 64]);
  assert.match(tab.files["input.spec"] ?? "", /<= 77/);
});

test("another statement replaces only what the user has not edited, in another tab too", async () => {
  const first = await openBlankTab();
  first.store.writeFile("my1.in", "1  \r\n9", "draft");
  await pasteStatement(first, createStatement(77, "2\n3 4", "1\n9", "1\n5"));
  assert.equal(listInputs(first).length, 3);
  first.store.writeFile("sample2.out", "5\n", "edit");
  first.store.updatePage({ timeLimit: 9 });
  await first.store.saveState();

  const tab = await StressTab.openTab(first.profile);
  await pasteStatement(tab, createStatement(88, "3\n1 2 3"));
  assert.deepEqual(listInputs(tab).slice(1), ["3\n1 2 3", "1\n5"]);
  assert.equal(tab.store.page.timeLimit, 9);
  assert.match(tab.files["input.spec"] ?? "", /<= 88/);
});

test("a statement's comparison rules are shared, and end with the statement", async () => {
  const tab = await openBlankTab();
  const rules = `Output
Your answer is correct if its absolute error does not exceed 10^-6.
If there are several answers, print any of them.`;
  await pasteStatement(tab, `${createStatement(77)}\n${rules}`);
  const fragment = await createStressLink(await createProblemPayload(tab.store));
  const { store } = await StressTab.openTab(undefined, { fragment });
  assert.deepEqual(
    [store.page.tolerance, hasSeveralAnswers(store.page, store.names)],
    [1e-6, true],
  );
  await pasteStatement(tab, createStatement(88));
  assert.deepEqual(
    [tab.store.page.tolerance, hasSeveralAnswers(tab.store.page, store.names)],
    [0, false],
  );
});

test("an edited spec is replaced only on request, and then stays among the drafts", async () => {
  const tab = await openBlankTab();
  await pasteStatement(tab, createStatement(77, "2\n3 4"));
  const edited = `${tab.files["input.spec"]}a: distinct\n`;
  tab.store.writeFile("input.spec", edited, "edit");
  const inferrer = await pasteStatement(tab, createStatement(88, "2\n3 4"));
  assert.equal(inferrer.prepareStressTest(), undefined);
  assert.deepEqual([tab.files["input.spec"], inferrer.hasKeptSpec.value], [edited, true]);
  await inferrer.replaceSpec();
  assert.match(tab.files["input.spec"] ?? "", /<= 88/);
  assert.ok((await tab.listReachableTexts()).includes(edited));
});

test("a spec that is typed during inference is kept", async () => {
  const tab = await openBlankTab();
  tab.store.writeFile("1.in", "2\n3 4\n", "draft");
  const { sendRequest } = tab.store.services;
  tab.store.services.sendRequest = (name, args) => {
    tab.store.writeFile("input.spec", "N", "edit");
    return sendRequest(name, args);
  };
  await createInferrer(tab).prepareStressTest();
  assert.equal(tab.files["input.spec"], "N");
});

test("a failed inference removes the spec of the previous statement", async () => {
  const tab = await openBlankTab();
  const inferrer = await pasteStatement(tab, createStatement(77, "2\n3 4"));
  tab.store.writeFile("statement.md", "Good luck.", "fresh");
  await inferrer.importStatement();
  assert.ok(tab.store.error.value);
  assert.deepEqual(Object.keys(tab.files), ["statement.md"]);
});

test("a statement over the size limit removes the spec of the previous statement", async () => {
  const tab = await openBlankTab();
  const inferrer = await pasteStatement(tab, createStatement(77, "2\n3 4"));
  tab.store.writeFile("statement.md", "Some words.\n".repeat(5000), "fresh");
  await inferrer.importStatement();
  assert.match(tab.store.error.value?.message ?? "", /50,000/);
  assert.equal(tab.files["input.spec"], undefined);
});

test("a stress test infers the spec once from the samples, unless there is a generator", async () => {
  const tab = await openBlankTab();
  const inferrer = createInferrer(tab);
  assert.equal(inferrer.prepareStressTest(), undefined);
  tab.store.writeFile("1.in", "3\n5 1 4\n", "draft");
  tab.store.writeFile("gen.py", "print(1)", "draft");
  assert.equal(inferrer.prepareStressTest(), undefined);
  tab.store.writeFile("gen.py", "", "edit");
  await inferrer.prepareStressTest();
  assert.match(tab.files["input.spec"] ?? "", /# guess/);
  assert.deepEqual(
    [inferrer.prepareStressTest(), inferrer.prepareStressTest()],
    [undefined, undefined],
  );
});

test("a spec from the input box stays when a counterexample replaces that input", async () => {
  const tab = await openBlankTab();
  tab.store.updatePage({ input: { text: "3\n5 1 4\n", origin: "fresh" } });
  await createInferrer(tab).prepareStressTest();
  const specText = tab.files["input.spec"];
  assert.ok(specText);
  tab.store.updatePage({ input: { text: "1\n1\n", origin: "page" } });
  await createInferrer(tab).prepareStressTest();
  assert.equal(tab.files["input.spec"], specText);
});

test("a link's statement does not change its tests, limits or spec", async () => {
  const files = { "statement.md": createStatement(77, "2\n3 4"), "input.spec": "N\n1 <= N <= 3\n" };
  const fragment = await createStressLink({ files, timeLimit: 7 });
  const tab = await StressTab.openTab(undefined, { fragment });
  const inferrer = createInferrer(tab);
  await inferrer.importStatement();
  await inferrer.prepareStressTest();
  assert.deepEqual(
    [tab.files, tab.store.page.timeLimit, tab.store.page.origin],
    [files, 7, "link"],
  );
});

test("a dropped file replaces the statement or spec that its name or its target gives", async () => {
  const tab = await openBlankTab();
  await tab.dropFiles({ "problem.txt": "first" }, { file: "statement.md" });
  await tab.dropFiles({ "a.spec": "N" }, { file: "statement.md" });
  assert.deepEqual(tab.files, { "statement.md": "first", "a.spec": "N" });
  await tab.dropFiles({ "statement.tex": "second" });
  assert.deepEqual(tab.files, { "statement.tex": "second", "a.spec": "N" });
  await tab.dropFiles({ "sol.py": "1", "statement.html": "third", "b.spec": "M" });
  assert.deepEqual(tab.files, { "sol.py": "1", "statement.html": "third", "b.spec": "M" });
});

test("a spec's counterexamples outlast its edits, but not rejection or a generator", async () => {
  const { store } = await openBlankTab();
  store.writeFile("input.spec", "N\n1 <= N <= 9  # guess: small\n", "draft");
  for (const input of ["3\n", "4\n"])
    store.updatePage({ failures: addFailure(store.page, input, store.setup, store.names) });
  const listFailures = () => listValidFailures(store.page, store.names).map(({ input }) => input);
  await rejectInput(store, "3\n");
  await confirmSpec(store);
  assert.equal(store.page.files["input.spec"], 'N\n1 <= N <= 9  # confirmed: small\nexclude "3"\n');
  assert.deepEqual(listFailures(), ["4\n"]);
  store.writeFile("gen.py", "print(1)", "draft");
  assert.deepEqual(listFailures(), []);
});

test("a confirmed spec gets a doubt from another problem's statement, and only once", async () => {
  const tab = await openBlankTab();
  tab.store.writeFile("my1.in", "1\n9\n", "draft");
  await pasteStatement(tab, createStatement(77, "2\n3 4"));
  const specText = "n\na_1 ... a_n\n1 <= n <= 77\n1 <= a_i <= 50\n";
  tab.store.writeFile("input.spec", specText, "edit");
  const failures = addFailure(tab.store.page, "1\n7\n", tab.store.setup, tab.store.names);
  tab.store.updatePage({ failures, input: { text: "1\n7\n", origin: "page" } });
  for (const sample of ["1\n1", "1\n2"]) await pasteStatement(tab, createStatement(5, sample));
  assert.equal(tab.files["input.spec"], `${specText}# check: outdated\n`);
  assert.deepEqual([tab.store.page.failures, tab.store.page.input.text], [[], ""]);
});

test("a guessed input is unconfirmed in another tab, in a link and beside a generator", async () => {
  const { store, profile } = await openBlankTab();
  const getOrigin = ({ page, names }: typeof store) => getInputOrigin(page, page.input.text, names);
  store.writeFile("input.spec", "N\n1 <= N <= 9  # guess: small\n", "draft");
  const failures = addFailure(store.page, "3\n", store.setup, store.names, { isUnconfirmed: true });
  store.updatePage({ failures, input: { text: "3\n", origin: "page" } });
  await store.saveState();
  assert.equal(getOrigin((await StressTab.openTab(profile)).store), "unconfirmed");

  const fragment = await createStressLink(await createProblemPayload(store));
  const recipient = (await StressTab.openTab(undefined, { fragment })).store;
  assert.equal(getOrigin(recipient), "unconfirmed");
  recipient.removeFiles(["input.spec"]);
  recipient.writeFile("gen.py", "print(1)", "draft");
  assert.equal(getOrigin(recipient), "unconfirmed");
  assert.deepEqual(listValidFailures(recipient.page, recipient.names), []);
  recipient.writeFile("validator.py", "pass", "draft");
  assert.equal(getOrigin(recipient), "generated");

  const settingsJson = JSON.stringify(await createProblemPayload(store));
  const unzipped = createProblem(parseSettingsFile(settingsJson, store.site, store.names) ?? {});
  assert.deepEqual([unzipped.failures.length, listValidFailures(unzipped, store.names)], [1, []]);

  await confirmSpec(store);
  assert.equal(getOrigin(store), "generated");
  store.updatePage({ input: { text: "4\n", origin: "edit" } });
  assert.equal(getOrigin(store), "user");
});

/** The user's set-up: its storage in several tabs, macros, and the import of headers. */
import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { openDB } from "idb";
import { readHeaders } from "../../../site/platform/setup/header-import";
import { SetupLibrary } from "../../../site/platform/setup/library";
import { parseMacros } from "../../../site/platform/setup/macros";
import { SetupPreferences } from "../../../site/platform/setup/preferences";
import { createPuzzleLink, FakeStorage, PUZZLE_SITE, PuzzleTab } from "./fake-browser";

function createPreferences(storage: FakeStorage | null): SetupPreferences {
  const browser = {
    get localStorage() {
      if (storage) return storage as unknown as Storage;
      throw new DOMException("denied", "SecurityError");
    },
  };
  return new SetupPreferences(browser, PUZZLE_SITE.root, Object.keys(PUZZLE_SITE.languages));
}

async function openLibrary(root: string): Promise<SetupLibrary> {
  const library = new SetupLibrary(root);
  await library.ready;
  return library;
}

function createBlobs(files: Record<string, BlobPart>): Map<string, Blob> {
  return new Map(Object.entries(files).map(([path, content]) => [path, new Blob([content])]));
}

function createZip(files: Record<string, string>): BlobPart {
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
  return zipSync(Object.fromEntries(entries)) as BlobPart;
}

test("two tabs keep each other's preferences", () => {
  const storage = new FakeStorage();
  const [first, second] = [createPreferences(storage), createPreferences(storage)];
  first.setTemplate("cpp", "int main() {}");
  second.setTemplate("python", "import sys");
  second.setMacroText("");
  assert.deepEqual(
    [first.getTemplate("cpp"), first.getTemplate("python"), first.macroText],
    ["int main() {}", "import sys", ""],
  );
  first.setLanguage("cobol");
  assert.equal(second.language, "python");
});

test("preferences last for the page if storage is denied or full", () => {
  const fullStorage = new FakeStorage();
  fullStorage.exhaustQuota();
  for (const preferences of [createPreferences(null), createPreferences(fullStorage)]) {
    assert.equal(preferences.setTemplate("cpp", "mine"), false);
    assert.deepEqual([preferences.getTemplate("cpp"), preferences.hasUnstoredData], ["mine", true]);
  }
});

test("a puzzle with no draft opens in the last language, and a link does not change that", async () => {
  const storage = new FakeStorage();
  const earlierTab = new PuzzleTab(storage);
  createPreferences(storage).setLanguage("cpp");
  await earlierTab.reloadPage();
  const tab = new PuzzleTab(storage);
  for (const each of [earlierTab, tab]) assert.equal(each.getText("code"), "the C++ starter\n");
  await tab.followLink(await createPuzzleLink({ input: "", code: "print(1)" }));
  tab.store.handlePageHide();
  assert.equal(new PuzzleTab(storage).getText("code"), "the C++ starter\n");
  tab.pasteText("code", "my draft");
  tab.store.handlePageHide();
  assert.equal(new PuzzleTab(storage).store.page.code.language, "python");
});

test("a template that was selected on a puzzle page survives a reload", async () => {
  const storage = new FakeStorage();
  createPreferences(storage).setLanguage("cpp");
  const tab = new PuzzleTab(storage);
  tab.store.updatePage({ code: { text: "my template", origin: "page" } });
  await tab.reloadPage();
  assert.equal(tab.getText("code"), "my template");
});

test("two tabs keep each other's headers, and a directory is replaced whole", async () => {
  const [first, second] = [await openLibrary("/tabs/"), await openLibrary("/tabs/")];
  await Promise.all([
    first.addHeaders({ "lib/old.h": "old", "lib/a.h": "1" }),
    second.addHeaders({ "testlib.h": "t" }),
  ]);
  await second.addHeaders({ "lib/a.h": "2" });
  await first.refreshRecords();
  assert.deepEqual(first.headers, { "lib/a.h": "2", "testlib.h": "t" });
  await first.removeHeaders("lib");
  assert.deepEqual((await openLibrary("/tabs/")).headers, { "testlib.h": "t" });
});

test("the revision depends on the contents that a language can use", async () => {
  const library = await openLibrary("/revision/");
  await library.addHeaders({ "a.h": "1" });
  const revision = library.getRevision(["cpp"]);
  assert.equal(library.getRevision(["python"]), "");
  await library.addHeaders({ "a.h": "2" });
  assert.notEqual(library.getRevision(["cpp"]), revision);
  await library.addHeaders({ "a.h": "1" });
  await library.addWheel({ name: "x-1-py3-none-any.whl", bytes: new ArrayBuffer(1), modules: [] });
  assert.equal((await openLibrary("/revision/")).getRevision(["cpp"]), revision);
  assert.notEqual(library.getRevision(["python"]), "");
});

test("a wheel replaces its other versions, and is installed only if a source names it", async () => {
  const library = await openLibrary("/wheels/");
  for (const name of ["Graphs-1-py3-none-any.whl", "graphs-2-py3-none-any.whl"])
    await library.addWheel({ name, bytes: new ArrayBuffer(1), modules: ["graphs"] });
  const selectNames = (source: string) => library.selectWheels(source).map(({ name }) => name);
  assert.deepEqual(selectNames("from graphs.flow import f"), ["graphs-2-py3-none-any.whl"]);
  assert.deepEqual(selectNames("subgraphs = []"), []);
});

test("headers last for the page if the database is denied, and are stored once it works", async (t) => {
  const denial = t.mock.method(indexedDB, "open", () => {
    throw new DOMException("denied", "SecurityError");
  });
  const library = await openLibrary("/denied/");
  assert.equal(await library.addHeaders({ "a.h": "1" }), false);
  await library.refreshRecords();
  assert.deepEqual([library.headers, library.hasUnstoredData], [{ "a.h": "1" }, true]);
  denial.mock.restore();
  await library.addHeaders({ "b.h": "2" });
  assert.deepEqual((await openLibrary("/denied/")).headers, { "a.h": "1", "b.h": "2" });
});

test("the stress page's testlib.h moves to the library once", async () => {
  const database = await openDB("puzzlepad:/old/stress", 3, {
    upgrade: (created) => void created.createObjectStore("headers").put("testlib", "testlib.h"),
  });
  database.close();
  const library = await openLibrary("/old/");
  assert.deepEqual(library.headers, { "testlib.h": "testlib" });
  await library.removeHeaders("testlib.h");
  assert.deepEqual((await openLibrary("/old/")).headers, {});
  await openLibrary("/new/");
  assert.ok(!(await indexedDB.databases()).some(({ name }) => name === "puzzlepad:/new/stress"));
});

test("macros are parsed as they are typed for a compiler", () => {
  assert.deepEqual(parseMacros(' LOCAL, -DDEBUG -D N=1e5 NAME="a, b" F=(1, 2) HALF=N/2 '), {
    macros: { LOCAL: "1", DEBUG: "1", N: "1e5", NAME: '"a, b"', F: "(1, 2)", HALF: "N/2" },
  });
  assert.deepEqual(parseMacros(""), { macros: {} });
  for (const word of ["1ST", "=", "N=", "-O2", "#define", 'S="a', "A=1/*", "A=1\\", "defined"])
    assert.deepEqual(parseMacros(`LOCAL ${word}`), { invalidText: word });
});

test("a directory and its zip give the same headers, without the other files", async () => {
  const headers = {
    "acl/atcoder/all": '#include "atcoder/a.hpp"\n',
    "acl/atcoder/a.hpp": "int a;",
  };
  const files = {
    ...headers,
    "acl/LICENSE": "# include this notice",
    "acl/.git/x.h": "hidden",
    "acl/test/a.cpp": "#include <atcoder/all>",
    "acl/test/run": "#include <a>\0",
  };
  const flatEntries = Object.entries(files).map(([path, text]) => [
    path.slice(4).replace("/", "\\"),
    text,
  ]);
  for (const picked of [
    files,
    { "download.zip": createZip(files) },
    { "acl.zip": createZip(Object.fromEntries(flatEntries)) },
  ]) {
    assert.deepEqual(await readHeaders(createBlobs(picked), {}), { headers, skippedCount: 4 });
  }
});

test("a header's encoding and line breaks are normalized", async () => {
  const picked = { "a.h": "\ufeffa\r\n", "b.h": Buffer.from("\ufeffb\r\n", "utf16le") };
  const { headers } = await readHeaders(createBlobs(picked), {});
  assert.deepEqual(headers, { "a.h": "a\n", "b.h": "b\n" });
});

test("an import that is empty, damaged or over a limit is rejected with the cause", async () => {
  const fullLibrary = Object.fromEntries(
    Array.from({ length: 2000 }, (_, index) => [`lib/${index}.h`, ""]),
  );
  const importFiles = (files: Record<string, BlobPart>) =>
    readHeaders(createBlobs(files), fullLibrary);
  await assert.rejects(importFiles({ "a.cpp": "" }), { reason: "none" });
  await assert.rejects(importFiles({ "a.zip": "text" }), { reason: "unreadable", path: "a.zip" });
  await assert.rejects(importFiles({ "a.h": "" }), { reason: "too_many" });
  await assert.rejects(importFiles({ "a.zip": createZip({ "a.h": " ".repeat(2 ** 20 + 1) }) }), {
    reason: "too_large",
    path: "a/a.h",
  });
  assert.deepEqual((await importFiles({ "lib/a.h": "" })).headers, { "lib/a.h": "" });
});

/** Renames a program for another language, and gives one dropped file its role in the problem. */
import { batch } from "@preact/signals";
import { detectOtherLanguage } from "../../../execution/languages/detect";
import { getMaxBytes, readText } from "./directory";
import {
  getBaseName,
  getDirectory,
  getStem,
  getSuffix,
  isDescriptionRole,
  isTestRole,
  omitKeys,
  PROGRAM_ROLES,
  type Role,
} from "./file-names";
import { inspectProblem } from "./inspection";
import type { SkippedFile } from "./notices";
import { TESTLIB } from "./problem";
import type { StressStore } from "./store";

/**
 * Gives the program at `path` the suffix of `language`, and restores its last text in that
 * language. Code that is detected as `language` stays, since the user pasted it before choosing the
 * language.
 */
export function switchLanguage(store: StressStore, path: string, language: string): void {
  const text = store.page.files[path] ?? "";
  const isCodeMoved = detectOtherLanguage(text, store.names.getLanguage(path) ?? "") === language;
  renameProgram(store, path, language, isCodeMoved);
}

/** Returns the new path. Unless `isCodeMoved`, the text at `path` is kept for switching back. */
export function renameProgram(
  store: StressStore,
  path: string,
  language: string,
  isCodeMoved: boolean,
): string {
  const { files, inactiveFiles, openPath } = store.page;
  const { preferences } = store.services;
  const text = files[path] ?? "";
  const suffix = store.site.languages[language]?.suffix;
  const renamedPath = getStem(path) + suffix;
  const role = store.getRole(path) as Role;
  const isTaken = renamedPath in files;
  const target = isTaken ? store.names.createUnusedPath(store.page, role, suffix) : renamedPath;
  const template = role === "solution" && !isCodeMoved && preferences.getTemplate(language);
  batch(() => {
    // Write the language's earlier text first, so that it is stored as a draft if `text` replaces
    // it.
    store.writeFile(target, inactiveFiles[target] ?? "", "draft", [path]);
    if (isCodeMoved) store.writeFile(target, text, "draft");
    else if (template && !inactiveFiles[target]) store.writeFile(target, template, "page");
    store.updatePage({
      inactiveFiles: {
        ...omitKeys(inactiveFiles, target),
        ...(text && !isCodeMoved && { [path]: text }),
      },
      openPath: role === "solution" ? openPath : target,
    });
  });
  if (role === "solution") rememberLanguage(store);
  return target;
}

/** Makes the solution's language the one in which a new problem starts. */
export function rememberLanguage({ names, page, services }: StressStore): void {
  const language = names.getLanguage(page.solutionPath);
  if (language) services.preferences.setLanguage(language);
}

/** Where a file was dropped: on a file's editor, on the input box, or anywhere else. */
export type DropTarget = { file: string } | "input" | null;

/** Adds one file to the open problem. If its role is ambiguous, the page prompts the user. */
export async function receiveFile(
  store: StressStore,
  name: string,
  blob: Blob,
  target: DropTarget,
): Promise<void> {
  const { names, site } = store;
  const namedRole = names.getRole(name);
  const targetPath = target && target !== "input" ? target.file : undefined;
  if (names.isProgram(name)) {
    const text = await readFileOrReport(store, name, blob, site.sourceBytes);
    if (text !== undefined) receiveProgram(store, name, text, targetPath);
    return;
  }
  const targetRole = targetPath ? store.getRole(targetPath) : undefined;
  const role = namedRole ?? targetRole;
  if (isDescriptionRole(role)) return receiveDescription(store, name, blob, role);
  const isInput = target === "input" && (!namedRole || namedRole === "test");
  const path = isInput ? undefined : findDataPath(store, name, targetPath);
  if (path) return receiveData(store, path, blob);
  const text = await readFileOrReport(store, name, blob, site.limits.linkBytes);
  if (text === undefined || store.openIfLink(text)) return;
  if (isInput) store.updatePage({ input: { text, origin: "fresh", name } });
  else reportImport(store, [], [{ name, cause: "no_role" }]);
}

/** Replaces the problem's statement or spec. The file keeps its `name` if that gives `role`. */
async function receiveDescription(store: StressStore, name: string, blob: Blob, role: Role) {
  const text = await readFileOrReport(store, name, blob, store.site.sourceBytes);
  if (text === undefined) return;
  const { names, page } = store;
  const path = names.getRole(name) === role ? name : names.getFirstPath(page, role);
  batch(() => {
    store.writeFile(path, text, "draft", names.listPaths(page, role));
    store.updatePage({ openPath: path });
    reportImport(store, [path], []);
  });
}

function receiveProgram(store: StressStore, name: string, text: string, dropPath?: string): void {
  const targetPath = dropPath && store.names.isProgram(dropPath) ? dropPath : undefined;
  const role = chooseRole(store, name, targetPath);
  if (role) {
    addProgram(store, name, text, role, targetPath);
    return;
  }
  store.prompt.value = {
    kind: "role",
    name,
    choices: PROGRAM_ROLES,
    submitChoice: async (chosenRole) => addProgram(store, name, text, chosenRole),
  };
}

/** Returns undefined if a guess could replace the solution with a file that has another role. */
function chooseRole(store: StressStore, name: string, targetPath?: string): Role | undefined {
  const { names, page } = store;
  const isSameName = name === getBaseName(page.solutionPath);
  const namedRole = isSameName ? "solution" : names.isAmbiguous(name) ? null : names.getRole(name);
  if (namedRole && namedRole !== "solution") return namedRole;
  if (targetPath) return store.getRole(targetPath);
  // The program whose tab the user has chosen, if any.
  const openPath = page.openPath && names.isProgram(page.openPath) ? page.openPath : undefined;
  if (isEmptyOrBuiltIn(store, page.solutionPath))
    return namedRole || !openPath ? "solution" : undefined;
  if (!namedRole)
    return openPath && !page.files[openPath]?.trim() ? store.getRole(openPath) : undefined;
  return !openPath || (isSameName && !isEmptyOrBuiltIn(store, openPath)) ? "solution" : undefined;
}

function isEmptyOrBuiltIn(store: StressStore, path: string): boolean {
  const text = store.page.files[path] ?? "";
  return !text.trim() || store.isBuiltInText(text);
}

function addProgram(
  store: StressStore,
  name: string,
  text: string,
  role: Role,
  target?: string,
): void {
  const { names, page } = store;
  const peers = names.listPaths(
    { ...page, files: { ...page.unreadableFiles, ...page.files } },
    role,
  );
  const path = findProgramPath(store, name, role, target);
  // A new generator replaces built-in generators and one with the same stem, but no other.
  const isReplaced = (peer: string) =>
    role !== "generator" ||
    getStem(peer) === getStem(path) ||
    (peer in page.files && isEmptyOrBuiltIn(store, peer));
  batch(() => {
    const replaced = role === "solution" ? [page.solutionPath] : peers.filter(isReplaced);
    store.writeFile(path, text, "draft", replaced);
    if (role === "solution") rememberLanguage(store);
    else store.updatePage({ openPath: path });
    reportImport(store, [path], []);
  });
}

/** A helper program's path must imply its role, because links and the command line rely on that. */
function findProgramPath(store: StressStore, name: string, role: Role, target?: string): string {
  const { names, page } = store;
  const first = names.getFirstPath(page, role);
  const path = getDirectory(first) + name;
  if (role === "solution" || store.getRole(path) === role) return path;
  if (target) return getStem(target) + getSuffix(name);
  const isAdded = role === "generator" && !isEmptyOrBuiltIn(store, first);
  return isAdded
    ? names.createUnusedPath(page, role, getSuffix(name))
    : getStem(first) + getSuffix(name);
}

/** Returns the path for a test, an answer or a header, or undefined if `name` is none of these. */
function findDataPath(store: StressStore, name: string, target?: string): string | undefined {
  const testTarget = target && isTestRole(store.getRole(target)) ? target : undefined;
  const missing = Object.keys(store.page.unreadableFiles).filter(
    (path) => getBaseName(path) === name,
  );
  if (missing.length === 1 && !testTarget) return missing[0];
  const role = store.names.getRole(name);
  if (!role) return testTarget;
  if (!isTestRole(role)) return name;
  // An answer joins the directory of the only test with its stem.
  const inputs = store.names
    .listPaths(store.page, "test")
    .filter((path) => role === "answer" && getStem(getBaseName(path)) === getStem(name));
  return getDirectory(testTarget ?? (inputs.length === 1 ? inputs[0] : "") ?? "") + name;
}

async function receiveData(store: StressStore, path: string, blob: Blob): Promise<void> {
  const role = store.getRole(path);
  const maxBytes = getMaxBytes(role, store.site);
  const isLarge = blob.size > store.site.sourceBytes / 4;
  if (isLarge && blob.size <= maxBytes) await inspectProblem(store, { [path]: blob.size });
  const text =
    blob.size > maxBytes ? ({ cause: "too_large", maxBytes } as const) : await readText(blob);
  if (typeof text !== "string") {
    const { files, unreadableFiles } = store.page;
    if (!isTestRole(role) || path in files)
      return reportImport(store, [], [{ name: path, ...text }]);
    return store.updatePage({ unreadableFiles: { ...unreadableFiles, [path]: text.cause } });
  }
  if (path === TESTLIB) {
    await store.services.library.addHeaders({ [TESTLIB]: text });
    if (path in store.page.files) store.removeFiles([path]);
  } else {
    if (isLarge) await store.storeLargeFile(path, text);
    store.writeFile(path, text, "draft");
    if (!isTestRole(role)) store.updatePage({ openPath: path });
  }
  reportImport(store, [path], []);
}

/** Returns the text of `blob`. If it is unreadable or over `maxBytes`, reports it as skipped. */
async function readFileOrReport(store: StressStore, name: string, blob: Blob, maxBytes: number) {
  const text =
    blob.size > maxBytes ? ({ cause: "too_large", maxBytes } as const) : await readText(blob);
  if (typeof text === "string") return text;
  reportImport(store, [], [{ name, ...text }]);
  return undefined;
}

function reportImport(store: StressStore, importedPaths: string[], skipped: SkippedFile[]): void {
  store.notice.value = { kind: "files", importedPaths, skipped, notes: [] };
}

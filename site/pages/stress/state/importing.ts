/**
 * Imports dropped or picked files. rpc/import_requests.py selects which of several files to read.
 */

import pLimit from "p-limit";
import type { Calls } from "../../../backend/rpc";
import { tryAccess } from "../../../platform/storage/access";
import {
  type FileSource,
  getMaxBytes,
  openZip,
  type ReadResult,
  readText,
  SETTINGS_FILE,
} from "./directory";
import { type DropTarget, receiveFile } from "./editing";
import { type FileTexts, getBaseName, getStem } from "./file-names";
import type { SkippedFile } from "./notices";
import { createSharedInferenceRecord, type Problem, TESTLIB } from "./problem";
import { parseSettingsFile } from "./sharing";
import type { StressStore } from "./store";

/** Browsers fail when several hundred files are read at once. */
const MAX_CONCURRENT_READS = 100;

/** By path, with forward slashes. Undefined for a file that cannot be opened. */
export type DroppedFiles = Map<string, Blob | undefined>;

type ImportPlan = Calls["plan_import"]["result"];

/**
 * Several files, a directory or a zip create a new problem. A single file joins the open problem.
 */
export async function receiveFiles(
  store: StressStore,
  dropped: DroppedFiles,
  target: DropTarget = null,
): Promise<void> {
  const [[path, blob] = []] = dropped;
  if (path === undefined) return;
  store.prompt.value = null;
  store.error.value = null;
  if (dropped.size > 1 || path.includes("/")) {
    const sizes = Object.fromEntries([...dropped].map(([each, file]) => [each, file?.size ?? 0]));
    const getBlobs = (paths: string[]) => paths.map((each) => dropped.get(each));
    return importProblem(store, { sizes, getBlobs }, "");
  }
  if (!blob) return reportSkipped(store, { name: path, cause: "read_failed" });
  if (!/\.zip$/i.test(path)) return receiveFile(store, path, blob, target);
  const maxBytes = store.site.zipBytes;
  if (blob.size > maxBytes)
    return reportSkipped(store, { name: path, cause: "too_large", maxBytes });
  const source = await blob
    .arrayBuffer()
    .then((bytes) => openZip(new Uint8Array(bytes)))
    .catch(() => undefined);
  if (source && Object.keys(source.sizes).length)
    return importProblem(store, source, getStem(path));
  reportSkipped(store, { name: path, cause: "read_failed" });
}

async function importProblem(
  store: StressStore,
  source: FileSource,
  defaultName: string,
  chosenSolution?: string,
): Promise<void> {
  const requestPlan = (solution: string | null | undefined) =>
    store.services.sendRequest("plan_import", { sizes: source.sizes, solution });
  let plan = await requestPlan(chosenSolution);
  const settings = await readSettings(store, source, plan);
  if (!chosenSolution && settings?.solutionPath) plan = await requestPlan(settings.solutionPath);
  if (plan.solutionCandidates.length) {
    const chooseSolution = (path: string) => importProblem(store, source, defaultName, path);
    store.prompt.value = {
      kind: "solution",
      choices: plan.solutionCandidates,
      submitChoice: chooseSolution,
    };
    return;
  }
  const files: FileTexts = {};
  const unreadableFiles: Problem["unreadableFiles"] = { ...settings?.unreadableFiles };
  const importedPaths: string[] = [];
  const skipped: SkippedFile[] =
    plan.settingsPath && !settings ? [{ name: SETTINGS_FILE, cause: "read_failed" }] : [];
  for (const [path, text] of await readFiles(store, source, plan)) {
    if (typeof text !== "string") {
      // A missing header causes a compile error, not a false verdict, so it is only reported as
      // skipped.
      if (store.names.getRole(path) !== "header") unreadableFiles[path] = text.cause;
      else skipped.push({ name: path, ...text, maxBytes: store.site.sourceBytes });
      continue;
    }
    delete unreadableFiles[path];
    importedPaths.push(path);
    if (getBaseName(path) === TESTLIB) await store.services.library.addHeaders({ [TESTLIB]: text });
    else files[path] = text;
  }
  if (Object.keys({ ...files, ...unreadableFiles }).length || settings) {
    const name = settings?.name || plan.prefix.slice(0, -1) || defaultName;
    const solutionPath = plan.solution ?? settings?.solutionPath;
    const statement = settings ? store.names.getText({ files, solutionPath: "" }, "statement") : "";
    const inference = createSharedInferenceRecord(
      statement,
      settings?.inference?.hasSeveralAnswers,
    );
    await store.addProblem({ ...settings, name, files, unreadableFiles, solutionPath, inference });
  }
  if (importedPaths.length + skipped.length + plan.notes.length)
    store.notice.value = { kind: "files", importedPaths, skipped, notes: plan.notes };
  await importLibrary(store, source, plan);
}

async function importLibrary(store: StressStore, source: FileSource, { libraryPaths }: ImportPlan) {
  const paths = Object.values(libraryPaths);
  if (!paths.length) return;
  const blobs = source.getBlobs(Object.keys(libraryPaths));
  const entries = blobs.map((blob, index) => {
    if (!blob) reportSkipped(store, { name: paths[index] as string, cause: "read_failed" });
    return blob ? [[paths[index] as string, blob] as const] : [];
  });
  await store.services.importHeaders(new Map(entries.flat()));
}

/** Returns undefined if puzzlepad.json is missing, too large or invalid. */
async function readSettings(
  { site, names }: StressStore,
  source: FileSource,
  { prefix, settingsPath }: ImportPlan,
): Promise<Partial<Problem> | undefined> {
  const path = prefix + settingsPath;
  if (!settingsPath || (source.sizes[path] ?? 0) > site.limits.linkBytes) return undefined;
  // `getBlobs` throws if the entry of a zip is corrupt.
  const json = await readText(tryAccess(() => source.getBlobs([path])[0]));
  return typeof json === "string" ? parseSettingsFile(json, site, names) : undefined;
}

async function readFiles(
  { site, names }: StressStore,
  source: FileSource,
  { prefix, paths, solution }: ImportPlan,
): Promise<Map<string, ReadResult>> {
  const results = new Map<string, ReadResult>(paths.map((path) => [path, { cause: "too_large" }]));
  const isWithinLimit = (path: string) =>
    (source.sizes[prefix + path] ?? 0) <= getMaxBytes(names.getRole(path, solution ?? ""), site);
  const selected = paths.filter(isWithinLimit);
  const blobs = source.getBlobs(selected.map((path) => prefix + path));
  const texts = await pLimit(MAX_CONCURRENT_READS).map(blobs, readText);
  for (const [index, text] of texts.entries()) results.set(selected[index] as string, text);
  return results;
}

function reportSkipped(store: StressStore, file: SkippedFile): void {
  store.notice.value = { kind: "files", importedPaths: [], skipped: [file], notes: [] };
}

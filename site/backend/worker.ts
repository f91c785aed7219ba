/**
 * The backend worker, which runs the puzzlepad package in Pyodide. Its first message is a
 * StartMessage, and each later one is a CallMessage. The script is small, so that the large
 * downloads begin early.
 */
import type { PyodideAPI } from "pyodide";
import type { CallMessage, Reply, StartMessage, StartResult } from "./rpc";
import { loadSnapshot, storeSnapshot } from "./snapshots";
import { BEHIND_SERVICE_WORKER, type WorkerProgress } from "./spawn";

declare const FILES: { wasm: string; wasmBytes: number; python: string };

type PyBuffer = InstanceType<PyodideAPI["ffi"]["PyBuffer"]>;

const PROGRESS_INTERVAL_MS = 100;
const BUNDLE_PATH = "/lib/puzzlepad.zip";

const progress: WorkerProgress = { wasmFraction: 0, pendingFiles: ["wasm", "python"] };
const pyodideModule: Promise<typeof import("../platform/pyodide")> = import(FILES.python);
const isWasmCached = self.name === BEHIND_SERVICE_WORKER && isCached(FILES.wasm);
const wasm = fetch(FILES.wasm).then(async (response) => {
  // Reporting progress copies the whole body, which is not worthwhile for a cached file.
  if (await isWasmCached) {
    progress.wasmFraction = 1;
    markDownloaded("wasm");
  } else reportWasmProgress(response.clone()).catch(() => {});
  return WebAssembly.compileStreaming(response);
});
let cachedSnapshot: Promise<ArrayBuffer | undefined> | undefined = loadSnapshot();
// Avoids an unhandled rejection. The reply to the StartMessage reports a failed download.
void Promise.allSettled([wasm, pyodideModule.then(() => markDownloaded("python"))]);
let backend: { pyodide: PyodideAPI; dispatchRequest(request: Uint8Array): PyBuffer } | undefined;

async function isCached(url: string): Promise<boolean> {
  try {
    return !!(await caches.match(url));
  } catch {
    return false; // Storage is denied.
  }
}

async function reportWasmProgress(response: Response): Promise<void> {
  const reader = response.body?.getReader();
  let receivedBytes = 0;
  let nextReportTime = performance.now() + PROGRESS_INTERVAL_MS;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    receivedBytes += chunk.value.length;
    if (receivedBytes < FILES.wasmBytes && performance.now() < nextReportTime) continue;
    nextReportTime = performance.now() + PROGRESS_INTERVAL_MS;
    progress.wasmFraction = receivedBytes / FILES.wasmBytes;
    postMessage(progress);
  }
  markDownloaded("wasm");
}

function markDownloaded(file: WorkerProgress["pendingFiles"][number]): void {
  progress.pendingFiles = progress.pendingFiles.filter((other) => other !== file);
  postMessage(progress);
}

function decompressGzip(bytes: ArrayBuffer): Response {
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")));
}

async function startPython({
  library,
  bundle,
  isSnapshotOnly,
}: StartMessage): Promise<StartResult> {
  postMessage(progress); // The page may have attached its listener after the earlier reports.
  const loader = await pyodideModule;
  const assets = { wasm, library: () => decompressGzip(library) };
  const packageZip = decompressGzip(bundle).arrayBuffer();
  if (isSnapshotOnly) {
    const pyodide = await loader.startPyodide(assets, { _makeSnapshot: true });
    importDispatcher(pyodide, await packageZip).preload_puzzles();
    await storeSnapshot(pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer>);
    return { isFromSnapshot: false };
  }
  const snapshot = await cachedSnapshot;
  cachedSnapshot = undefined;
  const restored =
    snapshot && (await loader.startPyodide(assets, { _loadSnapshot: snapshot }).catch(() => {}));
  const pyodide = restored ?? (await loader.startPyodide(assets));
  const dispatchRequest = importDispatcher(pyodide, await packageZip).handle_bytes.copy();
  backend = { pyodide, dispatchRequest };
  return { isFromSnapshot: !!restored };
}

/** A restored Pyodide needs `packageZip` too: a snapshot has imported modules, but no files. */
function importDispatcher(pyodide: PyodideAPI, packageZip: ArrayBuffer) {
  pyodide.FS.writeFile(BUNDLE_PATH, new Uint8Array(packageZip));
  pyodide.pyimport("sys").path.insert(0, BUNDLE_PATH);
  return pyodide.pyimport("puzzlepad.rpc.dispatcher");
}

/** Appending a lazy bundle makes one zip of all bundles so far. See sitegen/packing/backend.py. */
async function installLazyBundle(pyodide: PyodideAPI, lazyBundle: ArrayBuffer): Promise<void> {
  const bytes = new Uint8Array(await decompressGzip(lazyBundle).arrayBuffer());
  const stream = pyodide.FS.open(BUNDLE_PATH, "a");
  pyodide.FS.write(stream, bytes, 0, bytes.length);
  pyodide.FS.close(stream);
  // All of a zip's importers share one cached directory.
  pyodide.pyimport("puzzlepad").__loader__.invalidate_caches();
}

async function handleMessage(message: StartMessage | CallMessage): Promise<Reply> {
  if (!backend) return { result: await startPython(message as StartMessage) };
  const { request, lazyBundles } = message as CallMessage;
  for (const lazyBundle of lazyBundles) await installLazyBundle(backend.pyodide, lazyBundle);
  const reply = backend.dispatchRequest(new TextEncoder().encode(JSON.stringify(request)));
  const bytes = reply.toJs();
  reply.destroy();
  return JSON.parse(new TextDecoder().decode(bytes));
}

addEventListener("message", async ({ data }) => {
  const describeCrash = (error?: Error): Reply => ({ crash: String(error?.message ?? error) });
  postMessage(await handleMessage(data).catch(describeCrash));
});

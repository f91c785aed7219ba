/** Initializes a new backend worker, and detects downloads that fail or stall. */
import { config } from "../platform/config";
import { createStallError, type DownloadOptions, fetchBytes } from "../platform/downloads";
import {
  recordNetworkActivity,
  STALL_TIMEOUT_SECONDS,
  startIdleTimer,
} from "../platform/stall-detector";
import type { Reply, StartMessage } from "./rpc";
import type { SpawnedWorker, WorkerProgress } from "./spawn";

type RuntimeFile = keyof typeof config.runtime;

interface StartupOptions {
  signal?: AbortSignal;
  /** Receives the downloaded fraction of the WebAssembly file, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

const PROBE_DELAY_SECONDS = 5;

/** Sends the worker its libraries, and returns its first reply. Rejects if a download fails. */
export async function initializeWorker(
  { worker, scriptError }: SpawnedWorker,
  { signal, onProgress, isSnapshotOnly = false }: StartupOptions & { isSnapshotOnly?: boolean },
): Promise<Reply> {
  let pendingFiles: RuntimeFile[] = ["worker", "python"];
  const reply = new Promise<Reply>((resolve) => {
    void scriptError.then((crash) => resolve({ crash }));
    worker.onmessage = ({ data }: MessageEvent<WorkerProgress | Reply>) => {
      recordNetworkActivity();
      if (!("wasmFraction" in data)) return resolve(data);
      pendingFiles = data.pendingFiles;
      onProgress?.(data.wasmFraction);
    };
  });
  const cancelProbe = startIdleTimer(PROBE_DELAY_SECONDS, () => {
    if (pendingFiles.includes("python")) probeScript(signal);
  });
  let cancelStallTimer = () => {};
  try {
    // The page fetches the libraries, so that they download while the worker is still starting.
    const [library, bundle] = await Promise.all([
      fetchRuntimeFile("library", { signal }),
      fetchRuntimeFile("bundle", { signal }),
    ]);
    const message: StartMessage = { library, bundle, isSnapshotOnly };
    worker.postMessage(message, [library, bundle]);
    return await new Promise<Reply>((resolve, reject) => {
      void reply.then(resolve);
      // If no file is pending, the inactivity is not a stall: a slow device is starting Python.
      cancelStallTimer = startIdleTimer(STALL_TIMEOUT_SECONDS, () => {
        if (pendingFiles[0]) reject(createStallError(config.runtime[pendingFiles[0]].path));
      });
    });
  } finally {
    cancelProbe();
    cancelStallTimer();
  }
}

/**
 * Fetches every runtime file, and rejects with the first failure. This names the file and the
 * cause, which a worker's own error does not.
 */
export async function verifyRuntimeFiles(
  { signal, onProgress }: StartupOptions,
  cache?: RequestCache,
): Promise<void> {
  const reportWasmProgress = (receivedBytes: number) =>
    onProgress?.(receivedBytes / config.runtime.wasm.bytes);
  await Promise.all(
    (Object.keys(config.runtime) as RuntimeFile[]).map((name) =>
      fetchRuntimeFile(name, {
        signal,
        cache,
        onProgress: name === "wasm" ? reportWasmProgress : undefined,
      }),
    ),
  );
}

/**
 * `import()` reports no progress, so a slow script looks like a stalled one. Fetching a second copy
 * records network activity if bytes are arriving. The copy starts later, so it finishes later.
 */
function probeScript(signal: AbortSignal | undefined): void {
  fetchRuntimeFile("python", { signal, cache: "no-store" }).catch(() => {});
}

function fetchRuntimeFile(name: RuntimeFile, options: DownloadOptions): Promise<ArrayBuffer> {
  const { path, bytes } = config.runtime[name];
  return fetchBytes(path, { ...options, expectedBytes: bytes });
}

/** Creates the backend worker, which at once starts to fetch and compile Pyodide. */

/** The worker's report on its own downloads. */
export interface WorkerProgress {
  /** How much of the WebAssembly file has been received, from 0 to 1. */
  wasmFraction: number;
  pendingFiles: ("wasm" | "python")[];
}

export interface SpawnedWorker {
  worker: Worker;
  /** Resolves with an error message if the worker's script fails. */
  scriptError: Promise<string>;
}

declare global {
  interface Window {
    /** Created by boot.ts before the modules load. The client sets it to null when it takes it. */
    earlyBackendWorker?: SpawnedWorker | null;
  }
}

/** The worker's name if a service worker handles its fetches, which it cannot otherwise detect. */
export const BEHIND_SERVICE_WORKER = "behind-service-worker";

export function spawnWorker(url: string): SpawnedWorker {
  const name = navigator.serviceWorker?.controller ? BEHIND_SERVICE_WORKER : "";
  const worker = new Worker(url, { type: "module", name });
  const scriptError = new Promise<string>((resolve) => {
    worker.addEventListener("error", ({ message }) => resolve(message ?? url));
  });
  return { worker, scriptError };
}

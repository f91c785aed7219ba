/** The client of the compiler's worker, which is reused until a compilation has to be stopped. */
import pLimit from "p-limit";
import { rejectOnAbort } from "../../../platform/abort";
import { resolveSiteUrl } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import { type CompilerAssets, compilerConfig, loadCompilerAssets } from "./compiler-assets";
import type { BuildStep, CompilerSetup, StepResult } from "./compiler-worker";

/** In sessionStorage while a step runs. Leaving the page removes it, but a killed tab cannot. */
const BUSY_FLAG_KEY = "puzzlepad-compiling";

/** The worker has one file system, so it gets one step at a time. */
const enqueueStep = pLimit(1);
let worker: Worker | undefined;
let rejectRunningStep: ((reason: Error) => void) | undefined;

/** Whether this tab was last killed during a compilation, as when a phone runs out of memory. */
export const wasKilledWhileCompiling = exchangeBusyFlag(false);
addEventListener("pagehide", () => exchangeBusyFlag(false));

/** Aborting `signal` terminates the worker, since a tool cannot be interrupted in any other way. */
export async function runBuildStep(step: BuildStep, signal: AbortSignal): Promise<StepResult> {
  const assets = await rejectOnAbort(loadCompilerAssets(), signal);
  const handleAbort = () => terminateWorker(signal.reason);
  signal.addEventListener("abort", handleAbort);
  const result = enqueueStep(() => {
    signal.throwIfAborted();
    return sendStep(step, assets);
  });
  return rejectOnAbort(result, signal).finally(() =>
    signal.removeEventListener("abort", handleAbort),
  );
}

function sendStep(step: BuildStep, assets: CompilerAssets): Promise<StepResult> {
  exchangeBusyFlag(true);
  return new Promise<StepResult>((resolve, reject) => {
    rejectRunningStep = reject;
    worker ??= startWorker(assets);
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage(step);
  }).finally(() => exchangeBusyFlag(false));
}

function startWorker(assets: CompilerAssets): Worker {
  const path = compilerConfig.workers.compiler;
  const newWorker = new Worker(resolveSiteUrl(path), { type: "module" });
  newWorker.onerror = ({ message }) =>
    terminateWorker(new Error(t("code.compiler.failed", { detail: message ?? path })));
  newWorker.postMessage({
    ...assets,
    cacheName: `puzzlepad-headers-${resolveSiteUrl("")}`,
    sysrootUrl: resolveSiteUrl(compilerConfig.sysroot.path),
  } satisfies CompilerSetup);
  return newWorker;
}

function terminateWorker(reason: Error): void {
  worker?.terminate();
  worker = undefined;
  rejectRunningStep?.(reason);
}

/** Stores `isBusy`, and returns the previous value. */
function exchangeBusyFlag(isBusy: boolean): boolean {
  try {
    const wasBusy = sessionStorage.getItem(BUSY_FLAG_KEY) !== null;
    if (isBusy) sessionStorage.setItem(BUSY_FLAG_KEY, "");
    else sessionStorage.removeItem(BUSY_FLAG_KEY);
    return wasBusy;
  } catch {
    return false;
  }
}

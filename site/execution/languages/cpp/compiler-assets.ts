/** Downloads and caches the compiler's files, only when the user asks for them. */
import { signal } from "@preact/signals";
import { config } from "../../../platform/config";
import { resolveSiteUrl } from "../../../platform/dom";
import { fetchBytes } from "../../../platform/downloads";
import { t } from "../../../platform/i18n";
import { getCompilerCacheName } from "../../../platform/offline/protocol";

/** A gzip file of the site, and its compressed size. */
interface CompressedAsset {
  path: string;
  bytes: number;
}

/** Written by pysrc/sitegen/compiler/. */
export const compilerConfig = config.compiler as {
  llvm: CompressedAsset;
  sysroot: CompressedAsset;
  workers: Record<"compiler" | "program", string>;
  stackBytes: number;
  memoryCapacityBytes: number;
  /** See pysrc/puzzlepad/languages/sanitizer_retry.py. */
  retryWithoutSanitizers: { outcomes: string[]; causes: string[] };
};

export interface CompilerAssets {
  llvm: WebAssembly.Module;
  /** A tar file of headers and libraries. */
  sysroot: ArrayBuffer;
}

type DownloadState =
  | { phase: "unknown" | "cached" }
  | { phase: "absent"; totalBytes: number; error?: string }
  | { phase: "downloading"; totalBytes: number; receivedBytes: number };

const ASSETS = [compilerConfig.llvm, compilerConfig.sysroot];
const CACHE_NAME = getCompilerCacheName(resolveSiteUrl(""));
/** The approximate peak memory of a compilation. */
const REQUIRED_MEGABYTES = 800;
const WASM_PAGES_PER_MEGABYTE = 16;

export const downloadState = signal<DownloadState>({ phase: "unknown" });
/** Undefined before the first load, and after one that has failed or been cancelled. */
let currentLoad: { assets: Promise<CompilerAssets>; controller: AbortController } | undefined;
let hasAllFiles = false;

/** Also refreshes `downloadState`: another tab may have filled the cache, or the browser evicted it. */
export async function isCompilerCached(): Promise<boolean> {
  const missingAssets = await listMissingAssets();
  const isMissing = missingAssets.length > 0;
  if (!currentLoad && !("error" in downloadState.peek() && isMissing)) {
    downloadState.value = isMissing
      ? { phase: "absent", totalBytes: sumBytes(missingAssets) }
      : { phase: "cached" };
  }
  return !isMissing;
}

export function loadCompilerAssets(): Promise<CompilerAssets> {
  if (currentLoad) return currentLoad.assets;
  const controller = new AbortController();
  const assets = readAssets(controller.signal).catch(async (error: Error) => {
    const isCancelled = controller.signal.aborted;
    controller.abort(); // The other asset may still be downloading.
    const totalBytes = sumBytes(await listMissingAssets());
    if (currentLoad?.controller === controller) currentLoad = undefined;
    if (!currentLoad) {
      downloadState.value = {
        phase: "absent",
        totalBytes,
        ...(!isCancelled && { error: error.message }),
      };
    }
    throw error;
  });
  hasAllFiles = false;
  currentLoad = { assets, controller };
  return assets;
}

/** Aborts the current load, even if it has not yet sent a request. */
export function cancelDownload(): void {
  if (hasAllFiles) return;
  currentLoad?.controller.abort(new Error(t("code.compiler.cancelled")));
  currentLoad = undefined;
}

export function createMemoryError(): Error {
  return new Error(t("code.compiler.no_memory", { megabytes: REQUIRED_MEGABYTES }));
}

async function readAssets(signal: AbortSignal): Promise<CompilerAssets> {
  checkDeviceRequirements();
  const totalBytes = sumBytes(await listMissingAssets());
  const receivedByAsset = new Map<CompressedAsset, number>();
  function reportProgress(): void {
    const receivedBytes = [...receivedByAsset.values()].reduce((sum, bytes) => sum + bytes, 0);
    if (!signal.aborted) downloadState.value = { phase: "downloading", totalBytes, receivedBytes };
  }
  if (totalBytes) reportProgress();
  const [llvm, sysroot] = await Promise.all(
    ASSETS.map((asset) =>
      readAsset(asset, signal, (bytes) => {
        receivedByAsset.set(asset, bytes);
        reportProgress();
      }),
    ),
  );
  if (!signal.aborted) hasAllFiles = true;
  downloadState.value = { phase: "cached" };
  const module = await WebAssembly.compile(llvm as ArrayBuffer).catch((error: Error) => {
    const isOutOfMemory = error instanceof RangeError || /memory/i.test(error.message);
    throw isOutOfMemory
      ? createMemoryError()
      : new Error(t("code.compiler.failed", { detail: error.message }));
  });
  return { llvm: module, sysroot: sysroot as ArrayBuffer };
}

/** Returns `asset` decompressed. Downloads it if the cached copy is missing or corrupt. */
async function readAsset(
  asset: CompressedAsset,
  signal: AbortSignal,
  onProgress: (receivedBytes: number) => void,
): Promise<ArrayBuffer> {
  const cachedContent = await decompressBody(await findInCache(asset)).catch(() => undefined);
  if (cachedContent) return cachedContent;
  const compressed = await fetchBytes(asset.path, {
    signal,
    onProgress,
    expectedBytes: asset.bytes,
  });
  const content = await decompressBody(new Response(compressed)).catch(() => {
    throw new Error(t("load.corrupted", { file: asset.path }));
  });
  await storeInCache(asset, compressed);
  return content;
}

/** Throws if this device cannot run the compiler, in which case a download would be wasted. */
function checkDeviceRequirements(): void {
  if (typeof WebAssembly === "undefined") throw new Error(t("load.no_wasm"));
  const { deviceMemory = Infinity } = navigator as { deviceMemory?: number };
  if (deviceMemory < 2) throw createMemoryError();
  try {
    new WebAssembly.Memory({ initial: REQUIRED_MEGABYTES * WASM_PAGES_PER_MEGABYTE });
  } catch {
    throw createMemoryError();
  }
}

function decompressBody(response: Response | undefined): Promise<ArrayBuffer> {
  if (!response?.body) return Promise.reject();
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function listMissingAssets(): Promise<CompressedAsset[]> {
  const responses = await Promise.all(ASSETS.map(findInCache));
  return ASSETS.filter((_, index) => !responses[index]);
}

function sumBytes(assets: CompressedAsset[]): number {
  return assets.reduce((sum, { bytes }) => sum + bytes, 0);
}

// Cache storage may be denied, full or unsupported. The compiler then lasts until the page closes.

async function findInCache({ path }: CompressedAsset): Promise<Response | undefined> {
  return globalThis.caches
    ?.match(resolveSiteUrl(path), { cacheName: CACHE_NAME })
    .catch(() => undefined);
}

async function storeInCache({ path }: CompressedAsset, compressed: ArrayBuffer): Promise<void> {
  await globalThis.caches
    ?.open(CACHE_NAME)
    .then((cache) => cache.put(resolveSiteUrl(path), new Response(compressed)))
    .catch(() => {});
}

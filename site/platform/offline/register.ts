/** Registers the service worker. Without one, the site still works, but only online. */
import { resolveSiteUrl } from "../dom";
import { type CacheRequest, getRunnerCacheName } from "./protocol";

// In localStorage, so that the flag survives when another app on the origin deletes the caches.
const RUNNER_FLAG_KEY = `puzzlepad-runner-${resolveSiteUrl("")}`;

let isCachingEnabled = false;
let hasOpenedRunner = false;

/** Asks the service worker to cache the newest build. Returns false if there is no worker. */
export async function enableOfflineCaching(): Promise<boolean> {
  isCachingEnabled = true;
  // While the tab was hidden or offline, the site may have been redeployed or its caches deleted.
  document.addEventListener("visibilitychange", refreshCaches);
  addEventListener("online", refreshCaches);
  try {
    const keepRunner = shouldCacheRunner();
    if (keepRunner) await caches.open(getRunnerCacheName(resolveSiteUrl("")));
    const worker = await getNewestWorker();
    const { build } = document.documentElement.dataset;
    worker?.postMessage({ build, keepRunner } satisfies CacheRequest);
    return !!worker;
  } catch {
    return false; // Service workers are unavailable if storage is denied, and on plain HTTP.
  }
}

/** Whether the user has turned on the browser's Save-Data preference. */
export function isSavingData(): boolean {
  return !!(navigator as { connection?: { saveData?: boolean } }).connection?.saveData;
}

/** Records that the user has opened the code runner, which is then cached even with Save-Data. */
export async function cacheRunnerOffline(): Promise<void> {
  hasOpenedRunner = true;
  try {
    localStorage.setItem(RUNNER_FLAG_KEY, "wanted");
  } catch {
    // Storage is full or denied. The runner is cached now, but not again after a cache deletion.
  }
  // Caching must not compete with the page's first answer, so the page decides when it starts.
  if (isCachingEnabled) await enableOfflineCaching();
}

function shouldCacheRunner(): boolean {
  if (hasOpenedRunner || !isSavingData()) return true;
  try {
    return localStorage.getItem(RUNNER_FLAG_KEY) !== null;
  } catch {
    return false;
  }
}

function refreshCaches(): void {
  if (!document.hidden) void enableOfflineCaching();
}

/** Returns the active worker, after any newer one has activated or failed to install. */
async function getNewestWorker(): Promise<ServiceWorker | null> {
  const registration = await navigator.serviceWorker.register(resolveSiteUrl("service-worker.js"));
  // `register` does not check an already registered URL for updates. `update` rejects offline.
  if (registration.active) await registration.update().catch(() => {});
  const newer = registration.installing ?? registration.waiting;
  while (newer && newer.state !== "activated" && newer.state !== "redundant") {
    await new Promise((resolve) => newer.addEventListener("statechange", resolve, { once: true }));
  }
  return registration.active;
}

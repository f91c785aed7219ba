/** The first and last start-up steps of a page that uses the backend worker. */
import { getElement } from "../platform/dom";
import { enableOfflineCaching } from "../platform/offline/register";
import { BackendClient } from "./client";
import { renderLoadingState } from "./loading-status";

const OFFLINE_CACHING_DELAY_MS = 200;

export function startBackend({ shouldCacheSite = true, minBundleCount = 0 } = {}): BackendClient {
  const backend = new BackendClient((state) => {
    renderLoadingState(state);
    // Caching waits until the backend is ready, so that it does not delay the first answer.
    if (state.phase === "ready" && shouldCacheSite) setTimeout(cacheSite, OFFLINE_CACHING_DELAY_MS);
  }, minBundleCount);
  const cacheSite = async () => (await enableOfflineCaching()) && backend.createSnapshot();
  void backend.startWorker();
  getElement("retry").addEventListener("click", () => backend.startWorker({ bypassCache: true }));
  return backend;
}

export function enableControls(): void {
  getElement("no-scripts").remove();
  for (const button of document.querySelectorAll<HTMLButtonElement>("[data-needs-scripts]")) {
    button.disabled = false;
  }
}

/**
 * The service worker, which caches the newest complete build for offline use.
 *
 * Asset names contain a content hash, so a page loads only its own build's assets. Pages are
 * fetched network-first, so a new build appears on the next load. A new worker activates as soon as
 * its build is cached, and continues to serve earlier builds' assets to the tabs that are open.
 */
import type { PrecacheEntry } from "workbox-precaching";
import { type CacheRequest, getCompilerCacheName, getRunnerCacheName } from "../protocol";
import { BuildCache } from "./build-cache";

declare const self: ServiceWorkerGlobalScope;
/** Written by pysrc/sitegen/offline.py. */
declare const MANIFEST: { build: string } & Record<"site" | "runner" | "compiler", PrecacheEntry[]>;

const NETWORK_TIMEOUT_MS = 2000;
const { scope } = self.registration;
const siteCache = new BuildCache(MANIFEST.site);
const runnerCache = new BuildCache(MANIFEST.runner, getRunnerCacheName(scope));
const compilerCache = new BuildCache(MANIFEST.compiler, getCompilerCacheName(scope));

self.addEventListener("install", (event) => event.waitUntil(installBuild(event)));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  const { build, keepRunner }: CacheRequest = event.data;
  const tasks = [siteCache.restoreMissingFiles(event)];
  if (keepRunner) tasks.push(runnerCache.restoreMissingFiles(event));
  if (build === MANIFEST.build) tasks.push(deleteUnusedBuilds(event));
  // The downloads fail offline. The page repeats its request when the connection returns.
  event.waitUntil(Promise.allSettled(tasks));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname.replace(/\/$/, "/index.html");
  // The page caches the compiler itself. If this worker forwarded that request, Chromium would not
  // propagate the page's abort to it before the response headers arrive.
  if (compilerCache.hasEntryInAnyVersion(url)) return;
  if (siteCache.hasEntry(`${url}/index.html`)) event.respondWith(redirectToDirectory(request.url));
  else if (siteCache.hasEntry(url) && url.endsWith(".html"))
    event.respondWith(fetchNetworkFirst(request.url, url));
  else if (siteCache.hasEntry(url) || url.startsWith(`${scope}assets/`)) {
    event.respondWith(fetchCacheFirst(request, url));
  }
});

async function installBuild(event: ExtendableEvent): Promise<void> {
  await siteCache.installFiles(event);
  if (await runnerCache.isCreated()) await runnerCache.installFiles(event);
  // A partial compiler cache is a page's download, which is either in progress or cancelled.
  if (await compilerCache.isCompleteInAnyVersion()) await compilerCache.installFiles(event);
  await self.skipWaiting();
}

/** Appends a slash, as a host does. Otherwise relative URLs would resolve one level too high. */
function redirectToDirectory(requestUrl: string): Response {
  const directoryUrl = new URL(requestUrl);
  directoryUrl.pathname += "/";
  return Response.redirect(directoryUrl);
}

/** Falls back to the cached `entryUrl` on a network error, an HTTP error or a timeout. */
async function fetchNetworkFirst(requestUrl: string, entryUrl: string): Promise<Response> {
  const pendingResponse = fetch(requestUrl, { cache: "no-cache", redirect: "manual" });
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS));
  const response = await Promise.race([pendingResponse.catch(() => undefined), timeout]);
  if (response && response.status < 400) return response;
  return (await siteCache.findResponse(entryUrl)) ?? pendingResponse;
}

/** A cache miss is forwarded with no integrity check, which would hide the download's progress. */
async function fetchCacheFirst(request: Request, entryUrl: string): Promise<Response> {
  return (
    (await siteCache.findResponse(entryUrl)) ??
    (await runnerCache.findResponse(entryUrl)) ??
    fetch(request)
  );
}

/** Deletes earlier builds' files if the sender of `event`, a tab of this build, is the only tab. */
async function deleteUnusedBuilds(event: ExtendableMessageEvent): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  // The sender may have closed or be navigating, so that the only tab left is an earlier build's.
  const senderId = (event.source as Client).id;
  if (tabs.some((tab) => tab.url.startsWith(scope) && tab.id !== senderId)) return;
  // A newer worker shares these caches, and its files would be deleted too.
  if (self.registration.installing || self.registration.waiting) return;
  const buildCaches = [siteCache, runnerCache, compilerCache];
  await Promise.all(buildCaches.map((cache) => cache.deleteEarlierBuilds(event)));
}

/** A list of one build's files, and the cache that they share with those of earlier builds. */
import { PrecacheController, type PrecacheEntry } from "workbox-precaching";
import { findMimeTypeMismatch } from "../mime";

export class BuildCache {
  readonly #precache: PrecacheController;

  constructor(entries: PrecacheEntry[], cacheName?: string) {
    const plugins = [{ cacheWillUpdate: filterResponse }];
    this.#precache = new PrecacheController({ cacheName, plugins });
    this.#precache.addToCacheList(entries);
  }

  get #cacheName(): string {
    return this.#precache.strategy.cacheName;
  }

  hasEntry(url: string): boolean {
    return this.#precache.getCacheKeyForURL(url) !== undefined;
  }

  /** Whether `url` is one of the listed assets, in this build's version or in another's. */
  hasEntryInAnyVersion(url: string): boolean {
    return this.#precache.getCachedURLs().map(stripContentHash).includes(stripContentHash(url));
  }

  isCreated(): Promise<boolean> {
    return caches.has(this.#cacheName);
  }

  /** Whether the cache holds every listed asset, in this build's version or in another's. */
  async isCompleteInAnyVersion(): Promise<boolean> {
    if (!(await this.isCreated())) return false;
    const requests = await (await caches.open(this.#cacheName)).keys();
    const cachedNames = new Set(requests.map(({ url }) => stripContentHash(url)));
    return this.#precache.getCachedURLs().every((url) => cachedNames.has(stripContentHash(url)));
  }

  /** Also finds an asset of an earlier build, since an asset's cache key is its URL. */
  findResponse(url: string): Promise<Response | undefined> {
    const cacheKey = this.#precache.getCacheKeyForURL(url) ?? url;
    return caches.match(cacheKey, { cacheName: this.#cacheName });
  }

  /** Caches every listed file during an install `event`. Rejects if any download fails. */
  async installFiles(event: ExtendableEvent): Promise<void> {
    await this.#precache.install(event);
  }

  /** Outside an install event, Workbox caches a missing file only if given its integrity hash. */
  async restoreMissingFiles(event: ExtendableEvent): Promise<void> {
    await caches.open(this.#cacheName);
    for (const [url, cacheKey] of this.#precache.getURLsToCacheKeys()) {
      const params = { cacheKey, integrity: this.#precache.getIntegrityForCacheKey(cacheKey) };
      const cacheFile = (cache: RequestCache) =>
        this.#precache.strategy.handle({ event, params, request: new Request(url, { cache }) });
      // The HTTP cache may hold another build's page, or a corrupt file.
      await cacheFile("default").catch(() => cacheFile("reload"));
    }
  }

  async deleteEarlierBuilds(event: ExtendableEvent): Promise<void> {
    if (await this.isCreated()) await this.#precache.activate(event);
  }
}

/** Turns `assets/llvm-0123abcd.bin` into `assets/llvm`. */
function stripContentHash(url: string): string {
  return url.replace(/-\w+\.\w+$/, "");
}

/** Excludes an error or a wrong MIME type from the cache, where it would outlast the host's fix. */
async function filterResponse({ request, response }: { request: Request; response: Response }) {
  return response.ok && !findMimeTypeMismatch(request.url, response) ? response : null;
}

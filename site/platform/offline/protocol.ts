/** The definitions that a page and the service worker share. */

/** The only message from a page to the service worker: cache every file that is missing. */
export interface CacheRequest {
  /** The id of the page's build. */
  build: string | undefined;
  /** Whether to cache the code runner too. Tabs of earlier builds send this key. */
  keepRunner: boolean;
}

/**
 * A page fills this cache when the user asks for the compiler. The service worker only updates it
 * after a deployment. `siteRoot` is the site's absolute URL.
 */
export function getCompilerCacheName(siteRoot: string): string {
  return `puzzlepad-compiler-${siteRoot}`;
}

/** If a page has created this cache, the service worker fills it as part of its installation. */
export function getRunnerCacheName(siteRoot: string): string {
  return `puzzlepad-runner-${siteRoot}`;
}

/** Downloads the Python modules that only jobs and the stress page need. */
import { config } from "../platform/config";
import { fetchBytes } from "../platform/downloads";
import { BUNDLE_COUNTS } from "./rpc";

/** By path. Retained after they resolve, because a restarted backend worker needs the bytes again. */
const downloads = new Map<string, Promise<ArrayBuffer>>();

/**
 * Returns the first `count` lazy bundles. Concurrent calls share each download. After a failure, the
 * next call retries.
 */
export function downloadLazyBundles(count: number): Promise<ArrayBuffer[]> {
  return Promise.all(
    config.lazyBundles.slice(0, count).map(({ path, bytes }) => {
      const download =
        downloads.get(path) ??
        fetchBytes(path, { expectedBytes: bytes }).catch((error) => {
          downloads.delete(path);
          throw error;
        });
      downloads.set(path, download);
      return download;
    }),
  );
}

/** Ignores a failure: the first call that needs the bundle retries, and reports its own failure. */
export function prefetchJobBundle(): void {
  downloadLazyBundles(BUNDLE_COUNTS.job).catch(() => {});
}

/** Caches the site from a page that does not run Python: the index or a statement. */
import { getElement, resolveSiteUrl } from "../dom";
import { enableOfflineCaching, isSavingData } from "./register";

/** Fetches Python first, since the next page's answer needs it. Does nothing with Save-Data. */
export async function prefetchSite(): Promise<void> {
  if (isSavingData()) return;
  const paths: string[] = JSON.parse(getElement("runtime-files").textContent);
  await Promise.allSettled(
    paths.map(async (path) => (await fetch(resolveSiteUrl(path), { priority: "low" })).blob()),
  );
  await enableOfflineCaching();
}

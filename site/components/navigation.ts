/** Connects a store to the browser's navigation: reload, Back and Forward, and the language link. */
import { getElement } from "../platform/dom";

export interface NavigationHandler {
  /** Called when the URL's fragment may have changed, by Back or by a link to the same page. */
  followNavigation(): Promise<void>;
  /** Called when the tab is hidden or unloaded, after which no more code may run. */
  handlePageHide(): void;
  /** Loads `path`, which is this page in the other language, with the current state. */
  transferState(path: string): void;
}

export function connectNavigation(store: NavigationHandler): void {
  const { pathname } = location;
  addEventListener("popstate", () => {
    // History entries from before a language switch have another path, but share this document.
    if (location.pathname !== pathname) location.reload();
    else void store.followNavigation();
  });
  addEventListener("hashchange", () => store.followNavigation());
  addEventListener("pagehide", () => store.handlePageHide());
  // A mobile browser may discard a hidden tab without firing `pagehide`.
  document.addEventListener("visibilitychange", () => document.hidden && store.handlePageHide());

  const languageLink = getElement<HTMLAnchorElement>("language");
  const otherLanguagePath = languageLink.pathname;
  languageLink.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    store.transferState(otherLanguagePath);
  });
}

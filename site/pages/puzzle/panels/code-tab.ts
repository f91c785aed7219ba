/** Loads the "Test my code" panel the first time that its tab is open. */
import { prefetchJobBundle } from "../../../backend/lazy-bundle";
import type { JobController } from "../../../execution/job-controller";
import { createParagraph, getElement } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import { cacheRunnerOffline } from "../../../platform/offline/register";
import { STALL_TIMEOUT_SECONDS, startIdleTimer } from "../../../platform/stall-detector";
import type { PageContext } from "../context";

/**
 * Returns a function that loads the panel and resolves to its job controller, or to undefined if
 * the import fails.
 */
export function connectCodeTab(context: PageContext): () => Promise<JobController | undefined> {
  let pendingLoad: Promise<JobController | undefined> | undefined;

  async function importAndMountPanel(): Promise<JobController | undefined> {
    prefetchJobBundle();
    const container = getElement("code-panel");
    container.replaceChildren(createParagraph(t("page.code.loading"), "hint"));
    const failureNotice = Object.assign(createParagraph(t("page.code.failed"), "notice bad"), {
      role: "alert",
    });
    // `import()` reports no progress, so keep awaiting it after the stall notice is shown.
    const cancelStallTimer = startIdleTimer(STALL_TIMEOUT_SECONDS, () =>
      container.replaceChildren(failureNotice),
    );
    const module = await import("./code-panel").catch(() => undefined);
    cancelStallTimer();
    if (!module) {
      container.replaceChildren(failureNotice);
      pendingLoad = undefined;
      return undefined;
    }
    container.replaceChildren();
    void cacheRunnerOffline();
    return module.mountCodePanel(context);
  }

  const loadPanel = () => (pendingLoad ??= importAndMountPanel());
  context.store.selectValue((page) => page.tab).subscribe((tab) => tab === "code" && loadPanel());
  return loadPanel;
}

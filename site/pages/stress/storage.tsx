/**
 * Connects the problem repository to the browser, and lists the stored problems with their sizes.
 */
import { computed, effect, signal } from "@preact/signals";
import { render } from "preact";
import { describeSaveTime } from "../../components/text-menu";
import { getElement } from "../../platform/dom";
import { t } from "../../platform/i18n";
import type { ProblemSummary } from "./state/schema";
import type { StressStore } from "./state/store";

/** Returns undefined if storage is denied, because Firefox then denies BroadcastChannel too. */
export function openTabChannel(root: string): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel(`puzzlepad:${root}stress`);
  } catch {
    return undefined;
  }
}

export function connectStorage(store: StressStore, channel: BroadcastChannel | undefined): void {
  const { repository } = store;
  channel?.addEventListener("message", () => repository.refreshSummaries());

  // Without persistence, a browser may evict the database when the disk is full or the site is
  // unused.
  const hasOwnProblem = computed(() => repository.summaries.value.some((each) => !each.fromLink));
  effect(() => {
    if (hasOwnProblem.value) navigator.storage?.persist?.().catch(() => {});
  });

  // Unloading the page would lose files that are still being read, or that storage has rejected.
  const isUnsaved = computed(() => !!store.pendingTasks || repository.hasFailed.value);
  const confirmLeaving = (event: Event) => store.isTransferring || event.preventDefault();
  effect(() => {
    if (!isUnsaved.value) return;
    addEventListener("beforeunload", confirmLeaving);
    return () => removeEventListener("beforeunload", confirmLeaving);
  });

  const estimate = signal<StorageEstimate>({});
  const updateEstimate = async () => {
    if (!getElement<HTMLDialogElement>("drafts").open) return;
    estimate.value = (await navigator.storage?.estimate?.().catch(() => {})) ?? {};
  };
  repository.summaries.subscribe(updateEstimate);
  new MutationObserver(updateEstimate).observe(getElement("drafts"), { attributeFilter: ["open"] });
  const LiveProblemList = () => <StoredProblems store={store} estimate={estimate.value} />;
  render(<LiveProblemList />, getElement("stored-problems"));
}

/**
 * Ignores the second click of a double click and key repeats, which would delete the next problem.
 */
function createDeleteHandlers(store: StressStore, id: string) {
  return {
    onClick(event: MouseEvent) {
      if (event.detail <= 1 && !store.pendingTasks)
        void store.enqueueTask(() => store.deleteProblem(id));
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    },
  };
}

export function describeSummaryTime(summary: ProblemSummary): string {
  return describeSaveTime({ ...summary, key: summary.id, text: "" }).join(" · ");
}

function StoredProblems({ store, estimate }: { store: StressStore; estimate: StorageEstimate }) {
  const summaries = store.repository.summaries.value.toSorted((a, b) => b.charCount - a.charCount);
  const news = store.notice.value;
  const { usage, quota } = estimate;
  return (
    <section>
      <h3>{t("own.problems")}</h3>
      {usage !== undefined && quota !== undefined && (
        <p>{t("own.storage.usage", { usage: formatSize(usage), quota: formatSize(quota) })}</p>
      )}
      {summaries.map((summary) => (
        <div key={summary.id} class="row draft">
          <span>
            {summary.name || t("own.untitled")} · {describeSummaryTime(summary)}
          </span>
          <span class="hint">{formatSize(summary.charCount)}</span>
          <button type="button" class="quiet" {...createDeleteHandlers(store, summary.id)}>
            {t("page.drafts.delete")}
          </button>
        </div>
      ))}
      <p role="status">
        {news?.kind === "deleted" && t("own.deleted", { name: news.problem.name })}
      </p>
    </section>
  );
}

function formatSize(bytes: number): string {
  return bytes < 2 ** 20
    ? t("page.drafts.size", { kilobytes: Math.ceil(bytes / 1024) })
    : t("own.storage.megabytes", { megabytes: Math.round((10 * bytes) / 2 ** 20) / 10 });
}

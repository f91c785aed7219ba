/** Notices about the open problem, shown above the editors. */
import { useComputed } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { JobController } from "../../execution/job-controller";
import { getLanguageSupport } from "../../execution/languages";
import { getElement } from "../../platform/dom";
import { formatError, t } from "../../platform/i18n";
import { QuestionNotice } from "./question";
import { restoreLeftovers } from "./state/example";
import type { ProblemInspector } from "./state/inspection";
import type { Notice, SkippedFile } from "./state/notices";
import { TESTLIB } from "./state/problem";
import type { StressStore } from "./state/store";

const MAX_LISTED_FILE_COUNT = 6;

export function ProblemNotices({
  store,
  inspector,
  jobController,
}: {
  store: StressStore;
  inspector: ProblemInspector;
  jobController: JobController;
}) {
  const isLink = useComputed(() => store.page.origin === "link").value;
  const isReading = useComputed(() => !!store.pendingTasks).value;
  const Notice = store.languages.value.map((name) => getLanguageSupport(name).Notice).find(Boolean);
  const [error, news, question] = [store.error.value, store.notice.value, store.prompt.value];
  // On a phone, the control that caused a notice may be far below it.
  useLayoutEffect(() => {
    const id = error ? "problem-error" : question ? "question" : news && "news";
    if (id) getElement(id).scrollIntoView({ block: "nearest" });
  }, [error, news, question]);
  return (
    <>
      <p id="problem-error" data-testid="error" class="notice bad" role="alert" hidden={!error}>
        {error && formatError(error)}
      </p>
      <div id="news" role="status">
        {news && <NewsNotice {...{ store, news }} />}
        <ExampleNotice store={store} />
      </div>
      {isReading && (
        <p id="reading" class="notice" role="status">
          {t("own.reading")}
        </p>
      )}
      {question && <QuestionNotice {...{ store, question }} />}
      {isLink && <p class="notice warn">{t("own.link")}</p>}
      <InspectionNotices {...{ store, inspector }} />
      {Notice && <Notice store={store} stopJob={() => jobController.stopJob()} />}
    </>
  );
}

function NewsNotice({ store, news }: { store: StressStore; news: Notice }) {
  const hasSkipped = news.kind === "files" && news.skipped.length + news.notes.length > 0;
  const closeNotice = () => {
    store.notice.value = null;
  };
  return (
    <div class={`notice row ${hasSkipped || news.kind === "forked" ? "warn" : ""}`}>
      <p>{describeNews(news)}</p>
      {news.kind === "deleted" && (
        <button
          type="button"
          onClick={() => {
            closeNotice();
            void store.enqueueTask(() => store.addProblem(news.problem));
          }}
        >
          {t("own.deleted.undo")}
        </button>
      )}
      <button type="button" class="quiet" onClick={closeNotice}>
        {t("page.close")}
      </button>
    </div>
  );
}

function ExampleNotice({ store }: { store: StressStore }) {
  const problemBeforeRemoval = store.beforeExampleRemoval.value;
  if (!problemBeforeRemoval) return null;
  const closeNotice = () => {
    store.beforeExampleRemoval.value = null;
  };
  const restoreExample = () => {
    store.updatePage(restoreLeftovers(store.problem.value, problemBeforeRemoval, store.names));
    closeNotice();
  };
  return (
    <div id="example-removed" class="notice row">
      <p>{t("own.example.removed")}</p>
      <button type="button" onClick={restoreExample}>
        {t("own.example.restore")}
      </button>
      <button type="button" class="quiet" onClick={closeNotice}>
        {t("page.close")}
      </button>
    </div>
  );
}

/** Lists the files that no run would use, and the files that are missing. */
function InspectionNotices({
  store,
  inspector,
}: {
  store: StressStore;
  inspector: ProblemInspector;
}) {
  const { skipped = [], missing = [] } = inspector.latest.value ?? {};
  return (
    <>
      {skipped.length > 0 && (
        <p id="unused-files" class="notice warn" role="status">
          {skipped.join(" ")}
        </p>
      )}
      {missing.length > 0 && (
        <div id="missing-files" class="notice warn row" role="status">
          <p>{[...missing, t("own.missing")].join(" ")}</p>
          <button type="button" onClick={() => store.updatePage({ unreadableFiles: {} })}>
            {t("own.missing.remove")}
          </button>
        </div>
      )}
    </>
  );
}

function describeNews(news: Notice): string {
  if (news.kind === "forked") return t("own.conflict_copy", { name: news.name });
  if (news.kind === "deleted") return t("own.deleted", { name: news.problem.name });
  const { importedPaths, skipped, notes } = news;
  return [
    ...(importedPaths.length ? [t("own.imported", { names: formatNameList(importedPaths) })] : []),
    ...(importedPaths.some((path) => path.endsWith(TESTLIB)) ? [t("own.testlib.stored")] : []),
    ...skipped.slice(0, MAX_LISTED_FILE_COUNT).map(describeSkipped),
    ...(skipped.length > MAX_LISTED_FILE_COUNT
      ? [t("own.skipped.more", { n: skipped.length - MAX_LISTED_FILE_COUNT })]
      : []),
    ...notes,
  ].join(" ");
}

function describeSkipped({ name, cause, maxBytes = 0 }: SkippedFile): string {
  return t(`own.skipped.${cause}`, { name, megabytes: maxBytes / 2 ** 20 });
}

function formatNameList(names: string[]): string {
  const listedNames = names.slice(0, MAX_LISTED_FILE_COUNT).join(", ");
  return names.length > MAX_LISTED_FILE_COUNT
    ? t("own.more", { names: listedNames, n: names.length - MAX_LISTED_FILE_COUNT })
    : listedNames;
}

/** The shared result view, with the stress page's actions on a verdict. */
import { computed, useComputed } from "@preact/signals";
import { render } from "preact";
import { getSettledResult, ResultView, repeatJob } from "../../components/code/result-view";
import { scrollToResult } from "../../components/verdict";
import type { JobController } from "../../execution/job-controller";
import type { StressRun } from "../../execution/stress-run";
import type { TestTexts } from "../../execution/test-source";
import { getElement } from "../../platform/dom";
import { t } from "../../platform/i18n";
import type { GoToLine } from "./editors";
import { DoubtResolution } from "./spec/doubt-resolution";
import { getInputOrigin, isFixedTest } from "./state/failures";
import { INPUT_SOURCE_ROLES } from "./state/file-names";
import type { ProblemTests } from "./state/problem-tests";
import type { StressStore } from "./state/store";

interface Props {
  store: StressStore;
  jobController: JobController;
  tests: ProblemTests;
  goToLine: GoToLine;
}

type ComparisonSuggestion = NonNullable<StressRun["suggestion"]>;

/** The verdict of Run all is above the test list, and any other is above the input box. */
export function connectResult(props: Props): void {
  const { store, jobController } = props;
  const isAboutTests = computed(() => store.page.jobResult?.kind === "tests");
  const InputOutcome = () =>
    !isAboutTests.value && <StressResult {...props} detailsContainer={getElement("evidence")} />;
  const TestsOutcome = () => isAboutTests.value && <StressResult {...props} />;
  render(<InputOutcome />, getElement("outcome"));
  render(<TestsOutcome />, getElement("tests-outcome"));

  const isRunning = computed(() => jobController.progress.value !== null);
  const revealInput = () => revealElement(getElement("run-section"));
  // The start of a job shows its progress, and the end shows its verdict.
  const revealResult = () =>
    isAboutTests.peek() ? revealElement(getElement("tests-section")) : revealInput();
  isRunning.subscribe((hasStarted) => hasStarted && revealResult());
  jobController.endedJobCount.subscribe((count) => count && revealResult());
  jobController.shownTestCount.subscribe((count) => count && revealInput());
  store.openedProblemCount.subscribe(() => getElement("test-result").scrollTo(0, 0));
}

/** Scrolls by the minimum distance that shows `element`, or its start if it does not fit. */
export function revealElement(element: HTMLElement): void {
  scrollToResult(element);
  const start = element.querySelector<HTMLElement>(":scope > :not(:empty)");
  if (start) scrollToResult(start);
}

function StressResult(props: Props & { detailsContainer?: HTMLElement }) {
  const { store, jobController, tests, goToLine, detailsContainer } = props;
  const result = useComputed(() => getSettledResult(store, jobController)).value;
  const isStale = useComputed(() => store.isStale).value;
  const isFileEdited = useComputed(() => {
    const file = store.page.jobResult?.judged?.file ?? "";
    return store.page.jobResult?.setup.files[file] !== store.page.files[file];
  }).value;
  const { file = "", expected = null, marks, suggestion } = result?.judged ?? {};
  function applySuggestion({ tolerance, ignore_case }: ComparisonSuggestion): void {
    store.updatePage({ ...(tolerance && { tolerance }), ...(ignore_case && { ignoreCase: true }) });
    repeatJob(jobController, result);
  }
  return (
    <ResultView
      {...{ store, jobController }}
      placeholder={<Instructions {...{ store, goToLine }} />}
      staleMessage={isStale ? t("own.stale") : undefined}
      verdictAction={
        <>
          {suggestion && (
            <button type="button" id="suggestion" onClick={() => applySuggestion(suggestion)}>
              {describeSuggestion(suggestion)}
            </button>
          )}
          <KeepTestButton {...{ store, tests }} />
          <DoubtResolution {...{ store, jobController, goToLine }} />
        </>
      }
      source={{
        name: file,
        diagnostics: result?.diagnostics[file] ?? [],
        goToLine: isFileEdited ? undefined : (line) => goToLine(file, line),
        fallbackAction: file !== result?.setup.solutionPath && !isFileEdited && (
          <button type="button" id="open-faulty-file" onClick={() => goToLine(file, 1)}>
            {t("own.open_file", { name: file })}
          </button>
        ),
      }}
      comparison={{ expected, ranges: marks }}
      detailsContainer={detailsContainer}
    />
  );
}

/** On a phone the statement's tab is far below, so a problem without inputs has a button for it. */
function Instructions({ store, goToLine }: Pick<Props, "store" | "goToLine">) {
  const { names, problem } = store;
  const isExample = useComputed(() => store.page.origin === "page" && store.page.isExample).value;
  const hasInputSource = useComputed(() =>
    INPUT_SOURCE_ROLES.some((role) => names.getText(problem.value, role)),
  ).value;
  const openStatement = () => goToLine(names.getFirstPath(problem.value, "statement"), 1);
  if (isExample) return <p class="notice">{t("own.placeholder.example")}</p>;
  if (hasInputSource) return <p class="notice">{t("own.placeholder.ready")}</p>;
  return (
    <div class="notice">
      <p>{t("own.placeholder")}</p>
      <button type="button" id="open-statement" onClick={openStatement}>
        {t("own.statement.open")}
      </button>
    </div>
  );
}

/** Adds the result's input to the user's tests, with its expected output. */
function KeepTestButton({ store, tests }: Pick<Props, "store" | "tests">) {
  const test = useComputed(() => findKeepableTest(store)).value;
  function keepTest(texts: TestTexts): void {
    const id = tests.addTest(texts);
    const selector = `#tests [data-id="${CSS.escape(id)}"] button`;
    requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
  }
  return (
    test && (
      <button type="button" id="keep-test" onClick={() => keepTest(test)}>
        {t("own.keep_test")}
      </button>
    )
  );
}

/** Returns null unless the solution was judged on an input that is not yet a fixed test. */
function findKeepableTest({ page, problem, names }: StressStore): TestTexts | null {
  const { judged, setup, input } = page.jobResult ?? {};
  // An input on which a helper program failed may be invalid.
  if (!judged?.input || !input || judged.file !== setup?.solutionPath) return null;
  if (judged.verdict.status === "unsupported") return null;
  if (getInputOrigin(page, input, names) === "unconfirmed") return null;
  return isFixedTest(problem.value, input, names) ? null : { input, expected: judged.expected };
}

function describeSuggestion({ tolerance, ignore_case }: ComparisonSuggestion): string {
  const kind = tolerance ? (ignore_case ? "both" : "tolerance") : "case";
  return t(`own.suggest.${kind}`, { tolerance: String(tolerance) });
}

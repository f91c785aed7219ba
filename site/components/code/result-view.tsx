/** The result view of both pages: a job's progress, then its verdict, diagnostics and outputs. */
import { useComputed } from "@preact/signals";
import { type ComponentChildren, createPortal } from "preact";
import {
  type Diagnostic,
  getCurrentResult,
  type JobResult,
  type JudgedRun,
  type TextRange,
} from "../../backend/results";
import { InputError } from "../../backend/rpc";
import type { JobController } from "../../execution/job-controller";
import type { Content } from "../../platform/content";
import { localizeText, t } from "../../platform/i18n";
import { describeTestRun } from "../test-list/descriptions";
import { Verdict, type VerdictProps } from "../verdict";
import { OutputText, Stderr, Stdout } from "./outputs";

interface ResultSource<Result extends JobResult> {
  readonly page: { jobResult: Result | null; input: Content };
}

interface Props {
  store: ResultSource<JobResult>;
  jobController: JobController;
  /** Shown when there is neither a running job nor a verdict. */
  placeholder: ComponentChildren;
  /** Omits the result, for a page that shows another verdict meanwhile. */
  isHidden?: boolean;
  /** Says what has changed since the result, if the page knows. Other changes are detected here. */
  staleMessage: string | undefined;
  /** A likely cause, shown first in a verdict whose status is "error". */
  errorHint?: string | undefined;
  /** A button inside the verdict. It is omitted while the result is stale. */
  verdictAction: ComponentChildren;
  /** The program that the verdict is about. */
  source: SourceProps;
  /** If given, the outputs come first, to be laid out beside the input box. */
  comparison?: OutputComparison;
  /** The element for everything after the verdict. By default that follows the verdict. */
  detailsContainer?: HTMLElement;
}

interface SourceProps {
  /** The file name, on a page that has several programs. */
  name?: string;
  diagnostics: Diagnostic[];
  /** Undefined once the source is edited, since the line numbers no longer apply. */
  goToLine: ((line: number) => void) | undefined;
  /** A button for a verdict that has no line number. */
  fallbackAction?: ComponentChildren;
}

interface OutputComparison {
  expected: string | null;
  /** The first difference, in the actual output and in `expected`. */
  ranges: readonly TextRange[] | null | undefined;
}

export function ResultView(props: Props) {
  const { store, jobController, isHidden, errorHint, detailsContainer } = props;
  const isRunning = useComputed(() => jobController.progress.value !== null).value;
  const startError = useComputed(() => jobController.currentError).value;
  const settledResult = useComputed(() => getSettledResult(store, jobController)).value;
  const result = isHidden ? null : settledResult;
  const errorVerdict = !isHidden && !isRunning && startError && describeStartError(startError);
  const verdict = result ? describeResult(result, jobController) : errorVerdict;
  const change = useComputed(() => findChange(store, jobController)).value;
  const staleMessage = result
    ? (props.staleMessage ?? (change && t(`code.stale.${change}`)))
    : undefined;
  const details = result?.judged && (
    <ResultDetails
      {...props}
      input={result.input}
      judged={result.judged}
      isStale={!!staleMessage}
    />
  );
  return (
    <>
      <div id="test-verdict" aria-live="polite">
        {verdict && (
          <Verdict
            {...verdict}
            lines={
              errorHint && verdict.status === "error"
                ? [errorHint, ...verdict.lines]
                : verdict.lines
            }
            staleMessage={staleMessage}
            line={result?.judged?.run.line}
          >
            {result && !staleMessage && props.verdictAction}
            <SearchDetails details={result?.details} />
          </Verdict>
        )}
      </div>
      <ProgressBar jobController={jobController} />
      {!verdict && !isRunning && props.placeholder}
      {detailsContainer ? createPortal(details, detailsContainer) : details}
    </>
  );
}

/** Returns the current result, or null while a job has yet to give its verdict. */
export function getSettledResult<Result extends JobResult>(
  store: ResultSource<Result>,
  jobController: JobController,
): Result | null {
  const isPending = jobController.progress.value && !jobController.isConfirming.value;
  return isPending ? null : getCurrentResult(store.page);
}

/** Starts another job of the same kind as `result`. */
export function repeatJob(jobController: JobController, result: JobResult | null): void {
  if (result?.kind === "run") void jobController.startRun();
  else if (result?.kind === "tests") void jobController.startRunAll();
  else void jobController.startHunt();
}

/** Returns `diagnostics` if `judged` is a failure. Warnings are not shown for an accepted run. */
export function selectVisibleDiagnostics(
  judged: JudgedRun | null | undefined,
  diagnostics: Diagnostic[] = [],
): Diagnostic[] {
  return judged && judged.verdict.status !== "accepted" ? diagnostics : [];
}

/** Returns what has changed since the current result, if anything has. */
function findChange(
  store: ResultSource<JobResult>,
  jobController: JobController,
): "settings" | "input" | "tests" | undefined {
  const result = getSettledResult(store, jobController);
  if (!result) return undefined;
  if (result.jobKey && result.jobKey !== jobController.jobKey.value) return "settings";
  if (result.input !== null && result.input !== store.page.input.text) return "input";
  const isListVerdict = result.kind === "tests" && result.finished && !result.judged;
  return isListVerdict && jobController.testResults.counts.value.unknown ? "tests" : undefined;
}

function describeResult(result: JobResult, { testResults }: JobController): VerdictProps {
  const { kind, judged, passed, conclusive, finished } = result;
  const summary = result.summary.map(localizeText);
  if (!judged) {
    if (kind === "tests") return describeTestRun(testResults.entries.value, finished);
    if (finished && passed && conclusive === false)
      return { status: "unsupported", title: t("code.hunt.inconclusive"), lines: summary };
    const status = !finished ? "stopped" : passed ? "accepted" : "unsupported";
    return { status, title: t(`code.${kind}.${status}`), lines: summary };
  }
  const { status, title, reason, details } = judged.verdict;
  const lines = [reason, ...details].map(localizeText);
  if (summary.length) lines.push(summary.join(" "));
  if (judged.code === null) return { status, title: t("code.uncompared"), lines, isNeutral: true };
  return { status, title: localizeText(title), lines };
}

/** How a stress test found and shrank its counterexample. */
function SearchDetails({ details }: Pick<JobResult, "details">) {
  if (!details?.length) return null;
  return (
    <details id="search-details">
      <summary>{t("code.search_details")}</summary>
      <p>{details.map(localizeText).join(" ")}</p>
    </details>
  );
}

function describeStartError(error: Error): VerdictProps {
  const status = error instanceof InputError ? "error" : "unsupported";
  return { status, title: t("code.not_run"), lines: [error.message] };
}

function ProgressBar({ jobController }: { jobController: JobController }) {
  const progress = jobController.progress.value;
  if (!progress) return null;
  const { text, secondsLeft, seconds } = progress;
  return (
    <div class="progress hint">
      <label for="code-progress">{text}</label>
      {secondsLeft === undefined || seconds === undefined ? (
        <progress key="indeterminate" id="code-progress" />
      ) : (
        <>
          <span>{t("code.seconds_left", { seconds: Math.ceil(secondsLeft) })}</span>
          <progress id="code-progress" max={seconds} value={seconds - secondsLeft} />
        </>
      )}
    </div>
  );
}

function ResultDetails(
  props: Props & { input: string | null; judged: JudgedRun; isStale: boolean },
) {
  const { store, jobController, source, comparison, input, judged, isStale } = props;
  const { run } = judged;
  const isInputShown = useComputed(
    () => store.page.jobResult?.input === store.page.input.text,
  ).value;
  const counterexampleButton = input !== null && !isInputShown && (
    <button type="button" onClick={() => jobController.showCounterexample()}>
      {t("code.counterexample")}
    </button>
  );
  // Outputs beside a different input would be misleading.
  if (comparison && counterexampleButton) return counterexampleButton;
  return (
    <>
      {counterexampleButton}
      {comparison && <ComparedOutputs {...{ run, isStale }} {...comparison} />}
      <SourceLinks {...source} judged={judged} />
      {!comparison && <Stdout {...{ run, isStale }} />}
      <Stderr {...{ run, isStale }} />
    </>
  );
}

function ComparedOutputs(props: Pick<JudgedRun, "run"> & OutputComparison & { isStale: boolean }) {
  const { run, expected, ranges, isStale } = props;
  return (
    <div class="outputs">
      <Stdout {...{ run, isStale }} highlight={ranges?.[0]} />
      {expected !== null && (
        <OutputText name="expected" text={expected} isStale={isStale} highlight={ranges?.[1]} />
      )}
    </div>
  );
}

/** The compiler's diagnostics, and a button that moves the editor to the verdict's line. */
function SourceLinks({ name, goToLine, judged, ...source }: SourceProps & { judged: JudgedRun }) {
  const { line } = judged.run;
  const diagnostics = selectVisibleDiagnostics(judged, source.diagnostics);
  return (
    <>
      <DiagnosticList {...{ diagnostics, goToLine }} />
      {line && goToLine && diagnostics[0]?.severity !== "error" && (
        <button type="button" id="go-to-line" onClick={() => goToLine(line)}>
          {name
            ? t("code.go_to_file_line", { name, line: String(line) })
            : t("code.go_to_line", { line: String(line) })}
        </button>
      )}
      {!line && source.fallbackAction}
    </>
  );
}

function DiagnosticList({ diagnostics, goToLine }: Pick<SourceProps, "diagnostics" | "goToLine">) {
  if (!diagnostics[0]) return null;
  return (
    <div id="diagnostics">
      <h3>{t(`code.diagnostics.${diagnostics[0].severity}`)}</h3>
      <ul>
        {diagnostics.map(({ line, text }) => (
          <li key={`${line} ${text}`}>
            <button
              type="button"
              class="quiet"
              disabled={!goToLine}
              onClick={() => goToLine?.(line)}
            >
              {t("code.line", { line: String(line) })}
            </button>
            <span lang="en">{text}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

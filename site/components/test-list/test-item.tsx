/** One test of the list: a line with its verdict, which expands to its input and outputs. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TestRow } from "../../backend/results";
import type { JobController } from "../../execution/job-controller";
import { getRowState, type TestEntry } from "../../execution/test-results";
import type { TestTexts } from "../../execution/test-source";
import { localizeText, t } from "../../platform/i18n";
import { formatResourceUsage } from "../code/outputs";
import { DoubtList } from "../doubt-list";
import { describeEntry } from "./descriptions";
import { TestField } from "./test-field";

const MAX_PREVIEW_CHARS = 80;

interface Props {
  entry: TestEntry;
  jobController: JobController;
  /** Whether the test's input is in the input box. */
  isLoaded: boolean;
  isExpandedByDefault: boolean;
  /** Each new non-null value expands the test. */
  revealRequest: object | null;
  onEdit(): void;
  onRemove(): void;
}

export function TestItem(props: Props) {
  const { entry, jobController, isLoaded, revealRequest, onEdit, onRemove } = props;
  const { test, row, isStale } = entry;
  const { testSource } = jobController;
  const element = useRef<HTMLLIElement>(null);
  // Undefined leaves the choice to the verdict.
  const [isExpandedByUser, setExpanded] = useState<boolean>();
  const runCount = jobController.testResults.runCount.value;
  useLayoutEffect(() => {
    const isBeingEdited = element.current?.querySelector("textarea:focus");
    if (!isBeingEdited) setExpanded(undefined);
  }, [runCount]);
  useLayoutEffect(() => {
    if (revealRequest) setExpanded(true);
  }, [revealRequest]);

  const isExpanded = isExpandedByUser ?? props.isExpandedByDefault;
  const { tone, code, label } = describeEntry(entry);
  const isKeepable =
    test.kind === "counterexample" && !testSource.hasComputedAnswers && !test.isUnconfirmed;
  function editTest(changes: Partial<TestTexts>): void {
    setExpanded(true);
    onEdit();
    testSource.editTest(test.id, changes);
  }
  function keepCounterexample(): void {
    const expected = row?.isComplete && !isStale ? row.judged.expected : null;
    element.current?.querySelector("button")?.focus(); // The pressed button is about to go.
    testSource.addTest({ input: test.input, expected: test.expected ?? expected ?? null });
  }
  return (
    <li
      ref={element}
      data-testid="test"
      data-id={test.id}
      data-verdict={row?.judged.code ?? undefined}
      data-stale={isStale}
      data-confirmed={row?.isConfirmed}
      aria-current={isLoaded}
    >
      <div class="test-head">
        <button
          type="button"
          class="test-toggle"
          aria-expanded={isExpanded}
          onClick={() => setExpanded(!isExpanded)}
        >
          <span class="test-badge" data-tone={tone} title={label} aria-hidden="true">
            {code}
          </span>
          <span class="test-title">
            <span class="test-name">{test.name}</span>
            <span class="unseen">: {label}. </span>
            <span class="hint">{formatNote(entry)}</span>
          </span>
        </button>
        <button
          type="button"
          class="quiet"
          data-testid="load-test"
          title={t("code.tests.load.tooltip")}
          aria-label={`${t("code.tests.load")}: ${test.name}`}
          disabled={!!test.loadError}
          onClick={() => jobController.showTest(test)}
        >
          {t("code.tests.load")}
        </button>
        {isKeepable && (
          <button
            type="button"
            class="quiet"
            data-testid="keep-test"
            title={t("code.tests.keep.tooltip")}
            aria-label={`${t("code.tests.keep")}: ${test.name}`}
            onClick={keepCounterexample}
          >
            {t("code.tests.keep")}
          </button>
        )}
        {!test.isReadOnly && (
          <button
            type="button"
            class="quiet"
            data-testid="remove-test"
            title={t("code.tests.remove", { name: test.name })}
            aria-label={t("code.tests.remove", { name: test.name })}
            onClick={onRemove}
          >
            ×
          </button>
        )}
      </div>
      {isExpanded && test.loadError && <p class="test-message">{test.loadError}</p>}
      {isExpanded && !test.loadError && (
        <>
          {row && <RowMessages row={row} />}
          <TestFields {...{ entry, jobController }} onEdit={editTest} />
        </>
      )}
    </li>
  );
}

function RowMessages({ row }: { row: TestRow }) {
  const { title, reason, details } = row.judged.verdict;
  const state = getRowState(row);
  // The badge names a plain wrong answer, and the reason says the rest.
  const hasTitle = state === "unjudged" || (state === "failed" && row.judged.code !== "WA");
  const lines = [...(state === "passed" ? [] : [reason]), ...details].map(localizeText);
  if (!lines.length) return null;
  return (
    <div class="test-message">
      {hasTitle && <strong>{localizeText(title)}</strong>}
      {lines.map((text, index) => (
        <p key={index}>{text}</p>
      ))}
      <DoubtList doubts={row.judged.doubts ?? []} />
    </div>
  );
}

function TestFields({
  entry: { test, row, isStale },
  jobController,
  onEdit,
}: Pick<Props, "entry" | "jobController"> & { onEdit(changes: Partial<TestTexts>): void }) {
  const { hasComputedAnswers } = jobController.testSource;
  const { run, marks, expected, hasOtherAnswers } = row?.judged ?? {};
  const isAnswerStored = test.expected !== null;
  const isEditable = !test.isReadOnly && !test.isUnconfirmed;
  const onSubmit = () => void jobController.startRunAll();
  const shared = { testName: test.name, onSubmit };
  return (
    <div class="test-fields">
      <TestField
        {...shared}
        name="input"
        label={t("page.input")}
        text={test.input}
        onEdit={isEditable ? (input) => onEdit({ input }) : undefined}
      />
      <TestField
        {...shared}
        name="expected"
        label={t(hasOtherAnswers ? "code.tests.one_answer" : "code.expected")}
        text={test.expected ?? expected ?? ""}
        isComputed={!isAnswerStored}
        isStale={isStale && !isAnswerStored}
        highlight={isStale ? null : isAnswerStored ? row?.expectedMark : marks?.[1]}
        placeholder={t(hasComputedAnswers ? "code.tests.computed" : "code.tests.optional")}
        onEdit={
          isEditable && !hasComputedAnswers
            ? (text) => onEdit({ expected: text || null })
            : undefined
        }
      />
      <TestField
        {...shared}
        name="stdout"
        label={t("code.stdout")}
        text={row?.hasRun ? (run?.stdout ?? "") : ""}
        isStale={isStale}
        highlight={isStale ? null : marks?.[0]}
        placeholder={describeMissingOutput(row)}
      />
      {run?.stderr && (
        <TestField
          {...shared}
          name="stderr"
          label={t("code.stderr")}
          text={run.stderr}
          isStale={isStale}
        />
      )}
    </div>
  );
}

function describeMissingOutput(row: TestRow | undefined): string {
  if (!row) return t("code.tests.not_run");
  return t(row.hasRun ? "code.empty" : "code.tests.not_judged");
}

/** The time and memory of a current result, or else the start of the input. */
function formatNote({ test, row, isStale, isPending }: TestEntry): string {
  if (isStale && !isPending) return t("code.outdated");
  if (row?.hasRun && !isStale) return formatResourceUsage(row.judged.run);
  return test.input
    .slice(0, MAX_PREVIEW_CHARS)
    .trim()
    .replace(/\s*\n\s*/g, " ↵ ");
}

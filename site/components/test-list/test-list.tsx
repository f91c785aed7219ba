/** The list of tests of both kinds of page, with every verdict at a glance. */
import "./test-list.css";
import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { JobController } from "../../execution/job-controller";
import { findLeadingFailure, getEntryState, type TestEntry } from "../../execution/test-results";
import type { ListedTest } from "../../execution/test-source";
import { t } from "../../platform/i18n";
import { describeCounts, describeEntry } from "./descriptions";
import { TestItem } from "./test-item";

/** This many tests are rendered at first, and as many failures and counterexamples from the rest. */
const PAGE_SIZE = 30;
const MAX_OVERVIEW_COUNT = 100;
/** In a list up to this long, a test with no result is expanded. */
const MAX_SHORT_LIST_LENGTH = 3;
const MAX_EXPANDED_COUNT = 10;

/** The test to reveal. An object, so that revealing the same test again is a change. */
type RevealRequest = { id: string; selector: string } | null;

export function TestList({ jobController }: { jobController: JobController }) {
  const { testSource, testResults } = jobController;
  const entries = testResults.entries.value;
  const [visibleCount, setVisibleCount] = useState(PAGE_SIZE);
  const [revealed, setRevealed] = useState<RevealRequest>(null);
  const [removal, setRemoval] = useState<{ test: ListedTest; restoreTest(): void } | null>(null);
  const [editedId, setEditedId] = useState<string>();
  const loadedInput = useComputed(() => jobController.inputText).value;
  const root = useRef<HTMLElement>(null);
  const undoButton = useRef<HTMLButtonElement>(null);
  const handledRequest = useRef<RevealRequest>(null);

  // The test may be rendered later than its request, if the source adds it asynchronously.
  useLayoutEffect(() => {
    if (!revealed || handledRequest.current === revealed) return;
    const item = `[data-id="${CSS.escape(revealed.id)}"]`;
    const target = root.current?.querySelector<HTMLElement>(`${item} ${revealed.selector}`);
    if (!target) return;
    handledRequest.current = revealed;
    target.focus({ preventScroll: true });
    target.closest("li")?.scrollIntoView({ block: "nearest" });
  });
  useLayoutEffect(() => undoButton.current?.focus({ preventScroll: true }), [removal]);

  const addTest = (input: string) =>
    setRevealed({ id: testSource.addTest({ input, expected: null }), selector: "textarea" });
  const revealTest = ({ id }: ListedTest) => setRevealed({ id, selector: ".test-toggle" });
  const removeTest = (test: ListedTest) =>
    setRemoval({ test, restoreTest: testSource.removeTest(test.id) });
  function undoRemoval(): void {
    removal?.restoreTest();
    if (removal) revealTest(removal.test);
    setRemoval(null);
  }

  const visibleEntries = selectVisibleEntries(entries, visibleCount, [revealed?.id, editedId]);
  const expandedEntries = visibleEntries
    .filter((entry) => needsAttention(entry, entries.length <= MAX_SHORT_LIST_LENGTH))
    .slice(0, MAX_EXPANDED_COUNT);
  const hiddenCount = entries.length - visibleEntries.length;
  const canAddInput =
    /\S/.test(loadedInput) && !entries.some(({ test }) => test.input === loadedInput);
  return (
    <section ref={root} class="test-list" data-testid="test-list" aria-labelledby="tests-title">
      <div class="row test-list-head">
        <h2 id="tests-title">{t("code.tests")}</h2>
        <p data-testid="test-summary">{describeCounts(entries, testResults.counts.value)}</p>
        <button type="button" data-testid="add-test" onClick={() => addTest("")}>
          {t("code.tests.add")}
        </button>
      </div>
      <Overview entries={entries} onSelect={revealTest} />
      {!entries.length && <p class="hint">{t("code.tests.none")}</p>}
      <ul>
        {visibleEntries.map((entry) => (
          <TestItem
            key={entry.test.id}
            {...{ entry, jobController }}
            isLoaded={entry.test.input === loadedInput && loadedInput !== ""}
            isExpandedByDefault={expandedEntries.includes(entry)}
            revealRequest={revealed?.id === entry.test.id ? revealed : null}
            onEdit={() => setEditedId(entry.test.id)}
            onRemove={() => removeTest(entry.test)}
          />
        ))}
      </ul>
      {(hiddenCount > 0 || canAddInput) && (
        <div class="row test-list-foot">
          {hiddenCount > 0 && (
            <button type="button" onClick={() => setVisibleCount(visibleCount + 3 * PAGE_SIZE)}>
              {t("code.tests.show_more", { count: hiddenCount })}
            </button>
          )}
          {canAddInput && (
            <button type="button" class="quiet" onClick={() => addTest(loadedInput)}>
              {t("code.tests.add_input")}
            </button>
          )}
        </div>
      )}
      {removal && (
        <div class="notice row test-removal">
          <p id="test-removal">{t("code.tests.removed", { name: removal.test.name })}</p>
          <button
            ref={undoButton}
            type="button"
            aria-describedby="test-removal"
            onClick={undoRemoval}
          >
            {t("code.tests.undo")}
          </button>
          <button
            type="button"
            class="quiet"
            aria-label={t("code.editor.close")}
            onClick={() => setRemoval(null)}
          >
            ×
          </button>
        </div>
      )}
    </section>
  );
}

/** One small button for each test, since expanded failures push later tests out of sight. */
function Overview({
  entries,
  onSelect,
}: {
  entries: readonly TestEntry[];
  onSelect(test: ListedTest): void;
}) {
  const hasResults = entries.some(({ row, isPending }) => row || isPending);
  if (!hasResults || entries.length < 2 || entries.length > MAX_OVERVIEW_COUNT) return null;
  return (
    <div class="test-overview">
      {entries.map((entry) => {
        const { tone, symbol, label } = describeEntry(entry);
        const title = `${entry.test.name}: ${label}`;
        return (
          <button
            key={entry.test.id}
            type="button"
            class="test-badge"
            data-tone={tone}
            title={title}
            aria-label={`${symbol} ${title}`}
            tabIndex={-1} // Each test's own row is in the tab order.
            onClick={() => onSelect(entry.test)}
          >
            {symbol}
          </button>
        );
      })}
    </div>
  );
}

/** True for a test that did not pass, is blank or could not be loaded. */
function needsAttention(entry: TestEntry, isListShort: boolean): boolean {
  const state = getEntryState({ ...entry, isStale: false });
  return state === "unknown" ? isListShort : state !== "passed";
}

/** Returns the first `maxCount` tests, failures and counterexamples, and those in `pinnedIds`. */
function selectVisibleEntries(
  entries: readonly TestEntry[],
  maxCount: number,
  pinnedIds: (string | undefined)[],
): TestEntry[] {
  // With no overview, a failure must not be hidden behind a page of tests that passed.
  const hasDistantFailure = entries.length > MAX_OVERVIEW_COUNT && findLeadingFailure(entries);
  const leadingCount = hasDistantFailure ? maxCount - PAGE_SIZE + MAX_SHORT_LIST_LENGTH : maxCount;
  let [failureCount, counterexampleCount] = [0, 0];
  return entries.filter((entry, index) => {
    // A stale failure counts too, so that its row remains while the code is being fixed.
    const state = getEntryState({ ...entry, isStale: false });
    const isEarlyFailure =
      (state === "failed" || state === "unjudged") && failureCount++ < maxCount;
    const isEarlyCounterexample =
      entry.test.kind === "counterexample" && counterexampleCount++ < maxCount;
    return (
      index < leadingCount ||
      isEarlyFailure ||
      isEarlyCounterexample ||
      pinnedIds.includes(entry.test.id)
    );
  });
}

/** The words and symbols for the results of a list of tests. */
import {
  findLeadingFailure,
  getEntryState,
  getRowState,
  type TestCounts,
  type TestEntry,
} from "../../execution/test-results";
import { localizeText, t } from "../../platform/i18n";
import type { VerdictProps } from "../verdict";

interface EntryDescription {
  tone: "good" | "bad" | "warn" | "neutral" | "stale";
  /** The text of the row's badge. */
  code: string;
  /** The text of the overview's badge. */
  symbol: string;
  label: string;
}

export function describeEntry({ test, row, isStale, isPending }: TestEntry): EntryDescription {
  const describeWithSymbol = (tone: EntryDescription["tone"], symbol: string, label: string) => ({
    tone,
    code: symbol,
    symbol,
    label,
  });
  if (test.loadError) return describeWithSymbol("warn", "!", t("code.tests.not_loaded"));
  if (isPending) return describeWithSymbol("neutral", "…", t("code.running"));
  if (!row) return describeWithSymbol("neutral", "–", t("code.tests.not_run"));
  const state = getRowState(row);
  const verdict = localizeText(row.judged.verdict.title);
  const title = row.isConfirmed ? verdict : t("code.tests.unconfirmed", { verdict });
  const code = `${row.judged.code}${row.isConfirmed ? "" : "?"}`;
  let description: EntryDescription = describeWithSymbol("bad", code, title);
  if (row.judged.code === "DIFFERS") description = describeWithSymbol("warn", code, title);
  if (state === "passed") description = { tone: "good", code, symbol: "✓", label: title };
  if (state === "unjudged") description = describeWithSymbol("warn", "!", title);
  if (state === "uncompared") description = describeWithSymbol("warn", "?", t("code.uncompared"));
  return isStale
    ? { ...description, tone: "stale", label: `${description.label} ${t("code.outdated")}` }
    : description;
}

/** Such as "7 of 10 passed · 2 WA · 1 TLE". Only current results count. */
export function describeCounts(entries: readonly TestEntry[], counts: TestCounts): string {
  const { total, passed, unjudged, uncompared, unknown } = counts;
  const hasStaleRows = entries.some(({ isStale }) => isStale);
  const isRunning = entries.some(({ isPending }) => isPending);
  if (unknown === total && !isRunning) {
    if (!total) return "";
    return hasStaleRows
      ? t("code.tests.all_stale")
      : t("code.tests.count.unknown", { count: total });
  }
  const failureCounts = new Map<string, number>();
  for (const entry of entries) {
    const code = getEntryState(entry) === "failed" && entry.row?.judged.code;
    if (code) failureCounts.set(code, (failureCounts.get(code) ?? 0) + 1);
  }
  const otherCounts = Object.entries({ unjudged, uncompared, unknown: isRunning ? 0 : unknown });
  // After a stress test only its counterexample has a result, and "0 passed" would mislead.
  const hasPassedCount = passed > 0 || !unknown || isRunning;
  return [
    ...(hasPassedCount ? [t("code.tests.passed", { passed, total })] : []),
    ...[...failureCounts].map(([code, count]) => t("code.tests.count.failed", { code, count })),
    ...otherCounts
      .filter(([, count]) => count)
      .map(([state, count]) => t(`code.tests.count.${state}`, { count })),
  ].join(" · ");
}

/**
 * The verdict of Run all, which leads with the first failure. Stale rows count, so that it can
 * stay visible, marked as stale, while the user fixes the code.
 */
export function describeTestRun(entries: readonly TestEntry[], isFinished: boolean): VerdictProps {
  if (!isFinished) return { status: "stopped", title: t("code.run.stopped"), lines: [] };
  const states = entries.map((entry) => getEntryState({ ...entry, isStale: false }));
  const total = states.filter((state) => state !== "blank").length;
  const passed = states.filter((state) => state === "passed").length;
  const summary = t("code.tests.passed", { passed, total });
  if (!total)
    return { status: "unsupported", title: t("code.not_run"), lines: [t("code.tests.none")] };
  if (passed === total) return { status: "accepted", title: summary, lines: [] };
  const failure = findLeadingFailure(entries);
  if (!failure) {
    const lines = states.includes("uncompared") ? [t("code.tests.needs_answer")] : [];
    return { status: "unsupported", title: summary, lines };
  }
  const { test, row } = failure;
  const title = t("code.tests.failure", {
    name: test.name,
    verdict: row ? localizeText(row.judged.verdict.title) : t("code.tests.not_loaded"),
  });
  if (!row) return { status: "unsupported", title, lines: [test.loadError ?? "", summary] };
  const { status, reason } = row.judged.verdict;
  return { status, title, lines: [localizeText(reason), summary] };
}

/** The shared result view, with the puzzle page's staleness messages and rule suggestion. */
import { useComputed } from "@preact/signals";
import { getLanguageTitle } from "../../../components/code/language-menu";
import { getSettledResult, ResultView, repeatJob } from "../../../components/code/result-view";
import type { JobController } from "../../../execution/job-controller";
import { t } from "../../../platform/i18n";
import { getBuildKey, getSettings, hasNewerCode, type PuzzlePage } from "../state/page";
import { createSettingsAccess } from "../state/settings";
import type { PuzzleStore } from "../state/store";
import { detectMismatchedLanguage } from "./code-language";
import { RuleSuggestion, selectRule } from "./rule-menu";

interface Props {
  store: PuzzleStore;
  jobController: JobController;
  goToLine(line: number): void;
}

export function CodeResult({ store, jobController, goToLine }: Props) {
  const result = useComputed(() => getSettledResult(store, jobController)).value;
  const isHidden = useComputed(() => store.page.tab !== "code").value;
  const staleReason = useComputed(() => getStaleReason(store.page)).value;
  const detected = useComputed(() => detectMismatchedLanguage(store.page)).value;
  function rejudgeWithRule(rule: string): void {
    selectRule(createSettingsAccess(store, "code"), rule);
    repeatJob(jobController, result);
  }
  return (
    <ResultView
      {...{ store, jobController, isHidden }}
      placeholder={<p class="hint">{t("code.placeholder")}</p>}
      staleMessage={staleReason && t(`code.stale.${staleReason}`)}
      errorHint={
        detected && !staleReason
          ? t("code.mismatch", { language: getLanguageTitle(detected) })
          : undefined
      }
      verdictAction={
        <RuleSuggestion rule={result?.judged?.verdict.offer} onAccept={rejudgeWithRule} />
      }
      source={{
        diagnostics: result?.diagnostics ?? [],
        goToLine: staleReason === "code" ? undefined : goToLine,
      }}
    />
  );
}

function getStaleReason(page: PuzzlePage): "code" | "build" | "rule" | undefined {
  if (hasNewerCode(page)) return "code";
  if (page.jobResult && page.jobResult.buildKey !== getBuildKey(page)) return "build";
  return page.jobResult && page.jobResult.rule !== getSettings(page, "code").rule
    ? "rule"
    : undefined;
}

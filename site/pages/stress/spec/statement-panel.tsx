/** The panel below the statement's editor: what the statement gave, and the spec. */
import { useComputed } from "@preact/signals";
import { t } from "../../../platform/i18n";
import type { SpecInferrer } from "../state/spec-inferrer";
import { InferButton, type SpecPanelProps } from "./spec-panel";

export function StatementPanel({ store, inferrer }: SpecPanelProps) {
  const { names, problem } = store;
  const specText = useComputed(() => names.getText(problem.value, "spec")).value;
  const summary = inferrer.summary.value;
  const isSpecKept = summary && inferrer.hasKeptSpec.value;
  const openSpec = () => store.updatePage({ openPath: names.getFirstPath(problem.value, "spec") });
  return (
    <>
      <div id="statement-summary" role="status">
        {summary && <p class="hint">{describeSummary(summary)}</p>}
        {isSpecKept && <p class="notice warn">{t("own.statement.kept")}</p>}
      </div>
      {specText && (
        <>
          <div class="row spec-actions">
            <h3>{t("own.role.spec")}</h3>
            <button type="button" id="open-spec" onClick={openSpec}>
              {t("own.statement.open_spec")}
            </button>
            {isSpecKept && <InferButton inferrer={inferrer} hasSpec />}
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
          <section class="spec-panel" aria-label={t("own.role.spec")} tabIndex={0}>
            <pre data-testid="inferred-spec">{specText}</pre>
          </section>
        </>
      )}
    </>
  );
}

function describeSummary(summary: NonNullable<SpecInferrer["summary"]["value"]>): string {
  const { samples, timeLimit, memoryLimit, tolerance, ignoreCase } = summary;
  return [
    samples.length
      ? t("own.statement.samples", { n: samples.length })
      : t("own.statement.no_samples"),
    ...(timeLimit ? [t("own.statement.seconds", { seconds: timeLimit })] : []),
    ...(memoryLimit ? [t("own.statement.megabytes", { megabytes: memoryLimit })] : []),
    ...(tolerance ? [`${t("own.tolerance")}: ${tolerance}`] : []),
    ...(ignoreCase ? [t("own.ignore_case")] : []),
  ].join(" · ");
}

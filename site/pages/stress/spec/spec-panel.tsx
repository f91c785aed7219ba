/** The panel below the spec's editor: its errors, generated inputs, and what remains to check. */
import { useComputed } from "@preact/signals";
import type { Diagnostic } from "../../../backend/results";
import { DoubtList, type SpecRemark } from "../../../components/doubt-list";
import { t } from "../../../platform/i18n";
import { confirmSpec } from "../state/spec-edits";
import type { SpecInferrer } from "../state/spec-inferrer";
import type { SpecPreview, SpecPreviewer } from "../state/spec-previewer";
import type { StressStore } from "../state/store";
import "./spec.css";

export interface SpecPanelProps {
  store: StressStore;
  inferrer: SpecInferrer;
  previewer: SpecPreviewer;
  goToLine(file: string, line: number): void;
}

export function SpecPanel({ store, inferrer, previewer, goToLine }: SpecPanelProps) {
  const { names, problem } = store;
  const hasSpec = useComputed(() => !!names.getText(problem.value, "spec")).value;
  const hasGenerator = useComputed(() => !!names.getText(problem.value, "generator")).value;
  const preview = previewer.latest.value;
  const { inputs = [], doubts = [], hasAssertions } = preview ?? {};
  const goToSpecLine = (line: number) => goToLine(names.getFirstPath(problem.value, "spec"), line);
  return (
    <>
      <section
        id="spec-preview"
        class="spec-panel"
        aria-label={t("own.spec.inputs")}
        aria-busy={!previewer.current.value}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it
        tabIndex={0}
      >
        <div id="spec-errors" role="status">
          <DoubtList doubts={preview ? listErrors(preview) : []} goToLine={goToSpecLine} />
        </div>
        {inputs.length > 0 && (
          <>
            <h3>{t("own.spec.inputs")}</h3>
            <div class="spec-inputs">
              {inputs.map((text) => (
                <pre key={text} data-testid="spec-input">
                  {text}
                </pre>
              ))}
            </div>
          </>
        )}
        {hasAssertions && <p class="hint">{t("own.spec.assertions")}</p>}
        {hasSpec && hasGenerator && <p class="hint">{t("own.spec.unused")}</p>}
      </section>
      <div class="row spec-actions">
        {doubts.length > 0 && (
          <>
            <strong>{t("own.spec.doubts", { n: doubts.length })}</strong>
            <button type="button" id="confirm-doubts" onClick={() => confirmSpec(store)}>
              {t("own.spec.confirm")}
            </button>
          </>
        )}
        <InferButton inferrer={inferrer} hasSpec={hasSpec} />
      </div>
    </>
  );
}

export function InferButton({ inferrer, hasSpec }: { inferrer: SpecInferrer; hasSpec: boolean }) {
  return (
    <button
      type="button"
      id="infer-spec"
      title={t("own.spec.infer.tooltip")}
      onClick={() => inferrer.replaceSpec()}
    >
      {t(hasSpec ? "own.spec.infer_again" : "own.spec.infer")}
    </button>
  );
}

/** Each marker covers its whole line. */
export function listSpecDiagnostics(preview: SpecPreview): Diagnostic[] {
  return [...listErrors(preview), ...preview.doubts].flatMap(({ line, kind, text }) => {
    const severity = kind === "error" ? "error" : "warning";
    const message = `${t(`code.doubt.${kind}`)}: ${text}`;
    return line === null ? [] : { line, column: Infinity, severity, text: message };
  });
}

function listErrors({ errors }: SpecPreview): SpecRemark[] {
  return errors.map((error) => ({ ...error, kind: "error" }));
}

/** The code panel's controls for C and C++: the compiler's download, and the sanitizers. */
import { useComputed } from "@preact/signals";
import { t } from "../../../platform/i18n";
import type { LanguagePanelProps } from "../language";
import { wasKilledWhileCompiling } from "./compiler";
import {
  cancelDownload,
  createMemoryError,
  downloadState,
  loadCompilerAssets,
} from "./compiler-assets";

const toMegabytes = (bytes: number) => Math.round(bytes / 1e6);

export function CompilerNotice({ stopJob }: LanguagePanelProps) {
  const state = downloadState.value;
  function handleCancel(): void {
    stopJob();
    cancelDownload();
  }
  if (state.phase === "downloading") {
    const sizes = {
      received: toMegabytes(state.receivedBytes),
      megabytes: toMegabytes(state.totalBytes),
    };
    return (
      <div id="compiler" class="notice row">
        <label>
          {t("code.compiler.fetching", sizes)}
          <progress max={state.totalBytes} value={state.receivedBytes} />
        </label>
        <button type="button" onClick={handleCancel}>
          {t("code.compiler.cancel")}
        </button>
      </div>
    );
  }
  if (state.phase === "absent") {
    const { error, totalBytes } = state;
    return (
      <div id="compiler" class={`notice row ${error ? "bad" : ""}`}>
        <p role={error ? "alert" : undefined}>
          {error ?? t("code.compiler.description", { megabytes: toMegabytes(totalBytes) })}
        </p>
        <button type="button" onClick={() => loadCompilerAssets().catch(() => {})}>
          {t(error ? "page.retry" : "code.compiler.fetch")}
        </button>
      </div>
    );
  }
  if (!wasKilledWhileCompiling) return null;
  return (
    <p id="compiler" class="notice warn">
      {t("code.compiler.tab_crashed")} {createMemoryError().message}
    </p>
  );
}

export function SanitizerCheckbox({ store }: LanguagePanelProps) {
  const checks = useComputed(() => store.page.checks).value;
  return (
    <label class="row hint" title={t("code.checks.tooltip")}>
      <input
        id="code-checks"
        type="checkbox"
        autocomplete="off"
        checked={checks}
        onChange={(event) => store.updatePage({ checks: event.currentTarget.checked })}
      />
      {t("code.checks")}
    </label>
  );
}

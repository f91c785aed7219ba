/** The Debug button, and the output of a debug run. */
import "./setup.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DebugController, DebugResult } from "../../execution/debug-controller";
import { getLanguageSupport } from "../../execution/languages";
import { t } from "../../platform/i18n";
import { userPreferences } from "../../platform/setup";
import { OutputFrame } from "../code/outputs";
import { scrollToResult } from "../verdict";
import { openSetupSheet } from "./sheet";

/** Longer text is truncated in the middle, because it is slow to lay out. */
const MAX_DISPLAYED_CHARS = 100_000;

type Controller = Pick<
  DebugController,
  "progress" | "result" | "isStale" | "startRun" | "discardRun"
>;

interface ButtonProps {
  controller: Controller;
  /** The solution's language. */
  language: string | undefined;
}

export function DebugButton({ controller, language }: ButtonProps) {
  if (!language || !getLanguageSupport(language).hasMacros) return null;
  return (
    <button
      type="button"
      data-testid="debug"
      title={t("setup.debug.tooltip", { macros: userPreferences.macroText })}
      onClick={() => controller.startRun()}
    >
      {t("setup.debug")}
    </button>
  );
}

export function DebugOutput({ controller }: { controller: Controller }) {
  const [progress, result] = [controller.progress.value, controller.result.value];
  const container = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (container.current) scrollToResult(container.current);
  }, [result, !progress]);
  if (!progress && !result) return null;
  const isStale = !!result && controller.isStale.value;
  function discardRun(): void {
    controller.discardRun();
    document.querySelector<HTMLElement>("[data-testid=debug]")?.focus();
  }
  return (
    <section ref={container} id="debug-run" aria-labelledby="debug-title" data-stale={isStale}>
      <div class="row">
        <h3 id="debug-title">{t("setup.debug.title")}</h3>
        <button type="button" class="quiet" onClick={() => openSetupSheet("macro-text")}>
          {t("setup.debug.change")}
        </button>
        <button type="button" id="close-debug" class="quiet" onClick={discardRun}>
          {t(progress ? "page.stop" : "page.close")}
        </button>
      </div>
      <div id="debug-status" role="status" class={result?.isError ? "notice bad" : "hint"}>
        {isStale && <p class="verdict-stale">{t("setup.debug.stale")}</p>}
        {result ? <RunSummary {...result} /> : progress}
      </div>
      {result && <RunOutputs {...result} />}
    </section>
  );
}

function RunSummary({ title, lines, run }: DebugResult) {
  const time = run && ` (${Math.round(run.seconds * 1000)} ms)`;
  return (
    <p>
      <strong>{title}</strong>
      {time} · {lines.join(" ")}
    </p>
  );
}

function RunOutputs({ compilerLog, run }: DebugResult) {
  if (compilerLog) return <DebugText id="debug-log" title={t("code.log")} text={compilerLog} />;
  if (!run) return null;
  return (
    <div class="debug-outputs">
      <DebugText id="debug-stdout" title={t("setup.debug.stdout")} text={run.stdout} />
      <DebugText id="debug-stderr" title={t("code.stderr")} text={run.stderr} />
      {run.written_files.map(([name, text], index) => (
        <DebugText
          key={name}
          id={`debug-file-${index}`}
          title={t("setup.debug.file", { name })}
          text={text}
        />
      ))}
    </div>
  );
}

function DebugText({ id, title, text }: { id: string; title: string; text: string }) {
  const isLong = text.length > MAX_DISPLAYED_CHARS;
  const half = MAX_DISPLAYED_CHARS / 2;
  const note = isLong ? t("code.truncated") : undefined;
  return (
    <OutputFrame {...{ id, title, note }} groupTitleId="debug-title">
      {(isLong ? `${text.slice(0, half)}\n…\n${text.slice(-half)}` : text) || null}
    </OutputFrame>
  );
}

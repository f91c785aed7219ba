/** The "Check my output" tab: judges the user's output, then replays it. */
import { batch, computed, effect, signal } from "@preact/signals";
import { render } from "preact";
import { connectTextBox } from "../../../components/text-box";
import { TextMenu } from "../../../components/text-menu";
import { scrollToResult, Verdict, type VerdictProps } from "../../../components/verdict";
import { config } from "../../../platform/config";
import type { Content } from "../../../platform/content";
import { connectFileInput, getElement } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import { normalizeNewlines } from "../../../platform/text";
import type { PageContext } from "../context";
import { createSolveChanges, type PuzzlePage } from "../state/page";
import { createSettingsAccess } from "../state/settings";
import { RuleMenu, RuleSuggestion, selectRule } from "./rule-menu";

let isScrollPending = false;

export function connectCheckPanel(context: PageContext): void {
  const { store, results } = context;
  /** The page's state when Stop was pressed. Any later change removes the "stopped" verdict. */
  const stateAtStop = signal<Pick<PuzzlePage, "input" | "output" | "checkedTexts"> | null>(null);
  connectTextBox(store, "output", "answer");

  getElement("check").addEventListener("click", () => checkOutput(context));
  getElement("stop-check").addEventListener("click", () => {
    batch(() => {
      store.updatePage({ checkedTexts: null });
      stateAtStop.value = store.page;
    });
    getElement("check").focus();
  });
  const elements = { button: getElement("open-answer"), dropZone: getElement("check-panel") };
  connectFileInput({ ...elements, picker: getElement("answer-file") }, async (file) => {
    // Read just past the limit, so that Python detects the excess without a huge file being loaded.
    const bytes = await file.slice(0, config.limits.outputBytes + 4).arrayBuffer();
    // `Blob.text` would strip a byte-order mark, which contest judges do not.
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    const isWithinLimit = file.size <= config.limits.outputBytes;
    checkOutput(context, {
      text: isWithinLimit ? normalizeNewlines(text) : text,
      origin: "fresh",
      name: file.name,
    });
  });
  render(
    <TextMenu
      id="answer-drafts"
      store={store}
      box="output"
      currentContent={store.selectValue((page) => page.output)}
      label={t("page.drafts")}
      examples={[]}
      onSelect={(output) => store.updatePage({ output })}
    />,
    getElement("answer-menu"),
  );
  render(<RuleMenu store={createSettingsAccess(store, "output")} />, getElement("check-rule"));

  effect(() => {
    const isBusy = results.check.isPending;
    getElement("stop-check").hidden = !isBusy;
    getElement("check").textContent = t(isBusy ? "page.check.busy" : "page.check");
  });
  const isOpen = store.selectValue((page) => page.tab === "check");
  const isStopped = computed(() =>
    (["input", "output", "checkedTexts"] as const).every(
      (key) => stateAtStop.value?.[key] === store.page[key],
    ),
  );
  effect(() => {
    const verdict = isOpen.value && (isStopped.value ? STOPPED_VERDICT : getCheckVerdict(context));
    const container = getElement("check-verdict");
    render(verdict && <Verdict {...verdict} />, container);
    if (!verdict || !isScrollPending) return;
    isScrollPending = false;
    scrollToResult(container);
  });
}

export function checkOutput(
  { store, results }: PageContext,
  output: Content = store.page.output,
): void {
  const input = store.page.input.text;
  isScrollPending = true;
  batch(() => {
    store.setInputError(null);
    store.updatePage({
      output,
      checkedTexts: { input, output: output.text },
      ...createSolveChanges(input, "checked"),
    });
    results.retryFailed();
  });
}

const STOPPED_VERDICT: VerdictProps = {
  status: "stopped",
  title: t("page.check.stopped"),
  lines: [],
};

function getCheckVerdict({ store, results }: PageContext): VerdictProps | null {
  const reply = results.check.current;
  if (!reply) return null;
  if (reply.error) {
    return { status: "error", title: t("page.check.failed"), lines: [reply.error.message] };
  }
  const { reason, details, offer, ...verdict } = reply.result;
  const acceptRule = (rule: string) => selectRule(createSettingsAccess(store, "output"), rule);
  return {
    ...verdict,
    lines: [reason, ...details],
    children: <RuleSuggestion rule={offer} onAccept={acceptRule} />,
  };
}

/** The reference answer and its notes. */
import { computed, effect } from "@preact/signals";
import type { PuzzleAnswer } from "../../../backend/rpc";
import { copyToClipboard } from "../../../platform/clipboard";
import { config } from "../../../platform/config";
import { createParagraph, downloadFile, getElement } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import type { PageContext } from "../context";

const MAX_DISPLAYED_CHARS = 2 ** 20;
// An output over MAX_DISPLAYED_CHARS is truncated to this length, which lays out quickly.
const PREVIEW_CHARS = 20_000;

export function connectAnswerPanel({ store, results: { answer } }: PageContext): void {
  const status = getElement("output-status");
  const displayedAnswer = computed(() =>
    answer.current || answer.isPending ? answer.latest.value?.result : undefined,
  );
  const state = computed(() => {
    if (answer.isPending) return "solving";
    return displayedAnswer.value && store.page.solvedInput !== store.page.input.text
      ? "stale"
      : "current";
  });
  effect(() => renderAnswer(displayedAnswer.value));
  effect(() => {
    void displayedAnswer.value; // A new answer clears the "Copied" status.
    getElement("output-card").dataset.state = state.value;
    const statusByState = {
      current: "",
      stale: t("page.output.stale"),
      solving: t("page.solving"),
    };
    status.textContent = statusByState[state.value];
  });

  getElement("copy-output").addEventListener("click", async () => {
    const isCopied = await copyToClipboard(displayedAnswer.value?.output ?? "");
    status.textContent = t(isCopied ? "page.copied" : "page.not_copied");
    if (!isCopied) getSelection()?.selectAllChildren(getElement("output"));
  });
  getElement("download-output").addEventListener("click", () =>
    downloadFile(`${config.puzzle}.out`, displayedAnswer.value?.output ?? ""),
  );
}

function renderAnswer(answer: PuzzleAnswer | undefined): void {
  const output = answer?.output ?? "";
  const isDisplayedInFull = output.length <= MAX_DISPLAYED_CHARS;
  getElement("output").textContent = isDisplayedInFull
    ? output
    : `${output.slice(0, PREVIEW_CHARS)}…`;
  const notes = [
    ...(answer?.notes ?? []),
    ...(isDisplayedInFull ? [] : [t("page.output.truncated")]),
  ];
  getElement("notes").replaceChildren(...notes.map((note) => createParagraph(note, "notice warn")));
  for (const id of ["copy-output", "download-output"]) {
    getElement<HTMLButtonElement>(id).disabled = !answer;
  }
}

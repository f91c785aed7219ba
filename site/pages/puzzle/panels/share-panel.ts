/** The Share panel's controls on a puzzle's page: what the link includes, and the embed snippet. */
import { effect, signal } from "@preact/signals";
import { connectLinkPanel } from "../../../components/link-panel";
import { copyToClipboard } from "../../../platform/clipboard";
import { config } from "../../../platform/config";
import { getElement } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import type { PageContext } from "../context";
import { createPuzzlePayload, getOutputToShare, getShareWarning } from "../state/sharing";

export function connectSharePanel({ store }: PageContext): void {
  const checkboxes = {
    output: getElement<HTMLInputElement>("share-output"),
    code: getElement<HTMLInputElement>("share-code"),
  };
  const snippet = getElement<HTMLInputElement>("snippet");
  const inclusions = signal({ output: false, code: false });
  const openPanel = connectLinkPanel(
    () => createPuzzlePayload(store.page, config, inclusions.value),
    () => {
      const warning = getShareWarning(store.page, inclusions.value);
      return warning ? t(`page.share.${warning}`) : undefined;
    },
    (link) => {
      snippet.value = link && formatIframeHtml(link);
    },
  );
  snippet.addEventListener("focus", () => snippet.select());
  getElement("copy-snippet").addEventListener("click", async () => {
    const isCopied = await copyToClipboard(snippet.value);
    getElement("share-status").textContent = t(isCopied ? "page.copied" : "page.not_copied");
    if (!isCopied) snippet.focus();
  });
  const isGame = store.selectValue((page) => page.tab === "play");
  effect(() => {
    for (const checkbox of Object.values(checkboxes))
      (checkbox.parentElement as HTMLElement).hidden = isGame.value;
    getElement("share-game").hidden = !isGame.value;
  });
  for (const checkbox of Object.values(checkboxes)) {
    checkbox.addEventListener("change", () => {
      inclusions.value = { output: checkboxes.output.checked, code: checkboxes.code.checked };
      openPanel();
    });
  }
  const hasOutput = store.selectValue((page) => getOutputToShare(page) !== null);
  effect(() => {
    checkboxes.output.disabled = !hasOutput.value;
  });
}

function formatIframeHtml(link: string): string {
  const frame = Object.assign(document.createElement("iframe"), {
    src: link.replace("#", "?embed#"),
    width: "720",
    height: "480",
    title: document.title,
    loading: "lazy",
  });
  frame.setAttribute("allow", "clipboard-write");
  frame.setAttribute("style", "border: 0; max-width: 100%");
  return frame.outerHTML;
}

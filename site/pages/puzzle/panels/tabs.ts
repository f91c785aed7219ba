/** The puzzle page's tabs. The reference answer is visible on all except Play. */
import { effect } from "@preact/signals";
import type { Tab } from "../../../platform/content";
import { getElement } from "../../../platform/dom";
import type { PageContext } from "../context";

export function connectTabs({ store }: PageContext): void {
  const buttons = document.querySelectorAll<HTMLButtonElement>(".tabs button");
  for (const button of buttons) {
    button.addEventListener("click", () => store.updatePage({ tab: button.dataset.tab as Tab }));
  }
  const tab = store.selectValue((page) => page.tab);
  effect(() => {
    for (const button of buttons) button.ariaPressed = `${button.dataset.tab === tab.value}`;
    document.querySelector(".workspace")?.setAttribute("data-tab", tab.value);
    // Ctrl+Enter triggers the active tab's primary button, so it means Solve only on this tab.
    getElement("solve").title = tab.value === "solve" ? "Ctrl+Enter / ⌘+Enter" : "";
    getElement("play-panel").hidden = tab.value !== "play";
    getElement("output-card").hidden = tab.value === "play";
    getElement("check-panel").hidden = tab.value !== "check";
    getElement("code-panel").hidden = getElement("test-result").hidden = tab.value !== "code";
  });
}

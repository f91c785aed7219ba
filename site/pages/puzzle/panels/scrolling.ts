/**
 * Scrolls new results into view in the single-column layout, where the figure is below the input.
 */
import { effect } from "@preact/signals";
import { getElement } from "../../../platform/dom";
import type { PageContext } from "../context";

let cancelPendingScroll = () => {};

/** Scrolls to the answer, or on the Play tab to the board, once it is rendered. */
export function scrollToAnswer(context: PageContext): void {
  const { tab } = context.store.page;
  if (tab === "solve") scrollAfterRender(context, "output-card");
  if (tab === "play") scrollAfterRender(context, "explanation");
}

/** Scrolls to the figure whenever a link opens, since the figure is what the sender shared. */
export function scrollOnLinkOpen(context: PageContext): void {
  context.store.openedLinkCount.subscribe(
    (count) => count && scrollAfterRender(context, "explanation"),
  );
}

/** Scrolls the level's lesson to the top, which leaves the rest of the screen for the board. */
export function scrollToGame(): void {
  requestAnimationFrame(
    () => isSingleColumnLayout() && getElement("play-panel").scrollIntoView({ block: "start" }),
  );
}

function isSingleColumnLayout(): boolean {
  const inputColumn = document.querySelector(".bench") as HTMLElement;
  return getElement("explanation").offsetTop > inputColumn.offsetTop + 100;
}

function scrollAfterRender({ store, results }: PageContext, id: string): void {
  cancelPendingScroll();
  const { input } = store.page;
  cancelPendingScroll = effect(function (this: { dispose(): void }) {
    if (store.page.input === input && results.isBusy) return;
    this.dispose();
    if (store.page.input !== input || store.inputError || results.error) return;
    requestAnimationFrame(() => {
      if (!isSingleColumnLayout()) return;
      getElement(id).scrollIntoView({ block: "start" });
      // Scroll past the headline if the figure does not fit below it.
      const figure = getElement(id).querySelector(".stage");
      const isClipped = figure && figure.getBoundingClientRect().bottom > innerHeight;
      if (isClipped) figure.scrollIntoView({ block: "start" });
    });
  });
}

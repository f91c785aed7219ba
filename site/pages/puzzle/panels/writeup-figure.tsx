/**
 * The figure beside the write-up, controlled by the write-up's step links. It has a separate store,
 * so that it never changes the user's input.
 */
import { render } from "preact";
import { TestIdsEnabled } from "../../../components/figure/test-ids";
import type { AnyView } from "../../../components/view";
import { getElement } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import { createNullEnvironment } from "../../../platform/storage/null-environment";
import { createPageContext, type PageContext } from "../context";
import { Playback } from "../player/playback";
import { connectPlayerKeys } from "../player/player";
import { Stage } from "../player/stage";

export function connectWriteupFigure({ backend }: PageContext, view: AnyView): void {
  const sheet = getElement("writeup");
  const links = [...sheet.querySelectorAll<HTMLAnchorElement>(".step-link")];
  const container = Object.assign(document.createElement("aside"), {
    className: "card explanation bare",
    ariaLabel: t("page.writeup.figure"),
    tabIndex: -1,
  });
  let figureState: { context: PageContext; playback: Playback } | undefined;

  function createFigureState() {
    const context = createPageContext(createNullEnvironment(), backend, view);
    const playback = new Playback(context, view);
    connectPlayerKeys(playback, (target) => container.contains(target));
    return { context, playback };
  }

  async function showFigure(link: HTMLAnchorElement): Promise<void> {
    figureState ??= createFigureState();
    const { context, playback } = figureState;
    await context.store.openLink(link.hash);
    if (!sheet.matches("[open]")) return;
    for (const other of links) other.ariaCurrent = other === link ? "true" : null;
    // Adding the figure reflows the text. Scroll to keep the link under the pointer.
    const top = link.getBoundingClientRect().top;
    if (!container.isConnected) sheet.append(container);
    render(
      <TestIdsEnabled.Provider value={false}>
        <button type="button" class="quiet hide-aside" onClick={hideFigure}>
          {t("page.writeup.figure.close")}
        </button>
        <Stage {...{ playback, view, container }} store={context.store} isBare />
      </TestIdsEnabled.Provider>,
      container,
    );
    sheet.scrollBy(0, link.getBoundingClientRect().top - top);
    link.scrollIntoView({ block: "nearest" });
    container.focus({ preventScroll: true });
  }

  function hideFigure(): void {
    for (const link of links) link.ariaCurrent = null;
    render(null, container);
    container.remove();
  }

  sheet.addEventListener("close", hideFigure);
  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      void showFigure(link);
    });
  }
}

/** The `?embed` mode: only a link's figure, for an iframe on another site. It stores nothing. */
import { effect } from "@preact/signals";
import { enableControls, startBackend } from "../../backend/page-startup";
import { connectShortcuts } from "../../components/shortcuts";
import type { AnyView } from "../../components/view";
import { config } from "../../platform/config";
import { getElement, setTextOrHide } from "../../platform/dom";
import { formatError } from "../../platform/i18n";
import { encodeLink } from "../../platform/links";
import { createNullEnvironment } from "../../platform/storage/null-environment";
import { createPageContext } from "./context";
import { connectStage } from "./panels/stage-panel";
import { GameController } from "./play/game-controller";
import { createPuzzlePayload } from "./state/sharing";
import type { PuzzleStore } from "./state/store";

/** The player can change the step on every animation frame. */
const STEP_DEBOUNCE_MS = 50;

export function startEmbeddedPage(view: AnyView): void {
  getElement("explanation").classList.add("bare");
  // Move the error and the loading bar out of the cards, which are hidden in this mode.
  getElement("no-scripts").after(getElement("error"), getElement("loading"));
  const context = createPageContext(
    createNullEnvironment(location.hash),
    startBackend({ shouldCacheSite: false }),
    view,
  );
  const { store, results } = context;
  const gameController = new GameController(context);
  connectStage(context, gameController, view, true);
  connectShortcuts({
    onSubmit() {}, // An embedded page has no input to submit.
    onUndo(direction) {
      gameController.applyUndo(direction);
      return true;
    },
  });
  effect(() => {
    const error = store.inputError ?? results.error;
    setTextOrHide(getElement("error"), error ? formatError(error) : undefined);
  });
  connectFullPageLink(store);
  addEventListener("hashchange", () => location.reload());
  enableControls();
}

/** Keeps the "Open in Puzzlepad" link equal to the frame's state: its moves, step and options. */
function connectFullPageLink(store: PuzzleStore): void {
  const link = getElement<HTMLAnchorElement>("open-in-full");
  Object.assign(link, { href: location.pathname + location.hash, hidden: false });
  effect(() => {
    // A link that is not yet decoded, or is invalid, is passed on unchanged.
    if (!store.openedLinkCount.value) return;
    const { page } = store;
    const inclusions = { output: true, code: page.code.origin === "link" };
    let isLatest = true;
    const updateLink = async () => {
      const payload = createPuzzlePayload(page, config, inclusions);
      const fragment = await encodeLink(payload, config).catch(() => location.hash);
      if (isLatest) link.hash = fragment;
    };
    const timer = setTimeout(updateLink, page.tab === "play" ? 0 : STEP_DEBOUNCE_MS);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  });
}

/**
 * Starts a puzzle page. The build generates an entry point for each puzzle that calls
 * `startPuzzlePage`.
 */
import "../../platform/styles/theme.css";
import "../../platform/styles/base.css";
import "../../platform/styles/panels.css";
import "../../platform/styles/workspace.css";
import "../../platform/styles/stage.css";
import "../../platform/styles/play.css";
import "../../platform/styles/prose.css";
import "../../platform/styles/sheet.css";
import "../../platform/styles/bare.css";
import { enableControls, startBackend } from "../../backend/page-startup";
import { connectDraftsSheet } from "../../components/drafts-sheet";
import { connectNavigation } from "../../components/navigation";
import { connectSheets } from "../../components/sheets";
import type { AnyView, View } from "../../components/view";
import { createPageContext } from "./context";
import { startEmbeddedPage } from "./embedding";
import { connectAnswerPanel } from "./panels/answer-panel";
import { connectCheckPanel } from "./panels/check-panel";
import { connectCodeTab } from "./panels/code-tab";
import { connectInputPanel } from "./panels/input-panel";
import { scrollOnLinkOpen } from "./panels/scrolling";
import { connectSharePanel } from "./panels/share-panel";
import { connectStage } from "./panels/stage-panel";
import { connectTabs } from "./panels/tabs";
import { connectWriteupFigure } from "./panels/writeup-figure";
import { GameController } from "./play/game-controller";
import { connectLevels } from "./play/levels";
import { connectPuzzleShortcuts } from "./shortcuts";

export function startPuzzlePage<Figure, Board>(puzzleView: View<Figure, Board>): void {
  const view = puzzleView as AnyView;
  // boot.ts sets this class if the URL has `?embed`.
  if (document.documentElement.classList.contains("embedded")) {
    startEmbeddedPage(view);
    return;
  }
  const context = createPageContext(window, startBackend(), view);
  const { store } = context;
  const gameController = new GameController(context);

  connectTabs(context);
  connectInputPanel(context);
  connectAnswerPanel(context);
  connectCheckPanel(context);
  connectPuzzleShortcuts(context, gameController, connectCodeTab(context));
  connectLevels(store);
  connectStage(context, gameController, view);
  connectWriteupFigure(context, view);
  connectSharePanel(context);
  connectDraftsSheet(store);
  connectSheets();
  connectNavigation(store);
  scrollOnLinkOpen(context);
  enableControls();
}

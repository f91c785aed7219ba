/** Binds Ctrl+Enter to the active tab's primary button, and undo to the game or a text box. */
import { connectShortcuts, startShortcutJob } from "../../components/shortcuts";
import type { JobController } from "../../execution/job-controller";
import type { PageContext } from "./context";
import { checkOutput } from "./panels/check-panel";
import { solveInput } from "./panels/input-panel";
import type { GameController } from "./play/game-controller";
import { CUSTOM_LEVEL } from "./state/games";

/** Elements that have their own undo history. */
const NATIVE_UNDO_SELECTOR = "#code-panel, input:not([type=range], [type=checkbox], [type=radio])";

export function connectPuzzleShortcuts(
  context: PageContext,
  gameController: GameController,
  loadJobController: () => Promise<JobController | undefined>,
): void {
  const { store } = context;
  connectShortcuts({
    onSubmit(event) {
      const { tab, output, level } = store.page;
      const isInCheckPanel = !!(event.target as Element).closest("#check-panel");
      if (tab === "code") {
        void loadJobController().then(
          (jobController) => jobController && startShortcutJob(jobController, event),
        );
      } else if (event.altKey) return;
      else if (tab === "check" && (output.text || isInCheckPanel)) checkOutput(context);
      else if (tab !== "play" || level === CUSTOM_LEVEL) solveInput(context);
    },
    onUndo(direction, target) {
      if (store.page.tab === "play" && !target.closest("#input-card")) {
        gameController.applyUndo(direction);
      } else if (target.closest(NATIVE_UNDO_SELECTOR)) return false;
      else store.applyUndo(target.closest("#check-panel") ? "output" : "input", direction);
      return true;
    },
  });
}

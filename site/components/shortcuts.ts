/** Page-wide keyboard shortcuts: Ctrl+Enter, undo and redo. ⌘ counts as Ctrl. */
import type { JobController } from "../execution/job-controller";
import { getKeyLetter } from "../platform/dom";

type UndoDirection = "undo" | "redo";

interface ShortcutHandlers {
  /** Handles Ctrl+Enter, with or without Shift or Alt. */
  onSubmit(event: KeyboardEvent): void;
  /** Returns false to leave the key to `target`'s native undo. */
  onUndo(direction: UndoDirection, target: Element): boolean;
}

/** The shortcuts are disabled while a dialog is open. */
export function connectShortcuts({ onSubmit, onUndo }: ShortcutHandlers): void {
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    if (document.querySelector("dialog[open]")) return;
    const direction = getUndoDirection(event);
    if (event.key === "Enter") onSubmit(event);
    else if (!direction || !onUndo(direction, event.target as Element)) return;
    event.preventDefault();
  });
}

/** Ctrl+Enter starts Run; with Alt, Run all; with Shift, a stress test. */
export function startShortcutJob(jobController: JobController, event: KeyboardEvent): void {
  if (event.altKey) void jobController.startRunAll();
  else if (event.shiftKey) void jobController.startHunt();
  else void jobController.startRun();
}

function getUndoDirection(event: KeyboardEvent): UndoDirection | undefined {
  if (event.altKey) return undefined; // Windows reports AltGr as Ctrl+Alt.
  const letter = getKeyLetter(event);
  if (letter === "Z") return event.shiftKey ? "redo" : "undo";
  return letter === "Y" ? "redo" : undefined;
}

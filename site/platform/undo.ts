/**
 * Undo and Redo for one text box. A textarea's native history records only typing, and corrupts
 * the text after a script has assigned its value.
 */
import type { Content } from "./content";

export type UndoDirection = "undo" | "redo";

export interface UndoEntry {
  content: Content;
  /** Whether the figure showed the answer to `content`. */
  wasSolved: boolean;
}

const MAX_ENTRY_COUNT = 200;
const MAX_TOTAL_CHARS = 40_000_000;

export class UndoHistory {
  readonly #undoStack: UndoEntry[] = [];
  #redoStack: UndoEntry[] = [];

  /** Records the state before a change. `isContinuation` merges the change with the previous one. */
  recordEntry(entry: UndoEntry, isContinuation: boolean): void {
    if (!isContinuation || !this.#undoStack.length || this.#redoStack.length) {
      this.#undoStack.push(entry);
    }
    this.#redoStack = [];
    let charCount = 0;
    const lastEvictedIndex = this.#undoStack.findLastIndex(({ content }, index, entries) => {
      charCount += content.text.length;
      return charCount > MAX_TOTAL_CHARS || entries.length - index > MAX_ENTRY_COUNT;
    });
    this.#undoStack.splice(0, lastEvictedIndex + 1);
  }

  /** Pops the next entry in `direction`, if there is one, and pushes `current` on the other stack. */
  popEntry(direction: UndoDirection, current: UndoEntry): UndoEntry | undefined {
    const [source, target] =
      direction === "undo"
        ? [this.#undoStack, this.#redoStack]
        : [this.#redoStack, this.#undoStack];
    const entry = source.pop();
    if (entry) target.push(current);
    return entry;
  }
}

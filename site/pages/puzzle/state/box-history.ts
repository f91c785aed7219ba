/** Records the earlier texts of a puzzle page's boxes, for Undo and as drafts. */
import {
  BOXES,
  type Box,
  type Content,
  getLanguage,
  type TextBox,
} from "../../../platform/content";
import { DraftRecorder } from "../../../platform/storage/draft-recorder";
import { type DraftRepository, getDraftKind } from "../../../platform/storage/drafts";
import { type UndoDirection, type UndoEntry, UndoHistory } from "../../../platform/undo";
import type { PuzzlePage } from "./page";

export class BoxHistory {
  readonly #recorders: Record<Box, DraftRecorder>;
  /** The code editor has its own undo history. */
  readonly #undoHistories = { input: new UndoHistory(), output: new UndoHistory() };

  constructor(private readonly drafts: DraftRepository) {
    this.#recorders = {
      input: new DraftRecorder(drafts, "input"),
      output: new DraftRecorder(drafts, "output"),
      code: new DraftRecorder(drafts, "code"),
    };
  }

  /** Call before `changes` are applied to `page`. */
  recordUndo(page: PuzzlePage, changes: Partial<PuzzlePage>, isContinuation: boolean): void {
    for (const box of ["input", "output"] as const) {
      if (changes[box] && changes[box].text !== page[box].text) {
        this.#undoHistories[box].recordEntry(createUndoEntry(page, box), isContinuation);
      }
    }
  }

  popUndo(page: PuzzlePage, box: TextBox, direction: UndoDirection): UndoEntry | undefined {
    return this.#undoHistories[box].popEntry(direction, createUndoEntry(page, box));
  }

  /** Unless `canBeEdit`, the change starts a new draft even if `after` was typed. */
  recordDraft(box: Box, before: Content, after: Content, canBeEdit: boolean): void {
    if (canBeEdit && isEdit(before, after)) this.#recorders[box].recordEdit(before, after);
    else this.#recorders[box].recordReplacement(before, after);
  }

  /** Stores `content` as a draft if it came from a link, which the URL no longer has. */
  preserveLinkContent(box: Box, content: Content): void {
    if (content.origin === "link")
      this.drafts.ensureDraft(getDraftKind(box, content), content.text, true);
  }

  resumeDrafts(page: PuzzlePage): void {
    for (const box of BOXES) this.#recorders[box].resumeDraft(page[box]);
  }

  preserveContents(page: PuzzlePage): void {
    for (const box of BOXES) this.#recorders[box].preserveContent(page[box]);
  }
}

/** A language switch can restore code whose origin is "edit", so the languages are compared too. */
export function isEdit(before: Content, after: Content): boolean {
  return after.origin === "edit" && getLanguage(before) === getLanguage(after);
}

function createUndoEntry(page: PuzzlePage, box: TextBox): UndoEntry {
  return { content: page[box], wasSolved: box === "input" && page.solvedInput === page.input.text };
}

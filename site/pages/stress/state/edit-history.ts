/**
 * Records the earlier texts of one open problem. The repository stores only a problem's latest
 * state, so a text that is replaced or deleted remains available only as a draft.
 */
import type { Box, Content } from "../../../platform/content";
import { DraftRecorder } from "../../../platform/storage/draft-recorder";
import type { DraftRepository } from "../../../platform/storage/drafts";
import { type UndoDirection, UndoHistory } from "../../../platform/undo";

/** The input box's key among the files' paths. */
const INPUT_KEY = "";

export class EditHistory {
  readonly #recordersByPath = new Map<string, DraftRecorder>();
  readonly #inputHistory = new UndoHistory();

  constructor(private readonly drafts: DraftRepository) {}

  recordUndo(input: Content, isContinuation: boolean): void {
    this.#inputHistory.recordEntry({ content: input, wasSolved: false }, isContinuation);
  }

  popUndo(input: Content, direction: UndoDirection): Content | undefined {
    return this.#inputHistory.popEntry(direction, { content: input, wasSolved: false })?.content;
  }

  recordInputDraft(before: Content, after: Content): void {
    this.recordFileDraft(INPUT_KEY, "input", before, after);
  }

  /** `box` decides which list of drafts receives the texts of the file at `path`. */
  recordFileDraft(path: string, box: Box, before: Content, after: Content): void {
    let recorder = this.#recordersByPath.get(path);
    if (!recorder) {
      recorder = new DraftRecorder(this.drafts, box);
      recorder.preserveContent(before);
      this.#recordersByPath.set(path, recorder);
    }
    if (after.origin === "edit") recorder.recordEdit(before, after);
    else recorder.recordReplacement(before, after);
  }
}

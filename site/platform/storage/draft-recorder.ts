/**
 * Records the changes of one box as drafts.
 *
 * Edits update one draft. Replacing the text, or deleting more than half of it at once or key by
 * key, preserves the previous text in its draft and starts a new draft.
 */
import { type Box, type Content, isUserContent } from "../content";
import { measureCommonAffixes } from "../text";
import { type Draft, type DraftRepository, getDraftKind } from "./drafts";

export class DraftRecorder {
  /** The draft that edits update. Undefined until the user has typed or pasted a text. */
  #activeDraft: Draft | undefined;
  /** The text before the current series of deletions. Empty once it has a draft of its own. */
  #textBeforeDeletions = "";

  constructor(
    private readonly drafts: DraftRepository,
    private readonly box: Box,
  ) {}

  /** Makes later edits update the existing draft of `content`, after a reload. */
  resumeDraft(content: Content): void {
    const { text, origin } = content;
    if (origin !== "edit" && origin !== "fresh") return;
    this.#activeDraft = this.drafts
      .listDrafts(getDraftKind(this.box, content))
      .find((draft) => draft.text === text && !draft.fromLink);
    this.#textBeforeDeletions = text;
  }

  recordEdit(before: Content, { text }: Content): void {
    const kind = getDraftKind(this.box, before);
    const isDeletion = countCommonChars(before.text, text) === text.length;
    if (2 * countCommonChars(this.#textBeforeDeletions, text) < this.#textBeforeDeletions.length) {
      this.drafts.updateDraft(kind, this.#activeDraft, this.#textBeforeDeletions);
      this.#activeDraft = undefined;
      this.#textBeforeDeletions = "";
    }
    this.#activeDraft = this.drafts.updateDraft(kind, this.#activeDraft, text);
    if (!isDeletion) this.#textBeforeDeletions = text;
  }

  recordReplacement(before: Content, after: Content): void {
    this.preserveContent(before);
    const isNew = after.origin === "fresh" || after.origin === "edit";
    this.#activeDraft = isNew
      ? this.drafts.addDraft(getDraftKind(this.box, after), after.text)
      : undefined;
    this.#textBeforeDeletions = isNew ? after.text : "";
  }

  /** Ensures that `content` has a draft, even if another tab has changed the one that it had. */
  preserveContent(content: Content): void {
    if (isUserContent(content))
      this.drafts.ensureDraft(getDraftKind(this.box, content), content.text);
  }
}

function countCommonChars(first: string, second: string): number {
  const { start, end } = measureCommonAffixes(first, second);
  return start + end;
}

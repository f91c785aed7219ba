/**
 * Binds a textarea to a text box of the page's state: edits, undo, and texts too large to display.
 */
import { computed, effect } from "@preact/signals";
import { type Content, EMPTY_CONTENT, type StateAccess, type TextBox } from "../platform/content";
import { getElement, setTextOrHide } from "../platform/dom";
import { t } from "../platform/i18n";
import { MAX_STORED_CHARS } from "../platform/storage/drafts";
import { countLines, measureCommonAffixes, normalizeNewlines } from "../platform/text";

// Browsers lay out a textarea's whole text, using kilobytes of memory for each line.
const MAX_DISPLAYED_LINES = 21_000;
const MAX_DISPLAYED_CHARS = 500_000;
/** Keystrokes of the same input type within this interval form one undo step. */
const UNDO_GROUP_MS = 1000;
/** Undo and redo from the browser's menus. shortcuts.ts handles the keyboard. */
const UNDO_DIRECTION_BY_INPUT_TYPE: Record<string, "undo" | "redo"> = {
  historyUndo: "undo",
  historyRedo: "redo",
};

/**
 * Binds the textarea `#<id>` to `box`. `#<id>-large` is the notice for a text too large to display.
 */
export function connectTextBox<Box extends TextBox>(
  store: StateAccess<Box> & { applyUndo(box: Box, direction: "undo" | "redo"): void },
  box: Box,
  id: string,
  maxStoredChars = MAX_STORED_CHARS,
): HTMLTextAreaElement {
  const textarea = getElement<HTMLTextAreaElement>(id);
  const content = computed<Content>(() => store.page[box]);
  const writeText = (text: string, isFullReplacement: boolean, joins = false) =>
    store.updatePage(
      { [box]: { text, origin: isFullReplacement ? "fresh" : "edit" } } as Record<Box, Content>,
      { isContinuation: joins },
    );
  const isAllSelected = () =>
    textarea.selectionEnd - textarea.selectionStart === textarea.value.length;

  // Preserve text that the user typed before the scripts loaded.
  if (textarea.value) writeText(textarea.value, true);
  effect(() => renderContent(textarea, content.value, maxStoredChars));

  let isFullReplacement = false;
  let previousEdit = { kind: "", timeStamp: 0, content: EMPTY_CONTENT };
  textarea.addEventListener("beforeinput", (event) => {
    isFullReplacement = isAllSelected();
    const direction = UNDO_DIRECTION_BY_INPUT_TYPE[event.inputType];
    if (!direction) return;
    event.preventDefault();
    store.applyUndo(box, direction);
  });
  textarea.addEventListener("input", (event) => {
    const { inputType = "", timeStamp } = event as InputEvent;
    const kind = inputType.replace(/^insert(LineBreak|CompositionText)$/, "insertText");
    const continuesEdit =
      previousEdit.content === content.value && previousEdit.kind === kind && !isFullReplacement;
    const isKeystroke = /^(insertText|deleteContent)/.test(kind);
    writeText(
      textarea.value,
      isFullReplacement,
      continuesEdit && isKeystroke && timeStamp - previousEdit.timeStamp < UNDO_GROUP_MS,
    );
    isFullReplacement = false;
    previousEdit = { kind, timeStamp, content: content.value };
  });
  textarea.addEventListener("paste", (event) => {
    const { value, selectionStart, selectionEnd } = textarea;
    const pasted = normalizeNewlines(event.clipboardData?.getData("text/plain") ?? "");
    const text = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    if (fitsInTextarea(text)) return;
    event.preventDefault();
    writeText(text, isAllSelected());
  });
  getElement(`${id}-remove`).addEventListener("click", () => {
    writeText("", true);
    textarea.focus();
  });
  return textarea;
}

export function fitsInTextarea(text: string): boolean {
  return (
    text.length <= MAX_DISPLAYED_CHARS &&
    countLines(text, MAX_DISPLAYED_LINES + 1) <= MAX_DISPLAYED_LINES
  );
}

function renderContent(
  textarea: HTMLTextAreaElement,
  { text, origin, name }: Content,
  maxStoredChars: number,
): void {
  const isLarge = !fitsInTextarea(text);
  const displayedText = isLarge ? "" : text;
  if (textarea.value !== displayedText) {
    // After an undo the caret goes to the changed position. A new text is shown from its start.
    const caret =
      origin === "edit"
        ? displayedText.length - measureCommonAffixes(textarea.value, displayedText).end
        : 0;
    const wasFilled = textarea.value !== ""; // Scrolling forces a layout, so skip it at start-up.
    textarea.value = displayedText;
    textarea.setSelectionRange(caret, caret);
    if (!caret && wasFilled) textarea.scrollTo(0, 0);
  }
  getElement(`${textarea.id}-large`).hidden = !isLarge;
  setTextOrHide(
    getElement(`${textarea.id}-about`),
    isLarge ? describeLargeText(text, maxStoredChars, name) : undefined,
  );
}

function describeLargeText(
  text: string,
  maxStoredChars: number,
  name = t("page.large.unnamed"),
): string {
  const size = { lines: countLines(text), kilobytes: Math.ceil(text.length / 1024) };
  const key = text.length > maxStoredChars ? "page.large.not_stored" : "page.large";
  return t(key, { name, ...size });
}

/**
 * One text of a test. An editable text is a transparent textarea over a copy of its value, which
 * gives it its size and shows the highlight.
 */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TextRange } from "../../backend/results";
import { t } from "../../platform/i18n";
import { MAX_DISPLAYED_CHARS, TextExcerpt, useScrollToHighlight } from "../code/outputs";

/** The displayed length of a text that is too long to edit. */
const MAX_EXCERPT_CHARS = 2000;

interface Props {
  name: "input" | "expected" | "stdout" | "stderr";
  label: string;
  testName: string;
  text: string;
  /** Whether `text` is a program's output, which stands in for an empty editable value. */
  isComputed?: boolean;
  isStale?: boolean;
  highlight?: TextRange | null | undefined;
  placeholder?: string;
  /** Undefined if the text is read-only. */
  onEdit?: ((text: string) => void) | undefined;
  /** Handles Ctrl+Enter. */
  onSubmit(): void;
}

export function TestField(props: Props) {
  const { name, label, testName, isComputed, isStale, highlight, placeholder, onEdit } = props;
  // The source may apply an edit later, or normalize it, so a focused field keeps what was typed.
  const [typedText, setTypedText] = useState<string | null>(null);
  const storedValue = isComputed ? "" : props.text;
  const value = typedText ?? storedValue;
  const text = value || (isComputed ? props.text : "");
  const isTooLong = value.length > MAX_DISPLAYED_CHARS;
  const isEditable = !!onEdit && !isTooLong;
  const container = useRef<HTMLDivElement>(null);
  const textarea = useRef<HTMLTextAreaElement>(null);
  useScrollToHighlight(container, isEditable ? "" : text, highlight, name === "stderr");
  useLayoutEffect(() => setTypedText(null), [isEditable]);

  function applyEdit(newText: string): void {
    setTypedText(newText);
    onEdit?.(newText);
  }
  /** A textarea takes seconds to lay out megabytes, so a long paste never enters it. */
  function handlePaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length <= MAX_DISPLAYED_CHARS || !textarea.current) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = textarea.current;
    onEdit?.(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
    setTypedText(null);
  }
  /** Keeps the page's shortcuts, which act on the input box, from handling the field's keys. */
  function handleKeyDown(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (event.key === "Enter" && event.shiftKey) return;
    event.stopPropagation();
    if (event.key === "Enter") props.onSubmit();
  }

  const accessibleName = `${label}: ${testName}`;
  const regionProps = !isEditable && {
    tabIndex: 0,
    role: "group" as const,
    "aria-label": accessibleName,
  };
  return (
    <div class="test-field" data-field={name} data-stale={!!isStale}>
      <p class="hint">
        {label}
        {isTooLong && ` ${t("code.truncated")}`}
        {onEdit && text && !value && ` ${t("code.tests.from_reference")}`}
      </p>
      <div ref={container} class="test-text" data-editable={isEditable} {...regionProps}>
        <pre data-empty={placeholder} aria-hidden={isEditable && !!value}>
          <TextExcerpt
            text={text}
            highlight={highlight}
            maxChars={isTooLong ? MAX_EXCERPT_CHARS : MAX_DISPLAYED_CHARS}
          />
        </pre>
        {isEditable && (
          <textarea
            ref={textarea}
            aria-label={accessibleName}
            value={value}
            rows={1}
            cols={1}
            wrap="off"
            spellcheck={false}
            autocomplete="off"
            autocapitalize="off"
            autocorrect="off"
            onInput={(event) => applyEdit(event.currentTarget.value)}
            onBlur={() => setTypedText(null)}
            onPaste={handlePaste}
            onKeyDown={handleKeyDown}
          />
        )}
      </div>
    </div>
  );
}

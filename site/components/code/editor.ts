/** The code editor. */
import { indentWithTab, isolateHistory } from "@codemirror/commands";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import {
  Annotation,
  EditorState,
  type Extension,
  Prec,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import type { Diagnostic } from "../../backend/results";
import { t } from "../../platform/i18n";

export const MAX_SOURCE_BYTES = 2 ** 20;

const programmaticChange = Annotation.define<boolean>();
const isTypingTransaction = (transaction: Transaction) => transaction.isUserEvent("input.type");
const isPasteTransaction = (transaction: Transaction) =>
  transaction.isUserEvent("input.paste") || transaction.isUserEvent("input.drop");
const isHistoryTransaction = (transaction: Transaction) =>
  transaction.isUserEvent("undo") || transaction.isUserEvent("redo");
const setErrorLine = StateEffect.define<number | null>();

/**
 * The decoration on the line that a verdict reports. It is mapped through edits until the next
 * result.
 */
const errorLineField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, state }) {
    const line = effects.find((effect) => effect.is(setErrorLine))?.value;
    if (line === undefined) return marks.map(changes);
    if (line === null) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "faulty" }).range(state.doc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

const highlightStyle = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--hue-3)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--accent)",
    fontWeight: "600",
  },
  { tag: [tags.string, tags.escape], color: "var(--hue-4)" },
  { tag: [tags.standard(tags.typeName), tags.processingInstruction], color: "var(--hue-3)" },
  { tag: tags.number, color: "var(--hue-2)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

/** Maps CodeMirror's built-in phrases to message keys under `code.editor`. */
const PHRASES = {
  Find: "find",
  Replace: "replace_with",
  next: "next",
  previous: "previous",
  all: "all",
  "match case": "match_case",
  regexp: "regexp",
  "by word": "by_word",
  replace: "replace",
  "replace all": "replace_all",
  close: "close",
  "Go to line": "go_to_line",
  go: "go",
  "Fold line": "fold",
  "Unfold line": "unfold",
  Completions: "completions",
};

export interface EditorHandlers {
  /** Called on each user edit. `isFullReplacement` is true if none of the old text remains. */
  onEdit(text: string, isFullReplacement: boolean): void;
  /** Called after `onEdit` if text was pasted or dropped, or replaced all of the old text. */
  onPaste?(): void;
  onRun(): void;
  onHunt(): void;
}

export class Editor {
  readonly #view = new EditorView();
  readonly #extensions: Extension;
  /**
   * Editor state by document id (a language or a file), so that undo never restores another
   * document's text.
   */
  readonly #states = new Map<string, EditorState>();
  #documentId = "";

  constructor(handlers: EditorHandlers, { testId = "code", label = t("code.title") } = {}) {
    const createCommand = (action: () => void) => () => {
      action();
      return true;
    };
    const phrases = Object.entries(PHRASES).map(([phrase, key]) => [
      phrase,
      t(`code.editor.${key}`),
    ]);
    this.#extensions = [
      basicSetup,
      indentUnit.of("    "),
      syntaxHighlighting(highlightStyle),
      errorLineField,
      EditorState.phrases.of(Object.fromEntries(phrases)),
      Prec.highest(
        keymap.of([
          {
            key: "Mod-Enter",
            run: createCommand(handlers.onRun),
            shift: createCommand(handlers.onHunt),
          },
        ]),
      ),
      keymap.of([indentWithTab]),
      createTabFocusExtension(),
      // The panel handles a dropped file by replacing the text. CodeMirror would insert it.
      EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
      EditorView.contentAttributes.of({
        "data-testid": testId,
        "aria-label": label,
        "aria-describedby": "code-keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, transactions, changes, startState, state }) => {
        if (
          !docChanged ||
          transactions.some((transaction) => transaction.annotation(programmaticChange))
        )
          return;
        let unchangedLength = 0;
        changes.iterGaps((_from, _to, length) => {
          unchangedLength += length;
        });
        // An input method reports the minimal change, even when the whole text was selected.
        const { from, to } = startState.selection.main;
        const wasReplaced =
          to - from === startState.doc.length && transactions.some(isTypingTransaction);
        const isFullReplacement = unchangedLength === 0 || wasReplaced;
        handlers.onEdit(state.doc.toString(), isFullReplacement);
        if (
          isFullReplacement
            ? !transactions.some(isHistoryTransaction)
            : transactions.some(isPasteTransaction)
        )
          handlers.onPaste?.();
      }),
    ];
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  /** Switches to `documentId` and sets its `text` as one undo step, without calling `onEdit`. */
  setDocument(text: string, documentId: string, createLanguageExtension: () => Extension): void {
    if (documentId !== this.#documentId) {
      this.#states.set(this.#documentId, this.#view.state);
      this.#documentId = documentId;
      const extensions = [this.#extensions, createLanguageExtension()];
      this.#view.setState(
        this.#states.get(documentId) ?? EditorState.create({ doc: text, extensions }),
      );
    }
    if (text === this.#view.state.doc.toString()) return;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      effects: setErrorLine.of(null),
      annotations: [programmaticChange.of(true), isolateHistory.of("full")],
    });
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /**
   * Highlights `line` and scrolls the editor, but not the page, to it. Null clears the highlight.
   */
  highlightLine(line: number | null): void {
    const view = this.#view;
    const validLine = line !== null && line <= view.state.doc.lines ? line : null;
    view.dispatch({ effects: setErrorLine.of(validLine) });
    if (validLine === null) return;
    const { top } = view.lineBlockAt(view.state.doc.line(validLine).from);
    view.scrollDOM.scrollTop = top - view.scrollDOM.clientHeight / 2;
  }

  /**
   * Underlines the word at each diagnostic's column, or the whole line if the column is past its
   * end.
   */
  setDiagnostics(diagnostics: readonly Diagnostic[]): void {
    const { state } = this.#view;
    const marks = diagnostics
      .filter(({ line }) => line <= state.doc.lines)
      .map(({ line, column, severity, text }) => {
        const { from, to } = state.doc.line(line);
        const offset = from + column - 1;
        const range =
          offset < to
            ? { from: offset, to: state.wordAt(offset + 1)?.to ?? offset + 1 }
            : { from, to };
        return { ...range, severity, message: text };
      });
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  goToLine(line: number): void {
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).from;
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }
}

/**
 * Prevents a keyboard trap: Tab indents only after a click or a key in the editor, and Escape makes
 * it move the focus again.
 */
function createTabFocusExtension() {
  let isClicking = false;
  return EditorView.domEventObservers({
    pointerdown(_event, view) {
      isClicking = true;
      view.setTabFocusMode(false);
    },
    focus(_event, view) {
      view.setTabFocusMode(!isClicking);
    },
    blur() {
      isClicking = false;
    },
    keydown({ key }, view) {
      if (key !== "Tab" && key !== "Shift") view.setTabFocusMode(key === "Escape");
    },
  });
}

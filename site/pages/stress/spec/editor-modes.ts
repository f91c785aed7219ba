/** The editor's extensions for a statement and for an input spec. */
import { StreamLanguage } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { t } from "../../../platform/i18n";
import { readClipboardMarkup } from "./clipboard";

const EXAMPLE_SPEC = "N\nA_1 ... A_N\n1 <= N <= 2*10^5\n1 <= A_i <= 10^9";

/** For highlighting only. spec/syntax/ in the Python package parses a spec. */
const SPEC_TOKENS: [RegExp, string | null][] = [
  [/^#.*/, "comment"],
  [/^(?:"[^"]*"|\[[^\]]*\])/, "string"],
  [/^(?:for|in|repeat|until|assert|exclude|graph|tree)\b/, "keyword"],
  [/^\d+/, "number"],
  [/^(?:\w+|.)/, null],
];

export function createSpecMode(): Extension {
  return [
    StreamLanguage.define({
      token: (stream) => SPEC_TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null,
      languageData: { commentTokens: { line: "#" } },
    }),
    lintGutter(),
    EditorView.lineWrapping,
    placeholder(`${t("own.spec.placeholder")}\n\n${EXAMPLE_SPEC}`),
  ];
}

export function createStatementMode(): Extension {
  return [
    EditorView.lineWrapping,
    placeholder(t("own.statement.placeholder")),
    EditorView.domEventHandlers({ paste: pasteMarkup }),
  ];
}

/** Returns false to let the editor paste the plain text. */
function pasteMarkup({ clipboardData }: ClipboardEvent, view: EditorView): boolean {
  const markup = readClipboardMarkup(clipboardData?.getData("text/html") ?? "");
  if (markup) view.dispatch(view.state.replaceSelection(markup), { userEvent: "input.paste" });
  return !!markup;
}

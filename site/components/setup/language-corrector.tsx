/** Moves pasted code to the language that it is evidently in, with a note and an undo. */
import { signal, useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { COMMAND_LINE_LANGUAGES, detectOtherLanguage } from "../../execution/languages/detect";
import { t } from "../../platform/i18n";
import { getLanguageTitle } from "../code/language-menu";

export interface EditorSource {
  id: string;
  text: string;
  language: string;
}

/** A page's programs. */
export interface SourceAccess {
  listSources(): EditorSource[];
  /** Gives the source `id` another language and the same text. Returns its new id. */
  moveSource(id: string, language: string): string;
}

/** `source` is the result of the correction. */
interface Correction {
  source: EditorSource;
  previousLanguage: string;
}

export class LanguageCorrector {
  readonly #corrections = signal<Correction[]>([]);
  /** The text of each source, by id, when the user undid its correction. */
  readonly #overriddenTexts = new Map<string, string>();

  constructor(private readonly access: SourceAccess) {}

  correctPastedSource(id: string): void {
    this.#correctSource(this.findSource(id));
  }

  /** Call before a job, for code that was typed or came in pieces. */
  correctSources(): void {
    for (const source of this.access.listSources()) this.#correctSource(source);
  }

  findSource(id: string): EditorSource | undefined {
    return this.access.listSources().find((source) => source.id === id);
  }

  /** Returns the correction of the source `id`, until that is edited or changes its language. */
  findCorrection(id: string): Correction | undefined {
    const correction = this.#corrections.value.find(({ source }) => source.id === id);
    const current = correction && this.findSource(id);
    const isCurrent =
      current?.text === correction?.source.text &&
      current?.language === correction?.source.language;
    return isCurrent ? correction : undefined;
  }

  undoCorrection({ source, previousLanguage }: Correction): void {
    this.#corrections.value = this.#listOtherCorrections(source.id);
    this.#overriddenTexts.set(this.access.moveSource(source.id, previousLanguage), source.text);
  }

  #correctSource(source: EditorSource | undefined): void {
    const language = source && detectOtherLanguage(source.text, source.language);
    if (!language || language in COMMAND_LINE_LANGUAGES || this.#isOverridden(source)) return;
    const id = this.access.moveSource(source.id, language);
    this.#corrections.value = [
      ...this.#listOtherCorrections(id),
      { source: { ...source, id, language }, previousLanguage: source.language },
    ];
  }

  /** An undo applies to the same code after small edits, but not to other code with its id. */
  #isOverridden({ id, text }: EditorSource): boolean {
    const lines = new Set(this.#overriddenTexts.get(id)?.split("\n"));
    const currentLines = new Set(text.split("\n"));
    const commonCount = [...lines].filter((line) => currentLines.has(line)).length;
    return 2 * commonCount > Math.max(lines.size, currentLines.size);
  }

  #listOtherCorrections(id: string): Correction[] {
    return this.#corrections.peek().filter(({ source }) => source.id !== id);
  }
}

interface NoticeProps {
  corrector: LanguageCorrector;
  id: string;
  /** Shown for code in a language that only the command line runs. */
  children?: ComponentChildren;
}

export function LanguageNotice(props: NoticeProps) {
  // The key replaces the computed signals, which would otherwise keep the first `id`.
  return <SourceNotice key={props.id} {...props} />;
}

function SourceNotice({ corrector, id, children }: NoticeProps) {
  const correction = useComputed(() => corrector.findCorrection(id)).value;
  const text = useComputed(() => corrector.findSource(id)?.text ?? "");
  const detected = useComputed(() => detectOtherLanguage(text.value, "python")).value;
  if (detected && detected in COMMAND_LINE_LANGUAGES) {
    return (
      <div class="notice warn" role="status" data-testid="unsupported-language">
        {children ?? t("setup.language.unsupported", { language: getLanguageTitle(detected) })}
      </div>
    );
  }
  if (!correction) return null;
  return (
    <div class="notice language-note" role="status" data-testid="language-note">
      <p>
        {t("setup.language.switched", { language: getLanguageTitle(correction.source.language) })}
      </p>
      <button type="button" onClick={() => corrector.undoCorrection(correction)}>
        {t("setup.language.undo", { language: getLanguageTitle(correction.previousLanguage) })}
      </button>
    </div>
  );
}

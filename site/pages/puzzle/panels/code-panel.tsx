/** The "Test my code" tab: the editor and its controls. */
import "../../../components/code/panel.css";
import "./code-panel.css";
import { computed, effect, signal, useComputed } from "@preact/signals";
import { render } from "preact";
import { useMemo } from "preact/hooks";
import { JobControls, TimeLimitFields } from "../../../components/code/actions";
import { Editor, MAX_SOURCE_BYTES } from "../../../components/code/editor";
import { StandardMenu } from "../../../components/code/language-menu";
import { getSettledResult, selectVisibleDiagnostics } from "../../../components/code/result-view";
import { DebugButton, DebugOutput } from "../../../components/setup/debug-run";
import type { LanguageCorrector } from "../../../components/setup/language-corrector";
import { SaveTemplateButton, SetupButton } from "../../../components/setup/sheet";
import { TestList } from "../../../components/test-list/test-list";
import { TextMenu } from "../../../components/text-menu";
import { scrollToResult } from "../../../components/verdict";
import { DebugController } from "../../../execution/debug-controller";
import { JobController } from "../../../execution/job-controller";
import { getLanguageSupport } from "../../../execution/languages";
import { config } from "../../../platform/config";
import { type Content, getLanguage, isUserContent } from "../../../platform/content";
import { connectFileInput, getElement } from "../../../platform/dom";
import { t } from "../../../platform/i18n";
import { userPreferences } from "../../../platform/setup";
import { normalizeNewlines } from "../../../platform/text";
import type { PageContext } from "../context";
import { createPuzzleJobTarget } from "../job-target";
import type { PuzzleJobResult } from "../state/page";
import { createSettingsAccess } from "../state/settings";
import type { PuzzleStore } from "../state/store";
import {
  createLanguageCorrector,
  HuntCommand,
  LanguageMenu,
  LanguageMismatchNotice,
} from "./code-language";
import { CodeResult } from "./code-result";
import { RuleMenu } from "./rule-menu";

/**
 * The last rejected file's name, and the editor's content then. The notice lasts until that
 * changes.
 */
const rejectedFile = signal<{ name: string; code: Content } | null>(null);

interface PanelProps {
  store: PuzzleStore;
  jobController: JobController;
  debugController: DebugController<PuzzleJobResult>;
  corrector: LanguageCorrector;
}

export function mountCodePanel(context: PageContext): JobController {
  const { store } = context;
  const corrector = createLanguageCorrector(store);
  const target = createPuzzleJobTarget(context, corrector);
  const jobController = new JobController(target);
  const debugController = new DebugController(target, jobController);
  const editor = connectEditor(store, jobController, corrector);
  const panel = getElement("code-panel");
  render(<CodePanel {...{ store, jobController, debugController, corrector }} />, panel);
  render(
    <>
      <DebugOutput controller={debugController} />
      <CodeResult {...{ store, jobController }} goToLine={(line) => editor.goToLine(line)} />
    </>,
    getElement("test-result"),
  );
  getElement("editor").append(editor.element);
  connectFileInput(
    { button: getElement("open-code"), picker: getElement("code-file"), dropZone: panel },
    (file) => openSourceFile(store, corrector, file),
  );
  connectScrolling(store, jobController);
  return jobController;
}

/** Scrolls to what a button has produced: the list's rows, a verdict, or a test's figure. */
function connectScrolling(store: PuzzleStore, jobController: JobController): void {
  jobController.endedJobCount.subscribe((count) => {
    const result = store.page.jobResult;
    const hasRows = result?.kind === "tests" && !result.judged;
    if (!count) return;
    scrollToResult(getElement(hasRows ? "tests-title" : "test-verdict"));
    if (hasRows) requestAnimationFrame(scrollTestList);
  });
  jobController.shownTestCount.subscribe((count) => {
    const figure = getElement("explanation").querySelector<HTMLElement>(".stage");
    if (count && figure) scrollToResult(figure);
  });
}

/** Scrolls the list to the test being edited, or else to its first failure. */
function scrollTestList(): void {
  const list = document.querySelector(".test-list > ul") as HTMLElement;
  const failure = list.querySelector<HTMLElement>("[data-verdict]:not([data-verdict=AC])");
  const edited = list.querySelector<HTMLElement>("li:has(textarea:focus)");
  list.scrollTop = (edited ?? failure)?.offsetTop ?? 0;
}

function connectEditor(
  store: PuzzleStore,
  jobController: JobController,
  corrector: LanguageCorrector,
): Editor {
  let editorText: string | undefined;
  const editor = new Editor({
    onEdit(text, isFullReplacement) {
      editorText = text;
      store.updatePage({ code: { text, origin: isFullReplacement ? "fresh" : "edit" } });
    },
    onPaste: () => corrector.correctPastedSource("code"),
    onRun: () => jobController.startRun(),
    onHunt: () => jobController.startHunt(),
  });
  const code = store.selectValue((page) => page.code.text);
  const language = store.selectValue((page) => getLanguage(page.code));
  effect(() => {
    editorText = code.value;
    editor.setDocument(
      editorText,
      language.value,
      getLanguageSupport(language.value).createEditorMode,
    );
  });
  const result = computed(() => getSettledResult(store, jobController));
  effect(() => {
    // Markers are mapped through later edits, but must first be set on the code that was judged.
    const matchingResult =
      language.value && result.value?.code === editorText ? result.value : null;
    editor.setDiagnostics(
      selectVisibleDiagnostics(matchingResult?.judged, matchingResult?.diagnostics),
    );
    editor.highlightLine(matchingResult?.judged?.run.line ?? null);
  });
  return editor;
}

async function openSourceFile(
  store: PuzzleStore,
  corrector: LanguageCorrector,
  file: File,
): Promise<void> {
  const text = file.size <= MAX_SOURCE_BYTES ? await file.text() : null;
  if (text === null || text.includes("\0"))
    rejectedFile.value = { name: file.name, code: store.page.code };
  else {
    const hasSuffix = (suffix: string) => file.name.toLowerCase().endsWith(suffix);
    const [language] =
      Object.entries(config.languages).find(([, { suffixes }]) => suffixes.some(hasSuffix)) ?? [];
    store.updatePage({
      code: { text: normalizeNewlines(text), origin: "fresh", ...(language && { language }) },
    });
    if (language) userPreferences.setLanguage(language);
    corrector.correctPastedSource("code");
  }
}

function CodePanel({ store, jobController, debugController, corrector }: PanelProps) {
  const language = useComputed(() => getLanguage(store.page.code)).value;
  const currentContent = useComputed(() => store.page.code);
  const { Notice, Settings } = getLanguageSupport(language);
  const template = userPreferences.getTemplate(language);
  const settings = useMemo(() => createSettingsAccess(store, "code"), [store]);
  const stopJob = () => jobController.stopJob();
  return (
    <>
      <div class="workbench">
        <div class="row">
          <LanguageMenu store={store} />
          <StandardMenu store={settings} language={language} />
          <TextMenu
            key={language}
            id="code-drafts"
            store={store}
            box="code"
            currentContent={currentContent}
            label={t("page.drafts")}
            examples={[
              { title: t("code.starter"), text: config.languages[language]?.starter ?? "" },
              ...(template ? [{ title: t("setup.template.mine"), text: template }] : []),
            ]}
            onSelect={(code) => store.updatePage({ code })}
          />
          <button type="button" id="open-code">
            {t("page.open")}
          </button>
          <input type="file" id="code-file" hidden />
        </div>
        <div class="notices">
          <CodeNotices store={store} />
          <LanguageMismatchNotice {...{ store, corrector }} />
          {Notice && <Notice store={settings} stopJob={stopJob} />}
        </div>
        <div id="editor" class="editor" />
        <div class="row under-editor">
          <p id="code-keys" class="hint">
            {t("code.keyboard_hint")}
          </p>
          {Settings && <Settings store={settings} stopJob={stopJob} />}
          <RuleMenu store={settings} />
          <TimeLimitFields store={store} />
        </div>
        <JobControls
          jobController={jobController}
          afterRun={<DebugButton controller={debugController} language={language} />}
        />
      </div>
      <TestList jobController={jobController} />
      <div class="row extra setup-actions">
        <SetupButton />
        <SaveTemplateButton language={language} getText={() => store.page.code.text} />
      </div>
      <HuntCommand store={store} />
    </>
  );
}

function CodeNotices({ store }: { store: PuzzleStore }) {
  const code = useComputed(() => store.page.code).value;
  const { replacedContent } = code;
  const restoreDraft = (draft: Content) =>
    store.updatePage({
      code: {
        ...draft,
        language: getLanguage(draft),
        origin: isUserContent(draft) ? "draft" : draft.origin,
      },
    });
  return (
    <>
      {rejectedFile.value?.code === code && (
        <p class="notice bad" role="alert">
          {t("code.not_source", { name: rejectedFile.value.name })}
        </p>
      )}
      {code.origin === "link" && (
        <p class="notice warn">
          {t("code.link")}{" "}
          {replacedContent && (
            <button type="button" onClick={() => restoreDraft(replacedContent)}>
              {t("code.link.restore_draft")}
            </button>
          )}
        </p>
      )}
    </>
  );
}

/** The two editors: one for the solution, and one for whichever other file is open. */

import type { Extension } from "@codemirror/state";
import { computed, effect, type ReadonlySignal, useComputed } from "@preact/signals";
import { type ComponentChildren, render } from "preact";
import { Editor, MAX_SOURCE_BYTES } from "../../components/code/editor";
import { LanguageSelect, StandardMenu } from "../../components/code/language-menu";
import { getSettledResult, selectVisibleDiagnostics } from "../../components/code/result-view";
import { type LanguageCorrector, LanguageNotice } from "../../components/setup/language-corrector";
import { SaveTemplateButton } from "../../components/setup/sheet";
import { TextMenu } from "../../components/text-menu";
import type { JobController } from "../../execution/job-controller";
import { getLanguageSupport } from "../../execution/languages";
import { config } from "../../platform/config";
import { getElement } from "../../platform/dom";
import { t } from "../../platform/i18n";
import { stressConfig } from "./config";
import { FileTabs, HeaderNameField } from "./file-tabs";
import { createSpecMode, createStatementMode } from "./spec/editor-modes";
import { listSpecDiagnostics, SpecPanel, type SpecPanelProps } from "./spec/spec-panel";
import { StatementPanel } from "./spec/statement-panel";
import { switchLanguage } from "./state/editing";
import {
  type FileNames,
  type FileSet,
  INPUT_SOURCE_ROLES,
  PROGRAM_ROLES,
} from "./state/file-names";
import type { SpecInferrer } from "./state/spec-inferrer";
import { SpecPreviewer } from "./state/spec-previewer";
import type { StressStore } from "./state/store";

export type GoToLine = (file: string, line: number) => void;

interface PaneProps {
  store: StressStore;
  corrector: LanguageCorrector;
  /** The name of the displayed file. */
  file: ReadonlySignal<string>;
}

export function connectEditors(
  store: StressStore,
  jobController: JobController,
  corrector: LanguageCorrector,
  unlistedPaths: ReadonlySignal<string[]>,
  inferrer: SpecInferrer,
): GoToLine {
  const { names } = store;
  const solution = computed(() => store.problem.value.solutionPath);
  const defaultFile = computed(() => findDefaultPath(store.problem.value, names));
  const otherFile = computed(() => store.page.openPath ?? defaultFile.value);
  const openRole = computed(() => store.getRole(otherFile.value));
  const previewer = new SpecPreviewer(store, openRole);
  const goToLine: GoToLine = (file, line) => {
    if (file !== solution.value) store.updatePage({ openPath: file });
    editors[file === solution.value ? "solution" : "otherFile"].goToLine(line);
  };
  render(<SolutionPane {...{ store, corrector }} file={solution} />, getElement("solution-card"));
  render(
    <OtherFilePane
      {...{ store, corrector, unlistedPaths, inferrer, previewer, goToLine }}
      file={otherFile}
    />,
    getElement("files-card"),
  );
  const editors = {
    solution: connectEditor(
      { store, corrector, file: solution },
      jobController,
      "code",
      t("own.role.solution"),
      inferrer,
    ),
    otherFile: connectEditor(
      { store, corrector, file: otherFile },
      jobController,
      "file-code",
      t("own.other_file"),
      inferrer,
    ),
  };
  getElement("editor").append(editors.solution.element);
  getElement("file-editor").append(editors.otherFile.element);
  effect(() => {
    if (openRole.value === "statement") inferrer.preloadInference();
    // The markers of an earlier text stay, mapped through the edits, until the next preview.
    const preview = previewer.current.value;
    if (openRole.value === "spec" && preview)
      editors.otherFile.setDiagnostics(listSpecDiagnostics(preview));
  });
  return goToLine;
}

/** The source of the problem's inputs. A problem that has none starts with its statement. */
function findDefaultPath(problem: FileSet, names: FileNames): string {
  const [firstPath] = INPUT_SOURCE_ROLES.flatMap((role) => names.listPaths(problem, role));
  return firstPath ?? names.getFirstPath(problem, "statement");
}

function connectEditor(
  { store, corrector, file }: PaneProps,
  jobController: JobController,
  testId: string,
  label: string,
  inferrer: SpecInferrer,
): Editor {
  const role = computed(() => store.getRole(file.value));
  const editor = new Editor(
    {
      onEdit: (text, isFullReplacement) =>
        store.writeFile(file.value, text, isFullReplacement ? "fresh" : "edit"),
      onPaste: () =>
        role.value === "statement"
          ? inferrer.importStatement({ isPasted: true })
          : corrector.correctPastedSource(file.value),
      onRun: () => jobController.startRun(),
      onHunt: () => jobController.startHunt(),
    },
    { testId, label },
  );
  const text = computed(() => store.page.files[file.value] ?? "");
  const languageName = computed(() => store.getFileContent(file.value, "").content.language);
  effect(() => {
    void store.rejectedEditCount.value;
    const mode = getEditorMode(languageName.value);
    editor.setDocument(
      exceedsEditorLimit(text.value) ? "" : text.value,
      `${store.openedProblemCount.value}/${file.value}`,
      mode,
    );
  });
  const result = computed(() => getSettledResult(store, jobController));
  effect(() => {
    if (role.value === "spec") return;
    // Markers are mapped through later edits, but must first be set on the code that was judged.
    const matchingResult =
      result.value?.setup.files[file.value] === text.peek() ? result.value : null;
    const judged = matchingResult?.judged?.file === file.value ? matchingResult.judged : null;
    editor.setDiagnostics(
      selectVisibleDiagnostics(judged, matchingResult?.diagnostics[file.value]),
    );
    editor.highlightLine(judged?.run.line ?? null);
  });
  return editor;
}

function getEditorMode(language: string | undefined): () => Extension {
  if (language === "statement") return createStatementMode;
  if (language === "spec") return createSpecMode;
  return language ? getLanguageSupport(language).createEditorMode : () => [];
}

function exceedsEditorLimit(text: string): boolean {
  return text.length > MAX_SOURCE_BYTES;
}

function SolutionPane(props: PaneProps) {
  const { store, file } = props;
  const language = store.names.getLanguage(file.value);
  return (
    <>
      <FileToolbar {...props} testId="code-language">
        <h2>{t("own.role.solution")}</h2>
        <code id="solution-name" class="file-name">
          {file.value}
        </code>
      </FileToolbar>
      <FileBody {...props} id="editor" />
      <div class="row under-editor">
        <p id="code-keys" class="hint">
          {t("code.keyboard_hint")}
        </p>
        {language && <LanguageSettings {...{ store, language }} />}
        {language && (
          <SaveTemplateButton
            language={language}
            getText={() => store.page.files[file.value] ?? ""}
          />
        )}
      </div>
    </>
  );
}

function LanguageSettings({ store, language }: { store: StressStore; language: string }) {
  const { Settings } = getLanguageSupport(language);
  // One standard applies to every C++ program in the problem.
  const languageWithStandards = store.languages.value.find(
    (each) => config.languages[each]?.standards.length,
  );
  return (
    <>
      {languageWithStandards && <StandardMenu store={store} language={languageWithStandards} />}
      {Settings && <Settings store={store} stopJob={() => {}} />}
    </>
  );
}

function OtherFilePane(
  props: PaneProps & SpecPanelProps & { unlistedPaths: ReadonlySignal<string[]> },
) {
  const { store, file, unlistedPaths } = props;
  const name = file.value;
  const role = store.getRole(name);
  const isExistingFile = useComputed(() => file.value in store.page.files).value;
  return (
    <>
      <FileTabs {...{ store, unlistedPaths }} openPath={name} />
      <FileToolbar {...props} testId="file-language">
        {role === "header" ? (
          <HeaderNameField key={name} {...{ store, name }} />
        ) : (
          <code class="file-name">{name}</code>
        )}
      </FileToolbar>
      {role === "generator" && <GeneratorArguments {...props} />}
      <FileBody {...props} id="file-editor" />
      {role === "statement" && <StatementPanel {...props} />}
      {role === "spec" && <SpecPanel {...props} />}
      <div class="row">
        <p class="hint file-description">{t(`own.description.${role}`)}</p>
        <button
          type="button"
          id="remove-file"
          class="quiet"
          aria-disabled={!isExistingFile}
          onClick={() => isExistingFile && store.removeFiles([name])}
        >
          {t("page.remove")}
        </button>
      </div>
    </>
  );
}

function GeneratorArguments({ store, file }: PaneProps) {
  const template = useComputed(() => store.problem.value.generatorArguments[file.value]).value;
  return (
    <div class="row generator-arguments" data-file={file.value}>
      <label class="row hint">
        {t("own.arguments")}
        <input
          id="generator-arguments"
          data-testid="generator-arguments"
          aria-describedby="generator-arguments-help"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          placeholder="{seed}"
          value={template ?? ""}
          onInput={(event) => store.setGeneratorArguments(file.value, event.currentTarget.value)}
        />
      </label>
      <p id="generator-arguments-help" class="hint">
        {t("own.arguments.help", { example: "-n {2..8} {seed}" })}
      </p>
    </div>
  );
}

function FileToolbar({
  store,
  file,
  testId,
  children,
}: PaneProps & { testId: string; children: ComponentChildren }) {
  const name = file.value;
  const [role, language] = [store.getRole(name), store.names.getLanguage(name)];
  const currentContent = useComputed(() => store.getFileContent(file.value).content);
  const template =
    role === "solution" && language && store.services.preferences.getTemplate(language);
  const starters = [
    ...(template ? [{ title: t("setup.template.mine"), text: template }] : []),
    ...stressConfig.starters.filter((each) => each.role === role && each.language === language),
  ];
  return (
    <div class="row file-toolbar" data-file={name}>
      {children}
      {PROGRAM_ROLES.some((each) => each === role) && (
        <LanguageSelect
          testId={testId}
          label={t("own.language_of", { name })}
          value={language ?? ""}
          onSelect={(selected) => switchLanguage(store, name, selected)}
        />
      )}
      <span class="menu">
        <TextMenu
          key={name}
          id={`${testId}-drafts`}
          store={store}
          box={store.getFileContent(name, "").box}
          currentContent={currentContent}
          label={t(starters.length ? "own.starters" : "own.drafts")}
          examples={starters}
          onSelect={({ text, origin }) => store.writeFile(name, text, origin)}
        />
      </span>
    </div>
  );
}

function FileBody({ store, corrector, file, id }: PaneProps & { id: string }) {
  const name = file.value;
  const isLarge = useComputed(() => exceedsEditorLimit(store.page.files[file.value] ?? "")).value;
  return (
    <>
      <LanguageNotice corrector={corrector} id={name} />
      {isLarge && <p class="notice">{t("own.too_large_for_editor", { name })}</p>}
      <div key={id} id={id} class="editor" data-file={name} hidden={isLarge} />
    </>
  );
}

/** Starts the stress page, where users stress test their own problems. */
import "../../platform/styles/theme.css";
import "../../platform/styles/base.css";
import "../../platform/styles/panels.css";
import "../../platform/styles/workspace.css";
import "../../platform/styles/prose.css";
import "../../platform/styles/sheet.css";
import "../../components/code/panel.css";
import "./page.css";
import { computed } from "@preact/signals";
import { render } from "preact";
import { enableControls, startBackend } from "../../backend/page-startup";
import { BUNDLE_COUNTS } from "../../backend/rpc";
import { JobControls } from "../../components/code/actions";
import { connectDraftsSheet } from "../../components/drafts-sheet";
import { connectLinkPanel } from "../../components/link-panel";
import { connectNavigation } from "../../components/navigation";
import { connectPanes } from "../../components/panes";
import { DebugButton, DebugOutput } from "../../components/setup/debug-run";
import { LanguageCorrector } from "../../components/setup/language-corrector";
import { importHeaderFiles } from "../../components/setup/sheet";
import { connectSheets } from "../../components/sheets";
import { connectShortcuts, startShortcutJob } from "../../components/shortcuts";
import { TestList } from "../../components/test-list/test-list";
import { DebugController } from "../../execution/debug-controller";
import { JobController } from "../../execution/job-controller";
import { collectSharedHeaders } from "../../execution/library-headers";
import { warmUpLanguage } from "../../execution/warm-up";
import { config, lang } from "../../platform/config";
import { getElement, resolveSiteUrl } from "../../platform/dom";
import { t } from "../../platform/i18n";
import { cacheRunnerOffline } from "../../platform/offline/register";
import { userLibrary, userPreferences } from "../../platform/setup";
import { stressConfig } from "./config";
import { connectEditors } from "./editors";
import { connectFileInputs } from "./file-drop";
import { connectInputBox, connectPicture } from "./input-box";
import { createStressJobTarget } from "./job-target";
import { ProblemNotices } from "./notices";
import { MoreMenu, ProblemBar } from "./problem-bar";
import { connectResult } from "./result";
import { LimitFields, ProblemSettings } from "./settings";
import { ProblemDatabase } from "./state/database";
import { renameProgram } from "./state/editing";
import { createProblemPayload } from "./state/exporting";
import { PROGRAM_ROLES } from "./state/file-names";
import { ProblemInspector } from "./state/inspection";
import { ProblemTests } from "./state/problem-tests";
import { SpecInferrer } from "./state/spec-inferrer";
import { StressStore } from "./state/store";
import { connectStorage, openTabChannel } from "./storage";

const backend = startBackend({ minBundleCount: BUNDLE_COUNTS.stress });
const root = new URL(resolveSiteUrl("")).pathname;
const channel = openTabChannel(root);
const store = new StressStore(
  window,
  { ...config, ...stressConfig, root, defaultProblemName: t("own.untitled") },
  {
    database: new ProblemDatabase(root),
    preferences: userPreferences,
    library: userLibrary,
    collectHeaders: (sources) =>
      collectSharedHeaders(sources, (call, args) => backend.call(call, args)),
    importHeaders: importHeaderFiles,
    sendRequest: (call, args) => backend.call(call, args),
    notifyTabs: () => channel?.postMessage(null),
  },
);
connectFileInputs(store); // Files dropped before `store.ready` resolves are queued.
await store.ready;
const inspector = new ProblemInspector(store);
const tests = new ProblemTests(store, inspector, (kind, number) =>
  t(`code.tests.name.${kind}`, { number }),
);
const inferrer = new SpecInferrer(store, lang, t("own.spec.outdated"));
const corrector = createLanguageCorrector();
const jobTarget = createStressJobTarget(store, backend, tests, corrector, inferrer);
const jobController = new JobController(jobTarget);
const resetLayout = connectPanes(getElement("code-panel"), `puzzlepad:3:${root}stress:panes`);
// Until the backend has paired them, the files of a newly opened problem's tests are all unlisted.
const unusedTestPaths = computed(() => (inspector.latest.value ? tests.unlistedPaths.value : []));
const goToLine = connectEditors(store, jobController, corrector, unusedTestPaths, inferrer);

render(<ProblemBar store={store} />, getElement("problem-bar"));
render(<MoreMenu resetLayout={resetLayout} />, getElement("more-menu"));
render(<ProblemNotices {...{ store, inspector, jobController }} />, getElement("notices"));
render(<LimitFields store={store} />, getElement("limits"));
render(<ProblemSettings store={store} />, getElement("settings"));
renderActions();
renderTestList();
connectInputBox(store);
connectPicture(store, backend, () => jobController.endedJobCount.peek() > 0);
connectResult({ store, jobController, tests, goToLine });
connectLinkPanel(() => createProblemPayload(store));
connectDraftsSheet(store);
connectStorage(store, channel);
connectSheets();
connectNavigation(store);
connectStressShortcuts();
connectPastedLinks();
preloadLanguages();
void store.followNavigation(); // The URL may have changed while the database was being read.
void cacheRunnerOffline();
enableControls();

/** Creates the corrector that moves code in another language to a file with the right suffix. */
function createLanguageCorrector(): LanguageCorrector {
  return new LanguageCorrector({
    listSources: () =>
      PROGRAM_ROLES.flatMap((role) => store.names.listPaths(store.problem.value, role)).flatMap(
        (id) => {
          const language = store.names.getLanguage(id);
          return language ? { id, language, text: store.problem.value.files[id] ?? "" } : [];
        },
      ),
    moveSource: (id, language) => renameProgram(store, id, language, true),
  });
}

function renderActions(): void {
  const debugController = new DebugController(jobTarget, jobController);
  const language = computed(() => store.names.getLanguage(store.problem.value.solutionPath));
  const Actions = () => (
    <JobControls
      jobController={jobController}
      afterRun={<DebugButton controller={debugController} language={language.value} />}
    />
  );
  render(<Actions />, getElement("actions"));
  render(<DebugOutput controller={debugController} />, getElement("debug-output"));
}

/** A test's id is its path, which another problem may have too, so each problem gets a new list. */
function renderTestList(): void {
  const ProblemTestList = () => (
    <TestList key={store.openedProblemCount.value} jobController={jobController} />
  );
  render(<ProblemTestList />, getElement("tests"));
  const initialCount = store.openedProblemCount.value;
  store.openedProblemCount.subscribe((count) => {
    if (count > initialCount) jobController.testResults.clearRows();
  });
}

function connectStressShortcuts(): void {
  connectShortcuts({
    onSubmit: (event) => startShortcutJob(jobController, event),
    onUndo(direction, target) {
      if (target !== getElement("input")) return false;
      store.applyUndo("input", direction);
      return true;
    },
  });
}

/** Opens a pasted permalink in the capture phase, before a text box or editor can insert it. */
function connectPastedLinks(): void {
  const handlePaste = (event: ClipboardEvent) => {
    if (!store.openIfLink(event.clipboardData?.getData("text/plain") ?? "")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("paste", handlePaste, { capture: true });
}

/** Preloads each of the problem's languages, with the solution's build settings. */
function preloadLanguages(): void {
  computed(() => [store.languages.value, store.page.standard, store.page.checks].join()).subscribe(
    () => {
      for (const language of store.languages.value) warmUpLanguage(backend, language, store.page);
    },
  );
}

/**
 * Owns the stress page's state. Every change goes through the store, which passes it on to the
 * problem repository, the drafts, the tab's session and the URL.
 */

import { batch, computed, signal } from "@preact/signals";
import type { CallFunction } from "../../../backend/rpc";
import type { Box, ChangeOptions, Content, ContentSource } from "../../../platform/content";
import { findLinkFragment, type LinkPayload } from "../../../platform/links";
import type { SetupLibrary } from "../../../platform/setup/library";
import type { SetupPreferences } from "../../../platform/setup/preferences";
import type { DraftRepository } from "../../../platform/storage/drafts";
import type { BrowserEnvironment } from "../../../platform/storage/session";
import { SessionController } from "../../../platform/storage/session-controller";
import type { UndoDirection } from "../../../platform/undo";
import { findUnusedName, type ProblemDatabase } from "./database";
import { EditHistory } from "./edit-history";
import { removeExampleLeftovers } from "./example";
import {
  FileNames,
  type FileTexts,
  isDescriptionRole,
  omitKeys,
  PROGRAM_ROLES,
  type Role,
} from "./file-names";
import { SharedJournal } from "./journal";
import { migrateVersion2Problems } from "./migration";
import type { ImportPrompt, Notice, SkippedFile } from "./notices";
import { createOpenPage, type OpenPage, PageLoader } from "./page-loader";
import {
  createProblem,
  createStressPage,
  isSameSetup,
  PROBLEM_FIELDS,
  type Problem,
  type ProblemSetup,
  removeFiles,
  type StressPage,
  selectSetup,
} from "./problem";
import { type ProblemHandle, ProblemRepository } from "./repository";
import type { StoredPage } from "./schema";
import { SessionCodec } from "./session-codec";
import type { StressSiteConfig } from "./site-config";
import { TaskQueue } from "./task-queue";

export interface StoreServices {
  database: ProblemDatabase;
  preferences: SetupPreferences;
  library: SetupLibrary;
  /** Calls a function of rpc/package_requests.py. */
  sendRequest: CallFunction;
  /** Returns the library's headers that `sources` include, by their paths in a shared problem. */
  collectHeaders(sources: FileTexts): Promise<FileTexts>;
  /** Adds the headers among `files` to `library`, and shows the outcome. */
  importHeaders(files: ReadonlyMap<string, Blob>): Promise<void>;
  /** Tells the other tabs that the database has changed. */
  notifyTabs(): void;
}

interface StressChangeOptions extends ChangeOptions {
  /** Whether a job made the change. The example or a link's problem is then not stored as a copy. */
  isFromJob?: boolean;
}

export class StressStore {
  readonly names: FileNames;
  readonly repository: ProblemRepository;
  /** Earlier texts of the editors and the input box, from all problems. */
  readonly drafts: DraftRepository;
  readonly notice = signal<Notice | null>(null);
  readonly prompt = signal<ImportPrompt | null>(null);
  /** The problem as it was before the example's programs were removed from it. */
  readonly beforeExampleRemoval = signal<Problem | null>(null);
  /** Why a link or a file was rejected. */
  readonly error = signal<Error | null>(null);
  readonly openedProblemCount = signal(0);
  /** Incremented when an edit is not applied, so that its editor reverts it. */
  readonly rejectedEditCount = signal(0);
  /** The fields of `page` that are stored. A stress test's progress does not change this signal. */
  readonly problem = signal(createProblem({}));
  /** Resolves once the stored problem, or the URL's link, is open. */
  readonly ready: Promise<void>;
  /** Whether a language switch is transferring the state to another document. */
  isTransferring = false;

  readonly #page = signal(createStressPage({}, "page"));
  readonly #tasks = new TaskQueue((error) => {
    this.error.value = error;
  });
  readonly #codec: SessionCodec;
  readonly #loader: PageLoader;
  readonly #controller: SessionController<StoredPage>;
  #history: EditHistory;
  /** The open problem's handle. The unchanged example and blank problem have none. */
  #handle: ProblemHandle | undefined;

  constructor(
    private readonly browser: BrowserEnvironment,
    readonly site: StressSiteConfig,
    readonly services: StoreServices,
  ) {
    this.names = new FileNames(site);
    const sharedJournal = new SharedJournal(browser, site.root);
    this.repository = new ProblemRepository(services.database, sharedJournal, {
      onWrite: (handle, newName) => this.#handleWrite(handle, newName),
      onChange: services.notifyTabs,
    });
    this.#loader = new PageLoader(site, this.names, this.repository, services.preferences);
    this.#codec = new SessionCodec(site, this.names, this.repository, services.library);
    this.#controller = new SessionController(browser, site, {
      encodeRecord: (unstoredDrafts, isTransfer) => {
        const openPage = { page: this.#page.peek(), handle: this.#handle };
        return this.#codec.encodeRecord(openPage, unstoredDrafts, isTransfer);
      },
      decodePage: (stored) => this.#codec.parsePage(stored),
      showPage: async (stored) =>
        this.#showPage(
          stored
            ? await this.#codec.restorePage(stored)
            : this.#applyUserSettings(await this.#loader.loadNewestPage()),
        ),
      showPlaceholder: () =>
        this.#showPage(this.#applyUserSettings(this.#loader.createBlankPage())),
      openLink: (fragment) => this.#openLink(fragment),
      flushRepository: () => this.repository.flushWrites(),
    });
    this.drafts = this.#controller.drafts;
    this.#history = new EditHistory(this.drafts);
    this.ready = this.enqueueTask(() => this.#loadInitialState());
  }

  get page(): StressPage {
    return this.#page.value;
  }

  readonly hasUnstoredData = computed(
    () => this.#controller.hasUnstoredDrafts.value || this.repository.hasFailed.value,
  );
  /** The languages of the problem's programs, among those that the page can run. */
  readonly languages = computed(() => {
    const programs = PROGRAM_ROLES.flatMap((role) =>
      this.names.listPaths(this.problem.value, role),
    );
    return [...new Set(programs.flatMap((path) => this.names.getLanguage(path) ?? []))].sort();
  });
  readonly #setup = computed(() => selectSetup(this.problem.value));

  /** The setup of the next job. */
  get setup(): ProblemSetup {
    return this.#setup.value;
  }

  get isStale(): boolean {
    const result = this.page.jobResult;
    return !!result && !isSameSetup(result.setup, this.setup);
  }

  /** Resolves once every queued task has finished. Undefined if there is none. */
  get pendingTasks(): Promise<void> | undefined {
    return this.#tasks.completion.value;
  }

  getRole(path: string): Role | undefined {
    return this.names.getRole(path, this.problem.value.solutionPath);
  }

  /**
   * Runs `task` after earlier tasks, so that a file is never added to a problem that is being
   * replaced.
   */
  enqueueTask(task: () => Promise<void>): Promise<void> {
    return this.#tasks.enqueueTask(task);
  }

  updatePage(
    changes: Partial<StressPage>,
    { isContinuation = false, isFromJob = false }: StressChangeOptions = {},
  ): void {
    const { input } = this.#page.peek();
    if (changes.input && changes.input.text !== input.text) {
      if (changes.input.origin === "fresh" && this.openIfLink(changes.input.text)) {
        // A new object makes the text box revert to the previous text.
        this.#setPage({ ...this.#page.peek(), input: { ...input } });
        return;
      }
      this.#history.recordUndo(input, isContinuation);
    }
    this.#applyChanges(changes, isFromJob);
  }

  applyUndo(_box: "input", direction: UndoDirection = "undo"): void {
    const input = this.#history.popUndo(this.#page.peek().input, direction);
    if (input) this.#applyChanges({ input }, false);
  }

  /** Sets the text at `path`. The file inherits the role and the arguments of `replacedPaths`. */
  writeFile(path: string, text: string, origin: ContentSource, replacedPaths: string[] = []): void {
    if (origin === "fresh" && this.openIfLink(text)) {
      this.rejectedEditCount.value++;
      return;
    }
    const problem = this.problem.peek();
    const solutionPath = replacedPaths.includes(problem.solutionPath) ? path : problem.solutionPath;
    for (const other of replacedPaths) this.#recordFileDraft(other, "", "page");
    this.#recordFileDraft(path, text, origin);
    const changes = removeFiles(problem, [path, ...replacedPaths]);
    const template = [path, ...replacedPaths]
      .map((each) => problem.generatorArguments[each])
      .find(Boolean);
    if (template) changes.generatorArguments = { ...changes.generatorArguments, [path]: template };
    // Clearing an answer removes its file, since an empty answer would require an empty output.
    const isRemoved = !text && origin !== "draft" && this.getRole(path) === "answer";
    if (!isRemoved) changes.files[path] = text;
    batch(() => {
      this.updatePage({ ...changes, solutionPath });
      // During an edit, the example's solution may briefly look like a different program.
      if (origin !== "edit") removeExampleLeftovers(this);
    });
  }

  /**
   * Stores `text` before `writeFile` shows it, since the tab's session cannot hold a large file.
   */
  async storeLargeFile(path: string, text: string): Promise<void> {
    this.#applyChanges({ files: { ...this.problem.peek().files } }, false);
    const problem = this.problem.peek();
    const files = { ...problem.files, [path]: text };
    const unreadableFiles = omitKeys(problem.unreadableFiles, path);
    if (this.#handle)
      this.repository.updateProblem(this.#handle, { ...problem, files, unreadableFiles });
    await this.repository.flushWrites();
  }

  removeFiles(paths: string[]): void {
    for (const path of paths) this.#recordFileDraft(path, "", "page");
    const { openPath } = this.#page.peek();
    this.updatePage({
      ...removeFiles(this.problem.peek(), paths),
      openPath: openPath !== null && paths.includes(openPath) ? null : openPath,
    });
  }

  setGeneratorArguments(path: string, template: string): void {
    const others = omitKeys(this.problem.peek().generatorArguments, path);
    this.updatePage({ generatorArguments: template ? { ...others, [path]: template } : others });
  }

  /** Whether `text` is a template or one of the example's programs, and so needs no draft. */
  isBuiltInText(text: string): boolean {
    const { starters, worked, languages } = this.site;
    return (
      starters.some((each) => each.text === text) ||
      Object.keys(worked.files).some(
        (path) => worked.files[path] === text && this.names.isProgram(path),
      ) ||
      Object.keys(languages).some((name) => this.services.preferences.getTemplate(name) === text)
    );
  }

  /** Returns the file at `path` as a box and its content, which determine its list of drafts. */
  getFileContent(path: string, text?: string): { box: Box; content: Content } {
    text ??= this.problem.value.files[path] ?? "";
    const role = this.getRole(path);
    const box = role === "test" ? "input" : role === "answer" ? "output" : "code";
    const programLanguage = role === "header" ? "cpp" : this.names.getLanguage(path);
    const language = isDescriptionRole(role) ? role : programLanguage;
    return {
      box,
      content: { text, origin: this.isBuiltInText(text) ? "page" : "draft", language },
    };
  }

  /** Stores a new problem before opening it, so that whatever is displayed survives a reload. */
  async addProblem(fields: Partial<Problem>): Promise<void> {
    await this.repository.refreshSummaries();
    const summaries = this.repository.summaries.peek();
    const name = findUnusedName(fields.name || this.site.defaultProblemName, summaries);
    const handle = this.repository.addProblem(createProblem({ ...fields, name }));
    await this.saveState();
    this.#openProblem(createOpenPage(handle));
  }

  openBlankProblem(): void {
    this.#openProblem(this.#loader.createBlankPage());
  }

  openExample(): void {
    this.#openProblem(this.#loader.createExamplePage());
  }

  async openStoredProblem(id: string): Promise<void> {
    const handle = await this.repository.loadProblem(id);
    if (handle) this.#openProblem(createOpenPage(handle));
  }

  /** Deletes the problem with `id`, or else the open one. `notice` retains it for restoring. */
  async deleteProblem(id?: string): Promise<void> {
    await this.saveState();
    const open = this.#handle;
    const isOpen = id === undefined || id === open?.id;
    const handle = isOpen ? open : await this.repository.loadProblem(id);
    if (!handle) return;
    if (isOpen) this.#openProblem(await this.#loader.loadNewestPage(handle.id));
    await this.repository.deleteProblem(handle.id, id === undefined ? handle.revision : undefined);
    this.notice.value = { kind: "deleted", problem: handle.problem };
    void this.saveState();
  }

  /** If `text` is a permalink, opens it and returns true. The caller must then discard `text`. */
  openIfLink(text: string): boolean {
    const fragment = findLinkFragment(text);
    if (!fragment || !/^#v\d/.test(fragment)) return false;
    void this.enqueueTask(() => this.#openLink(fragment));
    return true;
  }

  followNavigation(): Promise<void> {
    return this.enqueueTask(() => this.#controller.followNavigation());
  }

  transferState(path: string): void {
    this.isTransferring = true;
    this.#controller.transferState(path);
  }

  handlePageHide(): void {
    void this.saveState();
  }

  /** Saves the session and the drafts synchronously. Resolves when the database has responded. */
  saveState(): Promise<void> {
    return this.#controller.saveState();
  }

  async #loadInitialState(): Promise<void> {
    const { browser, site, repository, names } = this;
    const unstoredDrafts = this.#controller.session.loadUnstoredDrafts();
    const { library } = this.services;
    await Promise.all([repository.refreshSummaries(), library.ready]);
    await migrateVersion2Problems(browser, site.root, unstoredDrafts, repository, library, names);
    await this.#codec.replayJournal(unstoredDrafts);
    await this.#controller.loadLocation();
  }

  /** Rejects with a LinkError if `fragment` is invalid. */
  #openLink(fragment: string): Promise<void> {
    return this.#controller.readLink(fragment, (result) => {
      if (result instanceof Error) throw result;
      return this.#showLink(fragment, result);
    });
  }

  async #showLink(fragment: string, payload: LinkPayload): Promise<void> {
    const { openPage, skippedPaths } = await this.#loader.loadLinkPage(fragment, payload);
    if (this.#controller.session.enterLink(fragment))
      this.#showPage(this.#applyUserSettings(openPage));
    else this.#openProblem(openPage);
    const skipped = skippedPaths.map((name): SkippedFile => ({ name, cause: "no_role" }));
    if (skipped.length)
      this.notice.value = { kind: "files", importedPaths: [], skipped, notes: [] };
  }

  #handleWrite(handle: ProblemHandle, newName: string | undefined): void {
    if (newName && handle === this.#handle) {
      this.#setPage({ ...this.#page.peek(), name: newName });
      this.notice.value = { kind: "forked", name: newName };
    }
    this.#controller.saveSession();
  }

  /** A stress test's duration is the user's setting, so it carries over to the next problem. */
  #applyUserSettings({ page, handle }: OpenPage): OpenPage {
    const isFirst = this.openedProblemCount.peek() === 0;
    const source = (isFirst && this.#controller.session.loadOwnPage()) || this.#page.peek();
    return { page: { ...page, huntSeconds: source.huntSeconds }, handle };
  }

  #openProblem(next: OpenPage): void {
    void this.saveState();
    this.#controller.session.leaveLink();
    this.#showPage(this.#applyUserSettings(next));
    void this.saveState();
  }

  #showPage({ page, handle }: OpenPage): void {
    this.#handle = handle;
    this.#history = new EditHistory(this.drafts);
    batch(() => {
      this.#setPage(page);
      for (const notice of [this.notice, this.prompt, this.beforeExampleRemoval, this.error]) {
        notice.value = null;
      }
      this.openedProblemCount.value++;
    });
    this.#controller.enableSaving();
  }

  #setPage(page: StressPage): void {
    const problem = this.problem.peek();
    batch(() => {
      this.#page.value = page;
      if (hasProblemChanged(problem, page)) this.problem.value = createProblem(page);
    });
  }

  #applyChanges(changes: Partial<StressPage>, isFromJob: boolean): void {
    const before = this.#page.peek();
    const after = { ...before, ...changes };
    if (after.input !== before.input) this.#history.recordInputDraft(before.input, after.input);
    if (hasProblemChanged(before, after)) {
      if (!isFromJob) {
        this.#controller.session.leaveLink();
        this.error.value = null;
      }
      if (before.origin === "own" && this.#handle) {
        this.repository.updateProblem(this.#handle, createProblem(after));
      } else if (!isFromJob) {
        after.origin = "own";
        after.name = findUnusedName(after.name, this.repository.summaries.peek());
        this.#handle = this.repository.addProblem(createProblem(after));
      }
    }
    this.#setPage(after);
    this.#controller.scheduleSave();
  }

  #recordFileDraft(path: string, text: string, origin: ContentSource): void {
    const { box, content } = this.getFileContent(path);
    this.#history.recordFileDraft(path, box, content, { ...content, text, origin });
  }
}

function hasProblemChanged(before: Problem, after: Problem): boolean {
  return PROBLEM_FIELDS.some((field) => after[field] !== before[field]);
}

/**
 * Converts the stress page to and from the tab's session, together with the journal of changes
 * that the database does not have yet. Unlike the database, the session is written synchronously,
 * so it includes the last keystroke before a reload.
 */
import { decodeJobResult, encodeJobResult } from "../../../backend/result-schema";
import type { StressRun } from "../../../execution/stress-run";
import type { SetupLibrary } from "../../../platform/setup/library";
import { type Draft, MAX_STORED_CHARS } from "../../../platform/storage/drafts";
import type { SessionRecord } from "../../../platform/storage/session";
import { parseJson, parseValue } from "../../../platform/validation";
import { type FileNames, type FileTexts, omitKeys } from "./file-names";
import { migrateVersion2Page } from "./migration";
import type { OpenPage } from "./page-loader";
import {
  createStressPage,
  PROBLEM_FIELDS,
  type Problem,
  type StressJobResult,
  type StressPage,
  TESTLIB,
} from "./problem";
import type { ProblemRepository } from "./repository";
import {
  createSnapshot,
  PageSchema,
  type ProblemSnapshot,
  restoreSnapshot,
  SCHEMA_VERSION,
  SessionJournalSchema,
  type StoredPage,
  type StoredResult,
} from "./schema";
import type { StressSiteConfig } from "./site-config";

/** Browsers give `sessionStorage` 2.5 to 5 million characters, for the page and the journal. */
const MAX_PAGE_CHARS = 300_000;
const MAX_JOURNAL_CHARS = 1_500_000;
/** The journal is an entry with this key in the session's list of unstored drafts. */
const JOURNAL_KEY = `journal:${SCHEMA_VERSION}`;

export class SessionCodec {
  #snapshotCache: { key: unknown[]; snapshot: ProblemSnapshot } | undefined;

  constructor(
    private readonly site: StressSiteConfig,
    private readonly names: FileNames,
    private readonly repository: ProblemRepository,
    private readonly library: SetupLibrary,
  ) {}

  /** With `isTransfer`, the record includes every text that the database lacks, however large. */
  encodeRecord(openPage: OpenPage, drafts: Draft[], isTransfer: boolean): SessionRecord {
    const maxPageChars = isTransfer && !openPage.handle ? Infinity : MAX_PAGE_CHARS;
    return {
      page: this.#encodePage(openPage, maxPageChars),
      unstoredDrafts: this.#appendJournal(drafts, isTransfer ? Infinity : MAX_JOURNAL_CHARS),
    };
  }

  /** Validates a stored page of version 2 or 3, and returns it as version 3. */
  parsePage(value: unknown): StoredPage | undefined {
    return parseValue(PageSchema, value) ?? migrateVersion2Page(value, this.names);
  }

  /** Combines `stored` with the texts that only the database has. */
  async restorePage(stored: StoredPage): Promise<OpenPage> {
    const { origin, source, snapshot } = stored;
    const { handle, isCurrent = true } = source
      ? await this.repository.restoreProblem(source, snapshot)
      : {};
    // A stress test changes the input and the failures of a link's problem only in the snapshot.
    let problem =
      origin === "own" && handle ? handle.problem : restoreSnapshot(snapshot, handle?.problem);
    // The example is localized, and follows the page's language until it has been edited or run.
    const isUnusedExample =
      origin === "page" &&
      !stored.test &&
      problem.isExample &&
      Object.keys(problem.files).length > 0;
    if (isUnusedExample) problem = { ...problem, ...this.site.worked };
    if (stored.timeLimit !== undefined && stored.timeLimit !== problem.timeLimit) {
      problem = { ...problem, timeLimit: stored.timeLimit };
      if (origin === "own" && handle && isCurrent) this.repository.updateProblem(handle, problem);
    }
    const hasAllTexts = isCurrent || !snapshot.storedKeys.length;
    const page: StressPage = {
      ...createStressPage(problem, origin),
      openPath: stored.open,
      pictureKind: stored.picture,
      huntSeconds: stored.huntSeconds,
      jobResult: stored.test && hasAllTexts ? decodeResult(stored.test, problem.files) : null,
    };
    return { page, handle };
  }

  /** Makes the changes in the journal among `unstoredDrafts` pending again, after a reload. */
  async replayJournal(unstoredDrafts: Draft[]): Promise<void> {
    const json = unstoredDrafts.find(({ key }) => key === JOURNAL_KEY)?.text;
    const journal = parseJson(SessionJournalSchema, json);
    if (!journal) return;
    await this.repository.replayJournal(journal.problems);
    if (journal.testlib) await this.library.addHeaders({ [TESTLIB]: journal.testlib });
  }

  #appendJournal(drafts: Draft[], maxChars: number): Draft[] {
    const problems = this.repository.saveJournal(maxChars);
    if (!problems.length) return drafts;
    const text = JSON.stringify({ problems });
    return [...drafts, { key: JOURNAL_KEY, text, savedAt: 0 }];
  }

  #encodePage({ page, handle }: OpenPage, maxChars: number): StoredPage {
    return {
      version: SCHEMA_VERSION,
      origin: page.origin,
      open: page.openPath,
      picture: page.pictureKind,
      huntSeconds: page.huntSeconds,
      source: handle
        ? { id: handle.id, revision: handle.revision, fromLink: handle.fromLink }
        : null,
      snapshot: this.#getSnapshot(page, handle?.problem, maxChars),
      test: page.jobResult && encodeResult(page.jobResult, page.files),
    };
  }

  /** Cached, since a stress test saves several times per second and may have 10,000 files. */
  #getSnapshot(page: StressPage, stored: Problem | undefined, maxChars: number): ProblemSnapshot {
    const key = [stored, maxChars, ...PROBLEM_FIELDS.map((field) => page[field])];
    if (!this.#snapshotCache?.key.every((part, index) => part === key[index])) {
      this.#snapshotCache = { key, snapshot: createSnapshot(page, stored, maxChars) };
    }
    return this.#snapshotCache.snapshot;
  }
}

/** Stores the files of `result` as their difference from `files`. Null if that is too large. */
function encodeResult(result: StressJobResult, files: FileTexts): StoredResult | null {
  const { input, judged } = result;
  const setup = result.setup;
  const [before, after]: [FileTexts, FileTexts] =
    setup.files === files ? [{}, {}] : [setup.files, files];
  const changed = Object.entries(before).filter(([path, text]) => after[path] !== text);
  const texts = [input, judged?.run.stdout, judged?.expected, ...changed.map(([, text]) => text)];
  if (texts.reduce((sum, text) => sum + (text?.length ?? 0), 0) > MAX_STORED_CHARS) return null;
  return {
    ...encodeJobResult(result),
    diagnostics: result.diagnostics,
    about: {
      files: Object.fromEntries(changed),
      solution: setup.solutionPath,
      generatorArguments: setup.generatorArguments,
      unreadable: setup.unreadableFiles,
      tolerance: setup.tolerance,
      ignoreCase: setup.ignoreCase,
      standard: setup.standard,
      checks: setup.checks,
      timeLimit: setup.timeLimit,
      memoryLimit: setup.memoryLimit,
    },
    addedPaths: Object.keys(after).filter((path) => !(path in before)),
  };
}

function decodeResult(stored: StoredResult, files: FileTexts): StressJobResult {
  const result = decodeJobResult(stored);
  const setup = stored.about;
  // A released version's result lists the remembered testlib.h, which is now in the library.
  const isTestlibMoved = stored.jobKey === undefined && !(TESTLIB in files);
  const changedFiles = isTestlibMoved ? omitKeys(setup.files, TESTLIB) : setup.files;
  return {
    ...result,
    judged: result.judged as StressRun | null,
    diagnostics: stored.diagnostics,
    setup: {
      files: { ...omitKeys(files, ...stored.addedPaths), ...changedFiles },
      solutionPath: setup.solution,
      generatorArguments: setup.generatorArguments,
      unreadableFiles: setup.unreadable,
      tolerance: setup.tolerance,
      ignoreCase: setup.ignoreCase,
      standard: setup.standard,
      checks: setup.checks,
      timeLimit: setup.timeLimit,
      memoryLimit: setup.memoryLimit,
    },
  };
}

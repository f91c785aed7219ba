/** A tab on the stress page, with an IndexedDB in memory and the real Python behind its requests. */
import "fake-indexeddb/auto";
import { ProblemDatabase, type WriteRequest } from "../../../site/pages/stress/state/database";
import type { DropTarget } from "../../../site/pages/stress/state/editing";
import type { FileTexts, NameTable } from "../../../site/pages/stress/state/file-names";
import { receiveFiles } from "../../../site/pages/stress/state/importing";
import type { StressSiteConfig } from "../../../site/pages/stress/state/site-config";
import { StressStore } from "../../../site/pages/stress/state/store";
import { encodeLink } from "../../../site/platform/links";
import { readHeaders } from "../../../site/platform/setup/header-import";
import { SetupLibrary } from "../../../site/platform/setup/library";
import { SetupPreferences } from "../../../site/platform/setup/preferences";
import { BrowserTab, FakeStorage, PUZZLE_SITE } from "./fake-browser";
import { sendRequest } from "./python-backend";

// test_state.py defines these constants.
declare const NAME_TABLE: NameTable & Pick<StressSiteConfig, "workedTests">;
declare const EXAMPLE_PROBLEM_FILES: FileTexts;

/** Node has no FileReader. A browser test covers byte-order marks. */
class FakeFileReader {
  result = "";
  onload = () => {};

  async readAsText(blob: Blob): Promise<void> {
    this.result = await blob.text();
    this.onload();
  }
}
Object.assign(globalThis, { FileReader: FakeFileReader });

export const EXAMPLE_FILES = EXAMPLE_PROBLEM_FILES;

export const STRESS_SITE: StressSiteConfig = {
  ...PUZZLE_SITE,
  ...NAME_TABLE,
  puzzle: "stress",
  languages: {
    python: { suffix: ".py", standards: [] },
    cpp: { suffix: ".cpp", standards: ["c++17"] },
  },
  sourceBytes: 1000,
  testBytes: 3_000_000,
  zipBytes: 100_000,
  worked: { name: "Worked", files: EXAMPLE_FILES },
  starters: [],
  defaultProblemName: "Untitled",
};

let profileCount = 0;

/** The storage that the tabs of one browser share. */
export class BrowserProfile {
  readonly name = `profile-${profileCount++}`;
  /** Whether the database rejects writes. */
  isFull = false;

  /** If `local` is null, every kind of storage is denied. */
  constructor(readonly local: FakeStorage | null = new FakeStorage()) {}
}

class FakeDatabase extends ProblemDatabase {
  /** Whether the page has been unloaded, after which no write completes. */
  isClosed = false;

  constructor(private readonly profile: BrowserProfile) {
    super(profile.name);
  }

  override async writeProblem(write: WriteRequest) {
    await this.#checkWritable();
    return super.writeProblem(write);
  }

  async #checkWritable(): Promise<void> {
    if (this.isClosed) await new Promise(() => {});
    if (this.profile.isFull || !this.profile.local) throw new Error("QuotaExceededError");
  }
}

class FakeLibrary extends SetupLibrary {
  constructor(private readonly profile: BrowserProfile) {
    super(profile.name);
  }

  override async addHeaders(files: FileTexts): Promise<boolean> {
    return !this.profile.isFull && super.addHeaders(files);
  }
}

interface TabOptions {
  session?: FakeStorage;
  fragment?: string;
}

export class StressTab extends BrowserTab<StressStore> {
  /** Fires `pagehide`, and abandons the writes that are in progress. */
  readonly closeTab: () => void;

  private constructor(
    readonly profile: BrowserProfile,
    { session, fragment }: TabOptions,
  ) {
    let database: FakeDatabase | undefined;
    const createStore = (browser: ConstructorParameters<typeof StressStore>[0]) => {
      if (database) database.isClosed = true;
      database = new FakeDatabase(profile);
      const isKorean = browser.location.pathname.includes("/ko/");
      const site = isKorean
        ? { ...STRESS_SITE, worked: { ...STRESS_SITE.worked, name: "Korean" } }
        : STRESS_SITE;
      const library = new FakeLibrary(profile);
      return new StressStore(browser, site, {
        ...{ database, library, sendRequest, notifyTabs() {} },
        preferences: new SetupPreferences(browser, site.root),
        collectHeaders: async () => ({}), // A browser test covers the library's part of a link.
        importHeaders: async (files) =>
          void (await library.addHeaders((await readHeaders(files, library.headers)).headers)),
      });
    };
    super("stress", createStore, profile.local, session, fragment);
    this.closeTab = () => {
      this.store.handlePageHide();
      database.isClosed = true;
    };
  }

  static async openTab(
    profile = new BrowserProfile(),
    options: TabOptions = {},
  ): Promise<StressTab> {
    const tab = new StressTab(profile, options);
    await tab.store.ready;
    return tab;
  }

  get files(): FileTexts {
    return this.store.page.files;
  }

  get testlib(): string | undefined {
    return this.store.services.library.headers["testlib.h"];
  }

  async listProblemNames(): Promise<string[]> {
    await this.store.saveState();
    await this.store.repository.refreshSummaries();
    return this.store.repository.summaries.value.map(({ name }) => name).sort();
  }

  pasteText(name: string, text: string): Promise<void> {
    this.store.writeFile(name, text, "fresh");
    return this.store.saveState();
  }

  dropFiles(files: Record<string, string | Uint8Array>, target: DropTarget = null): Promise<void> {
    const blobs = Object.entries(files).map(([path, content]) => [path, new Blob([content])]);
    return this.store.enqueueTask(() => receiveFiles(this.store, new Map(blobs), target));
  }

  /** The texts that the user can reach through the page's menus. */
  async listReachableTexts(): Promise<string[]> {
    const { repository, drafts, page } = this.store;
    await repository.refreshSummaries();
    const stored = await Promise.all(
      repository.summaries.value.map((s) => repository.loadProblem(s.id)),
    );
    return [
      ...[page, ...stored.map((handle) => handle.problem)].flatMap(({ files, inactiveFiles }) => [
        ...Object.values(files),
        ...Object.values(inactiveFiles),
      ]),
      ...drafts.listAllDrafts().map(({ text }) => text),
    ];
  }
}

export function createStressLink(fields: object): Promise<string> {
  return encodeLink({ puzzle: "stress", input: "", ...fields }, STRESS_SITE);
}

/** Fakes of Web Storage and a tab's history, and the actions that a user can take in a tab. */
import { mock } from "node:test";
import type { NavigationHandler } from "../../../site/components/navigation";
import { PuzzleStore } from "../../../site/pages/puzzle/state/store";
import type { Box, ContentSource } from "../../../site/platform/content";
import { encodeLink, type LinkPayload } from "../../../site/platform/links";
import type { BrowserEnvironment } from "../../../site/platform/storage/session";

// Timers are disabled so that a closed page cannot save later. Tests call `saveState` instead.
mock.timers.enable({ apis: ["setTimeout"] });

export const PUZZLE_SITE = {
  levels: [
    { name: "first", text: "level one" },
    { name: "second", text: "level two" },
  ],
  puzzle: "quartets",
  root: "/pad/",
  rules: [],
  limits: { inputChars: 2_000_000, linkBytes: 20 * 2 ** 20 },
  example: "the first example\n",
  languages: {
    python: { starter: "the starter\n", standards: [] },
    cpp: { starter: "the C++ starter\n", standards: ["c++20", "c++17"] },
  },
};

export function createPuzzleLink(fields: Omit<LinkPayload, "puzzle">): Promise<string> {
  return encodeLink({ puzzle: PUZZLE_SITE.puzzle, ...fields }, PUZZLE_SITE);
}

/** As with a real Storage, the items are the object's own enumerable properties. */
export class FakeStorage {
  #quota: number;

  constructor(quota = 5_000_000, items = {}) {
    this.#quota = quota;
    Object.assign(this, items);
  }

  getItem(key: string): string | null {
    return Reflect.get(this, key) ?? null;
  }

  setItem(key: string, value: string): void {
    const size = countChars({ ...this, [key]: value });
    if (size > this.#quota) throw new DOMException("full", "QuotaExceededError");
    Reflect.set(this, key, value);
  }

  removeItem(key: string): void {
    Reflect.deleteProperty(this, key);
  }

  exhaustQuota(): void {
    this.#quota = countChars(this);
  }
}

function countChars(items: object): number {
  return Object.entries(items).reduce((sum, [key, value]) => sum + key.length + value.length, 0);
}

interface AnyStore extends NavigationHandler {
  ready: Promise<void> | void;
}

/** A tab on the page `pageName`. Each page load calls `createStore`. */
export class BrowserTab<PageStore extends AnyStore> {
  store!: PageStore;
  #entries: { url: string; state: unknown }[];
  #entryIndex = 0;

  /** If `local` or `session` is null, accessing it throws, as when a browser denies storage. */
  constructor(
    private readonly pageName: string,
    private readonly createStore: (browser: BrowserEnvironment) => PageStore,
    readonly local: FakeStorage | null,
    readonly session: FakeStorage | null = local && new FakeStorage(),
    fragment = "",
  ) {
    this.#entries = [{ url: `/pad/${pageName}/${fragment}`, state: null }];
    this.#loadPage();
  }

  get url(): string {
    return this.#entry.url;
  }

  /** Pushes a history entry with `fragment` and `state`. */
  followLink(fragment: string, state: unknown = null): Promise<void> {
    const url = this.url.split("#")[0] + fragment;
    this.#entries.splice(++this.#entryIndex, Infinity, { url, state });
    return this.store.followNavigation();
  }

  async traverseHistory(delta: -1 | 1): Promise<void> {
    if (!this.#entries[this.#entryIndex + delta]) return;
    this.#entryIndex += delta;
    await this.store.followNavigation();
  }

  async reloadPage(): Promise<void> {
    this.store.handlePageHide();
    await this.#loadPage();
  }

  async switchLanguage(): Promise<void> {
    this.store.transferState(`/pad/${this.url.includes("/ko/") ? "" : "ko/"}${this.pageName}/`);
    await this.reloadPage();
  }

  get #entry() {
    return this.#entries[this.#entryIndex];
  }

  #loadPage(): Promise<void> | void {
    const parseUrl = () => new URL(this.url, "https://example.org");
    const createStorageGetter = (storage: FakeStorage | null) => () => {
      if (storage) return storage;
      throw new DOMException("denied", "SecurityError");
    };
    const createDescriptors = (getterFunctions: Record<string, () => unknown>) =>
      Object.fromEntries(Object.entries(getterFunctions).map(([key, get]) => [key, { get }]));
    const location = Object.defineProperties(
      { reload() {}, search: "" },
      createDescriptors({ hash: () => parseUrl().hash, pathname: () => parseUrl().pathname }),
    );
    const replaceState = (state: unknown, _title: string, url = this.url) =>
      Object.assign(this.#entry, { state: structuredClone(state), url });
    const history = Object.defineProperties(
      { replaceState },
      createDescriptors({ state: () => this.#entry.state }),
    );
    const browser = Object.defineProperties(
      { location, history },
      createDescriptors({
        localStorage: createStorageGetter(this.local),
        sessionStorage: createStorageGetter(this.session),
      }),
    );
    this.store = this.createStore(browser as BrowserEnvironment);
    return this.store.ready;
  }
}

export class PuzzleTab extends BrowserTab<PuzzleStore> {
  constructor(local: FakeStorage | null, session?: FakeStorage | null, fragment?: string) {
    super(
      PUZZLE_SITE.puzzle,
      (browser) => new PuzzleStore(browser, PUZZLE_SITE),
      local,
      session,
      fragment,
    );
  }

  getText(box: Box): string {
    return this.store.page[box].text;
  }

  listDraftTexts(box: Box): string[] {
    const kinds = box === "code" ? [box, "cpp"] : [box];
    return kinds.flatMap((kind) => this.store.drafts.listDrafts(kind)).map((draft) => draft.text);
  }

  setText(box: Box, getText: string, origin: ContentSource): void {
    this.store.updatePage({ [box]: { text: getText, origin } });
  }

  /** Replaces the whole text of `box`. */
  pasteText(box: Box, getText: string): void {
    this.setText(box, getText, "fresh");
  }

  typeText(box: Box, keys: string): void {
    for (const key of keys) this.setText(box, this.getText(box) + key, "edit");
  }

  pressBackspace(box: Box, count: number): void {
    for (let index = 0; index < count; index++)
      this.setText(box, this.getText(box).slice(0, -1), "edit");
  }

  /** The new tab starts with a copy of this tab's session. */
  duplicateTab(): PuzzleTab {
    this.store.handlePageHide();
    return new PuzzleTab(this.local, this.session && new FakeStorage(undefined, this.session));
  }
}

/**
 * Decides when a page's state is saved, and which state each URL shows. The puzzle pages' store and
 * the stress page's store each have one controller, and describe their state in a `PageAdapter`.
 */
import { signal } from "@preact/signals";
import { decodeLink, type LinkConfig, type LinkPayload } from "../links";
import { type Draft, DraftRepository } from "./drafts";
import { type BrowserEnvironment, type SessionRecord, TabSession } from "./session";

/** Safari throws if a page writes to its history more than ten times per second. */
const MIN_SAVE_INTERVAL_MS = 300;

export interface SessionConfig extends LinkConfig {
  /** The path of the site's index page. */
  root: string;
}

/** A `show` method calls `SessionController.enableSaving` once its page is in memory. */
export interface PageAdapter<Restored> {
  /** With `isTransfer`, the record goes to `history.state`, so no text needs to be omitted. */
  encodeRecord(unstoredDrafts: Draft[], isTransfer: boolean): SessionRecord;
  /** Returns undefined if `stored` is invalid. */
  decodePage(stored: unknown): Restored | undefined;
  /** Shows `restored` or, if it is undefined, the page that a new tab opens on. */
  showPage(restored: Restored | undefined): Promise<void> | void;
  /** Shows a page to stand until the link in the initial URL has been decoded. */
  showPlaceholder(): void;
  openLink(fragment: string): Promise<void>;
  /** Writes what the page stores besides its drafts and its session. */
  flushRepository(): Promise<void> | void;
}

export class SessionController<Restored> {
  readonly session: TabSession<Restored>;
  readonly drafts: DraftRepository;
  /** Whether `localStorage` rejected a draft in the last save. */
  readonly hasUnstoredDrafts = signal(false);
  /** False while the page in memory does not belong to the current URL. */
  #canSave = false;
  /** Incremented by each navigation and each link, to invalidate a link that is being decoded. */
  #navigationCount = 0;
  #saveTimer: ReturnType<typeof setTimeout> | undefined;
  #lastSaveTime = -Infinity;

  constructor(
    private readonly browser: BrowserEnvironment,
    private readonly config: SessionConfig,
    private readonly adapter: PageAdapter<Restored>,
  ) {
    this.drafts = new DraftRepository(browser, config.root, config.puzzle);
    this.session = new TabSession(browser, config.root + config.puzzle, adapter.decodePage);
    for (const draft of this.session.loadUnstoredDrafts()) {
      if (this.drafts.ownsDraft(draft)) this.drafts.stageDraft(draft);
    }
  }

  /** Shows the page saved for the current URL, or else the URL's link, or else a new tab's page. */
  loadLocation(): Promise<void> | void {
    this.#navigationCount++;
    const restored = this.session.loadCurrentPage();
    const { hash } = this.browser.location;
    if (hash && !restored) {
      if (!this.#canSave) this.adapter.showPlaceholder();
      return this.adapter.openLink(hash);
    }
    this.#canSave = false;
    return this.adapter.showPage(restored);
  }

  /** If the URL's fragment has changed, saves the page in memory and loads the new location. */
  async followNavigation(): Promise<void> {
    if (!this.session.hasNavigated()) return;
    void this.saveState();
    await this.loadLocation();
  }

  /**
   * Decodes `fragment`, and passes its payload or its error to `handleResult`, unless a navigation
   * or another link has superseded it in the meantime.
   */
  async readLink(
    fragment: string,
    handleResult: (result: LinkPayload | Error) => Promise<void> | void,
  ): Promise<void> {
    const navigationNumber = ++this.#navigationCount;
    const result = await decodeLink(fragment, this.config).catch((error: Error) => error);
    if (navigationNumber === this.#navigationCount) await handleResult(result);
  }

  /** Loads the document at `path`, which is this page in another language, with the same state. */
  transferState(path: string): void {
    void this.saveState();
    this.session.transferRecord(this.adapter.encodeRecord(this.drafts.flushDrafts(), true), path);
  }

  /** Records that the page in memory belongs to the current URL, and schedules a save. */
  enableSaving(): void {
    this.#canSave = true;
    this.scheduleSave();
  }

  scheduleSave(): void {
    const delayMs = Math.max(0, this.#lastSaveTime + MIN_SAVE_INTERVAL_MS - performance.now());
    this.#saveTimer ??= setTimeout(() => this.saveState(), delayMs);
  }

  /** Saves the drafts and the session synchronously. Resolves once the repository is flushed. */
  async saveState(): Promise<void> {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    this.#lastSaveTime = performance.now();
    this.saveSession();
    await this.adapter.flushRepository();
  }

  saveSession(): void {
    if (!this.#canSave) return;
    const unstoredDrafts = this.drafts.flushDrafts();
    this.hasUnstoredDrafts.value = unstoredDrafts.length > 0;
    this.session.saveRecord(this.adapter.encodeRecord(unstoredDrafts, false));
  }
}

/**
 * Stores a tab's page across a reload, a language switch, and Back and Forward.
 *
 * The page at the URL with no fragment and the page of an opened link have separate slots in
 * `sessionStorage`, so that Back returns from a link to the user's own work. A value that
 * `sessionStorage` rejects goes into `history.state`, which works even when storage is denied, but
 * whose writes are rate-limited.
 */
import { array, object, optional, string, unknown } from "valibot";
import { BOXES, type Box } from "../content";
import { omitUndefined } from "../records";
import { parseJson, parseValue } from "../validation";
import { KEY_PREFIX, tryAccess, tryWrite, VERSION_1_KEY_PREFIX } from "./access";
import { type Draft, decodeDraft, encodeDraft, StoredDraftSchema } from "./drafts";

export type BrowserEnvironment = Pick<
  Window,
  "localStorage" | "sessionStorage" | "location" | "history"
>;

/** What a tab saves in its session. */
export interface SessionRecord {
  /** The page, in the stored form that its own schema defines. */
  page: unknown;
  /** The drafts that `localStorage` rejected. */
  unstoredDrafts: Draft[];
}

/** The slots' names are storage keys. */
type SlotName = "own" | "link" | "unstored";
type SlotValues = Partial<Record<SlotName, unknown>>;

const PageSlotSchema = object({ page: unknown(), visit: optional(string()) });
const UnstoredSlotSchema = array(object({ ...StoredDraftSchema.entries, key: string() }));

/** The site's fields of `history.state`. */
interface HistoryState extends SlotValues {
  /** Identifies one opening of a link, to distinguish a reload from following the link again. */
  visit?: string | undefined;
  /** The id of the open sheet. components/sheets.ts sets it. */
  sheet?: string;
}

export class TabSession<Restored> {
  /** The URL's fragment at the time when the page in memory was loaded. */
  #fragment = "";
  #visitId: string | undefined;
  #isTransferred = false;
  /** A visit that ended while a sheet was open. The entry below the sheet's still has its fragment. */
  #staleVisitId: string | undefined;

  /**
   * `namespace` is the site's path followed by the page's name. `decodePage` returns undefined for
   * an invalid stored page.
   */
  constructor(
    private readonly browser: BrowserEnvironment,
    private readonly namespace: string,
    private readonly decodePage: (stored: unknown) => Restored | undefined,
  ) {}

  /** Whether the URL's fragment has changed since `loadCurrentPage`. */
  hasNavigated(): boolean {
    if (this.#staleVisitId && this.#historyState.visit === this.#staleVisitId) {
      this.#removeFragment();
    }
    return this.browser.location.hash !== this.#fragment;
  }

  /** Returns the page last saved for the current URL. A newly followed link has none. */
  loadCurrentPage(): Restored | undefined {
    this.#fragment = this.browser.location.hash;
    this.#visitId = this.#fragment ? this.#historyState.visit : undefined;
    if (!this.#fragment) return this.loadOwnPage();
    const slot = parseValue(PageSlotSchema, this.#readSlot("link"));
    return this.#visitId && slot?.visit === this.#visitId ? this.decodePage(slot.page) : undefined;
  }

  /** Returns the page last saved for the URL with no fragment. */
  loadOwnPage(): Restored | undefined {
    const slot = parseValue(PageSlotSchema, this.#readSlot("own"));
    return slot && this.decodePage(slot.page);
  }

  loadUnstoredDrafts(): Draft[] {
    const storedDrafts = parseValue(UnstoredSlotSchema, this.#readSlot("unstored")) ?? [];
    return storedDrafts.map((stored) => decodeDraft(stored.key, stored));
  }

  /** Returns and deletes a version 1 session, which consisted of each box's text. */
  takeVersion1Texts(): Partial<Record<Box, string>> {
    const entries = BOXES.flatMap((box) => {
      const key = `${VERSION_1_KEY_PREFIX}${this.namespace}:${box}`;
      const text = parseJson(string(), this.#readItem(key));
      this.#removeItem(key);
      return text === undefined ? [] : [[box, text]];
    });
    return Object.fromEntries(entries);
  }

  /**
   * If `fragment` is the URL's, records that its link is open and returns true. A reload then
   * restores the saved page instead of decoding the link again.
   */
  enterLink(fragment: string): boolean {
    if (fragment !== this.browser.location.hash) return false;
    this.#visitId = `${Math.random()}`;
    this.#updateHistoryState({ visit: this.#visitId });
    return true;
  }

  /** Removes the fragment, which no longer describes the page. Returns false if there was none. */
  leaveLink(): boolean {
    if (!this.#fragment) return false;
    if (this.#historyState.sheet) this.#staleVisitId = this.#visitId;
    this.#fragment = "";
    this.#visitId = undefined;
    this.#removeFragment();
    return true;
  }

  saveRecord(record: SessionRecord): void {
    if (this.#isTransferred) return;
    const overflow: Record<string, unknown> = {};
    for (const [slot, value] of Object.entries(this.#encodeSlots(record))) {
      const key = this.#getKey(slot);
      const isStored = tryWrite(() =>
        this.browser.sessionStorage.setItem(key, JSON.stringify(value)),
      );
      // An outdated value in `sessionStorage` would take precedence over the overflow.
      if (!isStored) this.#removeItem(key);
      if (!isStored || slot in this.#historyState) overflow[slot] = isStored ? undefined : value;
    }
    if (!this.hasNavigated() && Object.keys(overflow).length) this.#updateHistoryState(overflow);
  }

  /**
   * Loads the document at `path`, and passes it `record` in `history.state`, which holds texts
   * that are too large for storage and which a link cannot forge.
   */
  transferRecord(record: SessionRecord, path: string): void {
    const { location } = this.browser;
    const url = path + location.search + location.hash;
    const slots = this.#encodeSlots(record);
    this.#isTransferred = this.#updateHistoryState(slots, url);
    if (this.#isTransferred) for (const slot in slots) this.#removeItem(this.#getKey(slot));
    else this.#updateHistoryState({}, url);
    location.reload();
  }

  #removeFragment(): void {
    const { pathname, search } = this.browser.location;
    this.#updateHistoryState({ visit: undefined }, pathname + search);
  }

  /** The page is omitted while the URL has a link that has not been opened. */
  #encodeSlots({ page, unstoredDrafts }: SessionRecord): SlotValues {
    const unstored = unstoredDrafts.map((draft) => ({ key: draft.key, ...encodeDraft(draft) }));
    if (!this.#fragment) return { own: { page }, unstored };
    return this.#visitId ? { link: { page, visit: this.#visitId }, unstored } : { unstored };
  }

  get #historyState(): HistoryState {
    return this.browser.history.state ?? {};
  }

  /** Merges `fields` into `history.state`. An undefined value deletes its field. */
  #updateHistoryState(fields: HistoryState, url?: string): boolean {
    const state = omitUndefined({ ...this.#historyState, ...fields });
    return tryWrite(() => this.browser.history.replaceState(state, "", url));
  }

  #getKey(slot: string): string {
    return `${KEY_PREFIX}${this.namespace}:${slot}`;
  }

  #readSlot(slot: SlotName): unknown {
    return parseJson(unknown(), this.#readItem(this.#getKey(slot))) ?? this.#historyState[slot];
  }

  #readItem(key: string): string | null | undefined {
    return tryAccess(() => this.browser.sessionStorage.getItem(key));
  }

  #removeItem(key: string): void {
    tryWrite(() => this.browser.sessionStorage.removeItem(key));
  }
}

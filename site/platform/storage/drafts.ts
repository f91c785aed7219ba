/**
 * Stores the texts that the user has had in the boxes, for every tab and puzzle of the site.
 *
 * Each draft has its own storage key, so tabs cannot overwrite each other's lists, and a draft that
 * exceeds the quota evicts no other. docs/formats.md specifies the format.
 */
import {
  array,
  boolean,
  fallback,
  type InferOutput,
  number,
  object,
  optional,
  string,
  unknown,
} from "valibot";
import { type Box, type Content, DEFAULT_LANGUAGE, getLanguage } from "../content";
import { findLinkFragment } from "../links";
import { parseJson, parseValue } from "../validation";
import { createRandomId, KEY_PREFIX, tryAccess, tryWrite, VERSION_1_KEY_PREFIX } from "./access";

/** The name of a list of drafts: a box, a language other than Python, "failures" or "tests". */
export type DraftKind = string;

export function getDraftKind(box: Box, content: Pick<Content, "language">): DraftKind {
  const language = getLanguage(content);
  return language === DEFAULT_LANGUAGE ? box : language;
}

export interface Draft {
  key: string;
  text: string;
  savedAt: number;
  /** Whether the text came from a link. A new tab never opens on such a draft. */
  fromLink?: boolean;
}

export interface SiteDraft extends Draft {
  puzzle: string;
  kind: DraftKind;
}

export const StoredDraftSchema = object({
  text: string(),
  savedAt: fallback(number(), 0),
  fromLink: fallback(optional(boolean()), undefined),
});
type StoredDraft = InferOutput<typeof StoredDraftSchema>;

/** The limit on one text. Browsers give a whole site 2.5 to 5 million characters. */
export const MAX_STORED_CHARS = 2_000_000;
const MAX_OWN_DRAFT_COUNT = 50;
const MAX_LINK_DRAFT_COUNT = 5;
export const MAX_FAILURE_COUNT = 20;

export class DraftRepository {
  /** The drafts that are not in `localStorage` yet, by key. They are listed with the stored ones. */
  readonly #unstored = new Map<string, Draft>();
  readonly #prefix: string;
  readonly #changeListeners = new Map<DraftKind, () => void>();

  /** `root` is the site's path, which separates two deployments on one host. */
  constructor(
    private readonly browser: Pick<Window, "localStorage">,
    private readonly root: string,
    private readonly puzzle: string,
    private readonly maxOwnCount = MAX_OWN_DRAFT_COUNT,
  ) {
    this.#prefix = KEY_PREFIX + root;
    for (const kind of ["input", "output", "code", "failures"]) this.#migrateVersion1List(kind);
  }

  /** Returns the drafts of `kind`, newest first and without duplicate texts. */
  listDrafts(kind: DraftKind): Draft[] {
    const seen = new Set<string>();
    return this.listByKind(kind).filter(({ text }) => !seen.has(text) && seen.add(text));
  }

  /** Returns every draft of `kind`, newest first, including those with equal texts. */
  listByKind(kind: DraftKind): Draft[] {
    return this.#listByPrefix(this.#getKey(kind, ""));
  }

  /** Sets the function to call when a draft of `kind` is added, changed or removed. */
  setChangeListener(kind: DraftKind, listener: () => void): void {
    this.#changeListeners.set(kind, listener);
  }

  /** Reports a change of the draft with `key`. Null means that another tab cleared the storage. */
  notifyChange(key: string | null): void {
    for (const [kind, listener] of this.#changeListeners)
      if (key?.startsWith(this.#getKey(kind, "")) ?? true) listener();
  }

  /** Adds a draft of `kind` even if `text` is blank or a duplicate, and evicts none. */
  appendDraft(kind: DraftKind, text: string): Draft {
    return this.#stageNewDraft(kind, text, this.listByKind(kind)[0], false);
  }

  /** Returns the drafts of every puzzle, since all puzzles share the browser's quota. */
  listAllDrafts(): SiteDraft[] {
    return this.#listByPrefix(this.#prefix).flatMap((draft) => {
      const [, puzzle, kind] = /^([^/:]+):(\w+):/.exec(draft.key.slice(this.#prefix.length)) ?? [];
      return puzzle ? [{ ...draft, puzzle, kind: kind as DraftKind }] : [];
    });
  }

  /** Makes `text` the newest draft of `kind`, and evicts the oldest drafts over the count limit. */
  addDraft(kind: DraftKind, text: string, fromLink = false): Draft | undefined {
    if (!isStorable(text)) return undefined;
    const maxCount =
      kind === "failures" ? MAX_FAILURE_COUNT : fromLink ? MAX_LINK_DRAFT_COUNT : this.maxOwnCount;
    const peers = this.listByKind(kind).filter((draft) => !!draft.fromLink === fromLink);
    const retained = new Set(peers.filter((draft) => draft.text !== text).slice(0, maxCount - 1));
    for (const draft of peers) if (!retained.has(draft)) this.removeDraft(draft);
    return this.#stageNewDraft(kind, text, peers[0], fromLink);
  }

  /** Adds `text` unless a draft of `kind` already has it. */
  ensureDraft(kind: DraftKind, text: string, fromLink = false): void {
    const isMatch = (draft: Draft) => draft.text === text && (fromLink || !draft.fromLink);
    if (!this.listByKind(kind).some(isMatch)) this.addDraft(kind, text, fromLink);
  }

  /** Sets the text of `draft`. If another tab has changed or removed it, adds a draft instead. */
  updateDraft(kind: DraftKind, draft: Draft | undefined, text: string): Draft | undefined {
    if (!draft || this.#readDraft(draft.key)?.text !== draft.text) return this.addDraft(kind, text);
    if (isStorable(text)) {
      return this.stageDraft({ ...draft, text, savedAt: Math.max(Date.now(), draft.savedAt) });
    }
    if (!text.trim()) this.removeDraft(draft);
    return undefined;
  }

  ownsDraft({ key }: Draft): boolean {
    return key.startsWith(`${this.#prefix}${this.puzzle}:`);
  }

  removeDraft({ key }: Draft): void {
    this.#unstored.delete(key);
    tryWrite(() => this.browser.localStorage.removeItem(key));
    this.notifyChange(key);
  }

  /** Lists `draft` from now on, and writes it at the next `flushDrafts`. */
  stageDraft(draft: Draft): Draft {
    this.#unstored.set(draft.key, draft);
    this.notifyChange(draft.key);
    return draft;
  }

  /** Writes the staged drafts, and returns those that `localStorage` rejected. */
  flushDrafts(): Draft[] {
    for (const draft of this.#unstored.values()) {
      if (this.#writeDraft(draft)) this.#unstored.delete(draft.key);
    }
    return [...this.#unstored.values()];
  }

  #getKey(kind: DraftKind, id: string): string {
    return `${this.#prefix}${this.puzzle}:${kind}:${id}`;
  }

  #stageNewDraft(
    kind: DraftKind,
    text: string,
    newest: Draft | undefined,
    fromLink: boolean,
  ): Draft {
    // `savedAt` must increase even between two calls in the same millisecond.
    const savedAt = Math.max(Date.now(), (newest?.savedAt ?? 0) + 1);
    const key = this.#getKey(kind, createRandomId());
    return this.stageDraft({ key, text, savedAt, ...(fromLink && { fromLink }) });
  }

  #listByPrefix(prefix: string): Draft[] {
    const storedKeys = tryAccess(() => Object.keys(this.browser.localStorage)) ?? [];
    return [...new Set([...storedKeys, ...this.#unstored.keys()])]
      .flatMap((key) => (key.startsWith(prefix) && this.#readDraft(key)) || [])
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  #readDraft(key: string): Draft | undefined {
    if (this.#unstored.has(key)) return this.#unstored.get(key);
    const json = tryAccess(() => this.browser.localStorage.getItem(key));
    const stored = parseJson(StoredDraftSchema, json);
    return stored && decodeDraft(key, stored);
  }

  #writeDraft(draft: Draft): boolean {
    return tryWrite(() =>
      this.browser.localStorage.setItem(draft.key, JSON.stringify(encodeDraft(draft))),
    );
  }

  /** Version 1 stored the drafts of `kind` as one list. It is put back if any write fails. */
  #migrateVersion1List(kind: DraftKind): void {
    const listKey = `${VERSION_1_KEY_PREFIX}${this.root}${this.puzzle}:${kind}`;
    tryWrite(() => {
      const storage = this.browser.localStorage;
      const json = storage.getItem(listKey);
      if (json === null) return;
      const drafts = parseJson(array(unknown()), json)
        ?.flatMap((item) => parseValue(StoredDraftSchema, item) ?? [])
        .map(({ text, savedAt }, index) => {
          const key = this.#getKey(kind, `${savedAt}-${index}`);
          return { key, text, savedAt: savedAt - index };
        });
      if (!drafts) return;
      storage.removeItem(listKey); // The quota may not allow both copies at once.
      if (drafts.every((draft) => this.#writeDraft(draft))) return;
      for (const draft of drafts) {
        storage.removeItem(draft.key);
        this.stageDraft(draft);
      }
      storage.setItem(listKey, json);
    });
  }
}

export function encodeDraft(draft: Draft): StoredDraft {
  return { text: draft.text, savedAt: draft.savedAt, fromLink: draft.fromLink };
}

export function decodeDraft(key: string, stored: StoredDraft): Draft {
  return { key, text: stored.text, savedAt: stored.savedAt, fromLink: stored.fromLink };
}

/** False for a blank or oversized `text`, and for a pasted permalink, which is opened instead. */
function isStorable(text: string): boolean {
  return text.length <= MAX_STORED_CHARS && /\S/.test(text) && !findLinkFragment(text);
}
